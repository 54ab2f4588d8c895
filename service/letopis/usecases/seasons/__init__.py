"""People across one organiser's events, and seasons."""
