"""The shuffle: a fixed function of the seed, the shuffle's number and the cards.

Stored matches depend on every detail here, and docs/formats.md specifies it for other languages.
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
    """Where the engine gets the order of cards: from a seed, or in a replay from the record."""

    def shuffle(self, packs: Packs) -> tuple[Packs, Self]:
        """Each pack in a new order, and the shuffler to use next."""


class SeededShuffler:
    """The shuffles of one match. The packs of one deal share a number.

    A plain class, so that no `repr` and no pretty-printer shows the seed.
    """

    __slots__ = ("number", "seed")

    def __init__(self, seed: int, number: int) -> None:
        self.seed = seed
        self.number = number

    def shuffle(self, packs: Packs) -> tuple[Packs, "SeededShuffler"]:
        """Each pack in a new order, and the shuffler to use next."""
        mixed = tuple(shuffled(pack, self.seed, self.number) for pack in packs)
        return mixed, SeededShuffler(self.seed, self.number + 1)


def resolve_seed(seed: int | None) -> int:
    """The caller's seed, checked, or one that nobody can guess."""
    if seed is None:
        return secrets.randbits(128)
    seed = require_int(seed, "seed")
    if seed.bit_length() > SEED_BITS:
        raise OutOfRangeError(f"a seed has at most {SEED_BITS} bits")
    return seed


def shuffled(cards: Iterable[Card], seed: int, number: int) -> Cards:
    """The cards in an order that does not depend on the order in which they came."""
    pack = sorted_cards(cards)
    shake = hashlib.shake_256(f"spitcore {seed} {number} {format_cards(pack)}".encode())
    size, used = len(pack), 0
    while size > 1:
        # SHAKE's output is endless, but hashlib gives it only as ever longer beginnings.
        stream = shake.digest(used + size - 1)[used:]
        used += len(stream)
        for byte in stream:
            if byte < 256 - 256 % size:  # The last, partial lap would favour low places.
                other, size = byte % size, size - 1
                pack[size], pack[other] = pack[other], pack[size]
    return tuple(pack)
