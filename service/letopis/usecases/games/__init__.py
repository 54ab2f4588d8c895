"""Opening games, playing them, and reading their records."""
