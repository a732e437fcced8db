"""Version 1's observations and states. See docs/guides/training.md.

They are put together from pieces that are already bytes, which is several times quicker than
turning a list of numbers into an array.
"""

import functools
import struct
from array import array
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spitcore._engine.predicates import fitting_on
from spitcore._match.game import Game
from spitcore._match.view import View
from spitcore._model.cards import DECK, Card, Colour, Rank
from spitcore._model.rules import Rules
from spitcore._model.seats import A, B, Seat
from spitcore._model.table import Phase, SeenTable, Table
from spitcore.pettingzoo._actions import action_count

Observation: TypeAlias = dict[str, NDArray[Any]]


def _floats(*numbers: float) -> bytes:
    return array("f", numbers).tobytes()


def _pairs(first: int, second: int) -> list[list[bytes]]:
    """A table whose `[a][b]` holds `a / first` and `b / second`.

    The second is capped at 1, since a pile in a position made by hand may be larger.
    """
    return [
        [_floats(a / first, min(b / second, 1)) for b in range(len(DECK))] for a in range(first + 1)
    ]


_ORDER = (Phase.SPIT, Phase.PLAY, Phase.SLAP, Phase.OVER)
_PHASES = {phase: _floats(*(each is phase for each in _ORDER)) for phase in _ORDER}
_CARDS: dict[Card | None, bytes] = {
    None: _floats(*[0] * 14),
    **{c: _floats(*(c.rank is rank for rank in Rank), c.colour is Colour.RED) for c in DECK},
}
# A set of cards as the bits of a number, since those are quick to intersect and to count.
_BITS: dict[Card | None, int] = {None: 0, **{card: 1 << i for i, card in enumerate(DECK)}}
_SEAT = struct.Struct("7f").pack


class Encoding:
    """The numbers for one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.action_count = rules, action_count(rules)
        self._followers: dict[Card | None, int] = {None: 0} | {
            card: sum(_BITS[each] for each in fitting_on(card, rules) if each is not card)
            for card in DECK
        }
        """The other cards that would fit on each card, once it lay in the centre."""
        self._sizes = _pairs(4, max(rules.piles))
        self._counts = _pairs(len(rules.piles), len(rules.piles))
        self._target = rules.traits.points_to_win or 1

    def sides(self, table: SeenTable) -> tuple[bytes, bytes]:
        """The numbers for A's cards and for B's, which an observation puts in its seat's order."""
        a, b = [sum(map(_BITS.__getitem__, side.tops)) for side in table.sides]
        return self._side(table, A, a, b), self._side(table, B, b, a)

    def observe(
        self, view: View, allowed: Iterable[int], sides: tuple[bytes, bytes] | None = None
    ) -> Observation:
        """A seat's view, with a mask that allows these actions. Pass `sides` if you have them."""
        assert view.seat is not None
        mask = bytearray(self.action_count)
        for action in allowed:
            mask[action] = 1
        sides = sides or self.sides(view.table)
        numbers = bytearray(_PHASES[view.table.phase] + sides[view.seat] + sides[1 - view.seat])
        return {
            "observation": np.frombuffer(numbers, np.float32),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def state(self, table: Table, patience_used: Sequence[float]) -> NDArray[np.float32]:
        """The table from A's side with nothing hidden, where each card lies, and who is idle."""
        heaps = [*table.centre]
        for side in table.sides:
            heaps += [side.spit, side.draw, *(pile.down + pile.up for pile in side.piles)]
        places = {
            card: _floats(number / len(heaps), depth / 52)
            for number, heap in enumerate(heaps)
            for depth, card in enumerate(reversed(heap))
        }
        pieces = [_PHASES[table.phase], *self.sides(table), *(places[card] for card in DECK)]
        return np.frombuffer(
            bytearray().join([*pieces, _CARDS[table.named_card], _floats(*patience_used)]),
            np.float32,
        )

    def observation_space(self) -> spaces.Space[Any]:
        """The space of `observe`."""
        example = self.observe(Game.new(self.rules, seed=0).view(A), ())
        return spaces.Dict({key: _box_like(value) for key, value in example.items()})

    def state_space(self) -> spaces.Box:
        """The space of `state`."""
        return _box_like(self.state(Game.new(self.rules, seed=0).table, (0, 0)))

    def _side(self, table: SeenTable, owner: Seat, own_tops: int, other_tops: int) -> bytes:
        side, centre = table.sides[owner], table.centre[owner]
        sizes, counts = self._sizes, self._counts
        pieces: list[bytes] = []
        for top, pile in zip(side.tops, side.piles, strict=False):
            followers = self._followers[top]
            pieces += (
                _CARDS[top],
                sizes[len(pile.up)][len(pile.down)],
                counts[(followers & own_tops).bit_count()][(followers & other_tops).bit_count()],
            )
        rest = _SEAT(
            len(centre) / 52,
            len(centre) < len(table.centre[1 - owner]),
            len(side.spit) / 52,
            len(side.draw) / 52,
            min(table.scores[owner] / self._target, 1),
            table.called[owner],
            table.chosen_centre == owner,
        )
        return b"".join(pieces) + _CARDS[centre[-1] if centre else None] + rest


encoding_for = functools.lru_cache(maxsize=64)(Encoding)


def _box_like(example: NDArray[Any]) -> spaces.Box:
    return spaces.Box(0, 1, example.shape, example.dtype.type)
