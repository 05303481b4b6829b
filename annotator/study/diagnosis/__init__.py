"""Where people agree and where they part, how each is doing, and settling what is clear."""
