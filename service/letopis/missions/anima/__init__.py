"""The part of Anima Tactics that its missions borrow."""
