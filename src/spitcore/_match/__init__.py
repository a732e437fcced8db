"""A match in progress: the game, its history, and each seat's view of it."""
