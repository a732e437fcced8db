"""The shuffle, which is a deterministic function of the seed, the shuffle's number and the cards.

Saved matches depend on every detail here. docs/formats.md specifies it for other languages.
"""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Protocol, Self, TypeAlias

from spitcore._model.arguments import require_int
from spitcore._model.cards import Card, Cards, format_cards, sorted_cards
from spitcore._model.errors import OutOfRangeError

SEED_BITS = 1024

Packs: TypeAlias = tuple[Cards, ...]


class Shuffler(Protocol):
    """The engine's source of card orders: a seed or, in a replay, the recorded events."""

    def shuffle(self, packs: Packs) -> tuple[Packs, Self]:
        """Returns the shuffled packs, and the shuffler to use for the next shuffle."""


class SeededShuffler:
    """Derives a match's shuffles from its seed.

    `number` is the index of the next shuffle. All the packs of one deal use the same number. This
    is a plain class so that neither `repr` nor a pretty-printer reveals the seed.
    """

    __slots__ = ("number", "seed")

    def __init__(self, seed: int, number: int) -> None:
        self.seed = seed
        self.number = number

    def shuffle(self, packs: Packs) -> tuple[Packs, "SeededShuffler"]:
        """Returns the shuffled packs, and the shuffler to use for the next shuffle."""
        mixed = tuple(shuffled(pack, self.seed, self.number) for pack in packs)
        return mixed, SeededShuffler(self.seed, self.number + 1)


def resolve_seed(seed: int | None) -> int:
    """Validates and returns `seed`, or returns a secure random 128-bit seed if it is `None`."""
    if seed is None:
        return secrets.randbits(128)
    seed = require_int(seed, "seed")
    if seed.bit_length() > SEED_BITS:
        raise OutOfRangeError(f"a seed has at most {SEED_BITS} bits")
    return seed


def shuffled(cards: Iterable[Card], seed: int, number: int) -> Cards:
    """Returns the cards shuffled. The result does not depend on their order in `cards`."""
    pack = sorted_cards(cards)
    shake = hashlib.shake_256(f"spitcore {seed} {number} {format_cards(pack)}".encode())
    size, used = len(pack), 0
    while size > 1:
        # hashlib cannot stream SHAKE's output, so ask for a longer digest and skip the used bytes.
        stream = shake.digest(used + size - 1)[used:]
        used += len(stream)
        for byte in stream:
            if byte < 256 - 256 % size:  # Higher bytes are rejected to avoid modulo bias.
                other, size = byte % size, size - 1
                pack[size], pack[other] = pack[other], pack[size]
    return tuple(pack)
