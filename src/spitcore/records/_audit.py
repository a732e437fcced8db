"""Checking a match's shuffles against its seed, which loading does not do."""

from collections.abc import Iterator
from typing import final

import attrs

from spitcore._engine.deal import deal, packs_to_deal
from spitcore._engine.evolve import evolve
from spitcore._engine.shuffle import SeededShuffler
from spitcore._match import replay
from spitcore._match.game import Game
from spitcore._model.events import Dealt, Reshuffled
from spitcore.records._record import Record, as_record


@final
@attrs.frozen
class Audit:
    """What a record [proves](../guides/saving.md#what-a-record-proves). It prints as words.

    It is true if the match is both `verified` and `from_seed`.
    """

    verified: bool
    """Whether every command was checked under today's rules. A match that was played before a rule
    was corrected is only folded: its cards are counted, and its commands are taken on trust."""
    from_seed: bool
    """Whether the record has a seed, and every shuffle came from it."""
    shuffle: int | None = None
    """The number of the first shuffle that did not; the first deal is 0. `None` with no seed."""
    event: int | None = None
    """Where that shuffle is in `game.events`."""

    def __bool__(self) -> bool:
        return self.verified and self.from_seed

    def __str__(self) -> str:
        rules = "Verified under today's rules" if self.verified else "Only folded, not verified"
        if self.from_seed:
            return f"{rules}; every shuffle came from the seed"
        if self.shuffle is None:
            return f"{rules}; there is no seed to check the shuffles by"
        which = (
            f"shuffle {self.shuffle}, in event {self.event}," if self.shuffle else "the first deal"
        )
        return f"{rules}; {which} did not come from the seed"


def audit(game: Game | Record) -> Audit:
    """Whether a match's shuffles all came from its seed, and whether today's rules verified it.

    Examples:
        >>> print(audit(loads_record(dumps(Game.new()))))
        Verified under today's rules; every shuffle came from the seed
    """
    record = as_record(game)
    verified = record.game._revision == replay.RULES_REVISION
    if not record.has_seed:
        return Audit(verified, from_seed=False)
    for number, (index, is_from_seed) in enumerate(_shuffles(record.game)):
        if not is_from_seed:
            return Audit(verified, from_seed=False, shuffle=number, event=index)
    return Audit(verified, from_seed=True)


def _shuffles(game: Game) -> Iterator[tuple[int, bool]]:
    """Where each shuffle is among the events, and whether the seed gives it."""
    fresh, events = Game.new(game.rules, seed=game.seed), game.events
    yield 0, events[0] == fresh.events[0]
    table, shuffler = fresh.table, SeededShuffler(game.seed, 1)
    for index, event in enumerate(events):
        if isinstance(event, Dealt):
            packs, shuffler = shuffler.shuffle(packs_to_deal(table, game.rules))
            yield index, event.sides == deal(packs, game.rules)
        elif isinstance(event, Reshuffled):
            packs, shuffler = shuffler.shuffle((event.cards,))
            yield index, (event.cards,) == packs
        table = evolve(table, event)
