"""Encodes observations and states. See docs/guides/training.md for the layout.

Arrays are built by joining precomputed bytes, which is several times faster than converting a list
of numbers.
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
"""What an agent [observes](../guides/training.md#observations): the arrays `observation` and
`action_mask`."""


def _floats(*numbers: float) -> bytes:
    return array("f", numbers).tobytes()


def _ratio_table(first: int, second: int) -> list[list[bytes]]:
    """Returns a lookup table in which `[a][b]` is the bytes of `a / first` and `b / second`.

    The second ratio is capped at 1, because a custom position may have an oversized pile.
    """
    return [
        [_floats(a / first, min(b / second, 1)) for b in range(len(DECK))] for a in range(first + 1)
    ]


_PHASE_ORDER = (Phase.SPIT, Phase.PLAY, Phase.SLAP, Phase.OVER)
_PHASES = {phase: _floats(*(each is phase for each in _PHASE_ORDER)) for phase in _PHASE_ORDER}
_CARDS: dict[Card | None, bytes] = {
    None: _floats(*[0] * 14),
    **{c: _floats(*(c.rank is rank for rank in Rank), c.colour is Colour.RED) for c in DECK},
}
# Sets of cards are stored as bit masks, which are fast to intersect and to count.
_BITS: dict[Card | None, int] = {None: 0, **{card: 1 << i for i, card in enumerate(DECK)}}
_pack_seat_features = struct.Struct("7f").pack


class Encoding:
    """Encodes observations and states for one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.action_count = rules, action_count(rules)
        self._followers: dict[Card | None, int] = {None: 0} | {
            card: sum(_BITS[each] for each in fitting_on(card, rules) if each is not card)
            for card in DECK
        }
        """For each card, a bit mask of the other cards that could be played on it."""
        self._sizes = _ratio_table(4, max(rules.piles))
        self._counts = _ratio_table(len(rules.piles), len(rules.piles))
        self._target = rules.traits.points_to_win or 1

    def sides(self, table: SeenTable) -> tuple[bytes, bytes]:
        """Returns the encoded sides of seats A and B. An observation puts its own side first."""
        a, b = [sum(map(_BITS.__getitem__, side.tops)) for side in table.sides]
        return self._encode_side(table, A, a, b), self._encode_side(table, B, b, a)

    def observe(
        self, view: View, allowed: Iterable[int], sides: tuple[bytes, bytes] | None = None
    ) -> Observation:
        """Returns the observation for a seat's view, with the `allowed` actions set in its mask.

        Pass `sides`, the result of `self.sides(view.table)`, to avoid computing it again.
        """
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
        """Returns the global state, which includes the hidden cards.

        It encodes the table from A's side, each card's location, any card named in a call, and the
        fraction of `patience` that each seat has used.
        """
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
        """Returns the Gymnasium space of the results of `observe`."""
        example = self.observe(Game.new(self.rules, seed=0).view(A), ())
        return spaces.Dict({key: _box_like(value) for key, value in example.items()})

    def state_space(self) -> spaces.Box:
        """Returns the Gymnasium space of the results of `state`."""
        return _box_like(self.state(Game.new(self.rules, seed=0).table, (0, 0)))

    def _encode_side(self, table: SeenTable, owner: Seat, own_tops: int, other_tops: int) -> bytes:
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
        rest = _pack_seat_features(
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
