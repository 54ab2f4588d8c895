"""The missions that this service referees."""
