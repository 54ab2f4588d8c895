"""The day of an event: details, sign-up, army lists, the clock, links and what a phone shows."""
