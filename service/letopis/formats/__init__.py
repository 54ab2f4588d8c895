"""Rosters and result sheets in; board pictures and sheets out."""
