"""Many matches, shared out among workers."""

import contextlib
import functools
import math
from collections.abc import Callable, Generator
from concurrent.futures import Executor, as_completed
from random import Random
from typing import final

import attrs

from spitcore._engine.shuffle import resolve_seed
from spitcore._model.arguments import require_int, require_pair
from spitcore._model.errors import OutOfRangeError
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS
from spitcore._model.table import OutcomeReason
from spitcore.bots import Pace
from spitcore.bots._players import Player
from spitcore.simulation._match import play_match

# Enough to outweigh the cost of sending a task, and few enough for a lively progress bar.
_BATCH = 10
_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


@final
@attrs.frozen
class TournamentResult:
    """How two players fared. Each pair holds the first player's figure, then the second's.

    Examples:
        >>> print(TournamentResult(wins=(70, 30), rounds=800, forfeits=0, seed=1))
        the first player won 70 of 100 matches: 70.0% (95% interval 60.4% to 78.1%)
    """

    wins: tuple[int, int]
    """The matches that each won."""
    rounds: int
    """The rounds of all the matches together."""
    forfeits: int
    """The matches that ended because a bot held them up."""
    seed: int
    """The seed that repeats the tournament."""
    unfinished: int = 0
    """The matches that were stopped by `max_rounds`, and so won by neither."""

    @property
    def matches(self) -> int:
        """How many were played."""
        return sum(self.wins) + self.unfinished

    @property
    def win_rates(self) -> tuple[float, float]:
        """The share that each won, from 0 to 1."""
        return self.wins[0] / self.matches, self.wins[1] / self.matches

    @property
    def intervals(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The 95% Wilson confidence interval of each win rate."""
        return _wilson(self.wins[0], self.matches), _wilson(self.wins[1], self.matches)

    def __str__(self) -> str:
        low, high = self.intervals[0]
        stopped = f"; {self.unfinished:,} did not finish" if self.unfinished else ""
        return (
            f"the first player won {self.wins[0]:,} of {self.matches:,} matches: "
            f"{self.win_rates[0]:.1%} (95% interval {low:.1%} to {high:.1%}){stopped}"
        )


def tournament(
    first: Player,
    second: Player,
    rules: Rules = Rules.classic(),
    *,
    matches: int = 100,
    seed: int | None = None,
    paces: tuple[Pace, Pace] = (Pace(), Pace()),
    round_trips: tuple[float, float] = (0.0, 0.0),
    max_hold: float = 0.25,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    max_rounds: int | None = None,
) -> TournamentResult:
    """Plays matches as `play_match` does, with the players changing seats after each.

    A player takes its pace and its round trip with it. The result depends on the seed, and not on
    the executor or the number of its workers.

    Args:
        first: One player. For other processes, it must be picklable.
        second: The other.
        rules: The rule set.
        matches: How many to play.
        seed: Fixes the deals, the reaction times, and the choices of bots given as classes.
        paces: How fast each player is.
        round_trips: Each player's seconds to the host and back.
        max_hold: The host's.
        executor: Where to play them. Without one, here.
        progress: Called in this thread, now and then, with the matches done and the total.
        max_rounds: Stops any match that outlasts so many rounds, and counts it as `unfinished`.

    Examples:
        >>> tournament(GreedyBot, RandomBot, Rules.speed(target_score=1), matches=4).matches
        4
    """
    matches, seed = require_int(matches, "matches"), resolve_seed(seed)
    if matches < 1:
        raise OutOfRangeError("a tournament has at least 1 match")
    setup = _Setup(
        (first, second),
        rules,
        seed,
        require_pair(paces, "paces", "(Pace.easy(), Pace.hard())"),
        require_pair(round_trips, "round_trips", "(0.03, 0.18)"),
        max_hold,
        max_rounds,
    )
    batches = [range(start, min(start + _BATCH, matches)) for start in range(0, matches, _BATCH)]
    total = TournamentResult((0, 0), 0, 0, seed)
    with contextlib.closing(_results(setup, batches, executor)) as results:
        for result in results:
            total = _added(total, result)
            if progress is not None:
                progress(total.matches, matches)
    return total


@attrs.frozen
class _Setup:
    players: tuple[Player, Player]
    rules: Rules
    seed: int
    paces: tuple[Pace, Pace]
    round_trips: tuple[float, float]
    max_hold: float
    max_rounds: int | None

    def play_batch(self, numbers: range) -> TournamentResult:
        return functools.reduce(_added, map(self.play, numbers))

    def play(self, number: int) -> TournamentResult:
        a, b = (1, 0) if number % 2 else (0, 1)
        try:
            game = play_match(
                self.players[a],
                self.players[b],
                self.rules,
                seed=Random(f"match {self.seed} {number}").getrandbits(128),
                paces=(self.paces[a], self.paces[b]),
                round_trips=(self.round_trips[a], self.round_trips[b]),
                max_hold=self.max_hold,
                max_rounds=self.max_rounds,
            )
        except Exception as error:
            error.add_note(f"In that match the tournament's first player had seat {SEATS[a]}.")
            raise
        if game.outcome is None:
            return TournamentResult((0, 0), game.table.round - 1, 0, self.seed, unfinished=1)
        wins = (1, 0) if game.outcome.winner is SEATS[a] else (0, 1)
        forfeits = int(game.outcome.reason is OutcomeReason.FORFEIT)
        return TournamentResult(wins, game.table.round, forfeits, self.seed)


def _results(
    setup: _Setup, batches: list[range], executor: Executor | None
) -> Generator[TournamentResult, None, None]:
    if executor is None:
        yield from map(setup.play_batch, batches)
        return
    futures = [executor.submit(setup.play_batch, batch) for batch in batches]
    try:
        for future in as_completed(futures):
            yield future.result()
    finally:
        for future in futures:  # After an error or an interrupt, nobody wants the rest.
            future.cancel()


def _added(one: TournamentResult, other: TournamentResult) -> TournamentResult:
    wins = (one.wins[0] + other.wins[0], one.wins[1] + other.wins[1])
    rounds, forfeits = one.rounds + other.rounds, one.forfeits + other.forfeits
    return TournamentResult(wins, rounds, forfeits, one.seed, one.unfinished + other.unfinished)


def _wilson(wins: int, matches: int) -> tuple[float, float]:
    middle = wins + _Z**2 / 2
    reach = _Z * math.sqrt(wins * (matches - wins) / matches + _Z**2 / 4)
    scale = matches + _Z**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)
