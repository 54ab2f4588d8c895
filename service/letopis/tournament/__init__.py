"""Rounds, pairing and standings."""
