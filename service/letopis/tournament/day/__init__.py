"""The day of an event, apart from its scores: details, sign-up, army lists, the clock and spectators."""
