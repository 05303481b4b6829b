"""Rounds: choosing their items, opening and closing them, and how far they have come."""
