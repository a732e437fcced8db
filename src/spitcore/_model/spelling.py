"""Normalises text that people type. The wire format does not use this module."""

import re

FILLER_WORDS = {"the", "on", "onto", "to", "into", "and", "will", "centre", "pile", "wins", "match"}
"""Words in spitcore's own descriptions of events that a parser can skip."""


def normalised_words(text: str) -> list[str]:
    """Splits text into lower-case words, with British spelling and no trailing punctuation."""
    text = re.sub(r"\bcenter", "centre", text.lower().replace("_", " "))
    text = re.sub(r"\bcolor", "colour", text)
    # A hyphen before a digit is a minus sign.
    return re.sub(r"[-\u2010-\u2013](?!\d)|[.,!?;:]+(?=\s|$)|[()]", " ", text).split()


def normalised_name(text: str) -> str:
    """Returns typed text as an identifier, such as `four_piles` for "The Four-Piles!"."""
    return "_".join(word for word in normalised_words(text[:200]) if word != "the")
