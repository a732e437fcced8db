"""What happens in a match, in [words for its players](../guides/words.md)."""

from spitcore.words._words import Words

__all__ = ["Words"]
