"""The part of Warhammer 40,000, 5th edition, that its missions borrow."""
