"""Describes events, refusals, results and rules in [text for players](../guides/words.md)."""

from spitcore.words._words import Words

__all__ = ["Words"]
