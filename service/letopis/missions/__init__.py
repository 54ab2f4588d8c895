"""The missions, each beside the base-game rules that it borrows."""
