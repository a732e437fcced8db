"""Checks a match's shuffles against its seed. Loading a match does not do this."""

from collections.abc import Iterator
from typing import final

import attrs

from spitcore._engine.deal import deal, packs_to_deal
from spitcore._engine.evolve import evolve
from spitcore._engine.shuffle import SeededShuffler
from spitcore._match import replay
from spitcore._match.game import Game
from spitcore._model.events import Dealt, Shuffle
from spitcore.records._record import Record, as_record


@final
@attrs.frozen
class Audit:
    """The result of `audit`: what a record [proves](../guides/saving.md#what-a-record-proves).

    An `Audit` is truthy if both `verified` and `from_seed` are true. `str()` returns a summary in
    English.
    """

    verified: bool
    """Whether every command was checked against the current rules.

    This is false for a match played under an older revision of the rules. Loading such a match
    checks only that no card is lost or duplicated, and does not check that commands were legal.
    """
    from_seed: bool
    """Whether the record has a seed, and every shuffle came from that seed."""
    shuffle: int | None = None
    """The number of the first shuffle that did not come from the seed, where the first deal is 0.

    `None` if every shuffle came from the seed, or the record has no seed.
    """
    event: int | None = None
    """The index in `game.events` of the first shuffle that did not come from the seed, if any."""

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
    """Checks that a match's shuffles came from its seed, and reports whether its commands were
    checked against the current rules.

    Loading a saved match checks that each shuffle contains the right cards, but not their order.
    Use this as well to find out whether someone rigged the deals.

    Args:
        game: The match. Pass a `Record` if the match may have been saved without its seed, because
            a `Game` loaded from such a record has a new seed that its shuffles will not match.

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
    """Yields the event index of each shuffle, and whether the shuffle came from the seed."""
    fresh, events = Game.new(game.rules, seed=game.seed), game.events
    yield 0, events[0] == fresh.events[0]
    table, shuffler = fresh.table, SeededShuffler(game.seed, 1)
    for index, event in enumerate(events):
        if isinstance(event, Dealt):
            packs, shuffler = shuffler.shuffle(packs_to_deal(table, game.rules))
            yield index, event.sides == deal(packs, game.rules)
        elif isinstance(event, Shuffle):
            packs, shuffler = shuffler.shuffle((event.cards,))
            yield index, (event.cards,) == packs
        table = evolve(table, event)
