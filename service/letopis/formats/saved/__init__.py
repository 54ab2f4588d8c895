"""A game or an event as pages that need no server."""
