"""Warhammer 40,000, 5th edition, as far as a referee needs it. A mission changes it through its `hooks`."""
