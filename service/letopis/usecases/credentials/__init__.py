"""Tokens, and the keys that sign receipts and exports."""
