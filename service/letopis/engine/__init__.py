"""The referee, knowing no mission: geometry, dice, rulings, the agenda, decide and evolve."""
