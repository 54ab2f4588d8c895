"""The one mission whose rules come from a file. `format` says what a file may hold, and the rest referees it."""
