"""Letopis: an event-sourced game log and referee for tabletop wargames."""
