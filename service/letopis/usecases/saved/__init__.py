"""A game or an event, saved as pages that need no server."""
