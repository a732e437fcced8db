"""Words as people type them. Nothing on the wire goes through this."""

import re

FILLER_WORDS = {"the", "on", "onto", "to", "into", "and", "will", "centre", "pile", "wins", "match"}
"""What our own commentary puts between the words that matter."""


def normalised_words(text: str) -> list[str]:
    """The words, in lower case and British spelling, with no punctuation after them."""
    text = re.sub(r"\bcenter", "centre", text.lower().replace("_", " "))
    text = re.sub(r"\bcolor", "colour", text)
    # A hyphen before a digit is a minus sign.
    return re.sub(r"[-\u2010-\u2013](?!\d)|[.,!?;:]+(?=\s|$)|[()]", " ", text).split()


def normalised_name(text: str) -> str:
    """The name that the text stands for: `four_piles` for "The Four-Piles!"."""
    return "_".join(word for word in normalised_words(text[:200]) if word != "the")
