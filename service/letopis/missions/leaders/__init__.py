"""Leaders: kill theirs, keep yours, and hold the centre."""
