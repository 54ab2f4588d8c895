"""The history of a stream: entries and their hash chain, receipts and exports; for a game, corrections and disputes."""
