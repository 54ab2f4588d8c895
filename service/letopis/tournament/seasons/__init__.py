"""What reaches across events: who is one person, their ratings, and the standings of a season."""
