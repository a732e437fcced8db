"""The templates of all text for players, and the code that fills them in."""
