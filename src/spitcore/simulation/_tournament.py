"""Runs many matches between two bots, optionally in parallel."""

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
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import SEATS
from spitcore._model.table import OutcomeReason
from spitcore.bots import Pace
from spitcore.bots._players import Player
from spitcore.simulation._match import MAX_ROUNDS, play_match

# A batch is large enough to outweigh the cost of submitting it, and small enough to report progress
# often.
_BATCH_SIZE = 10
_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


@final
@attrs.frozen
class TournamentResult:
    """The totals that `tournament` returns.

    In each pair, the first item is for the `first` player and the second is for the `second`
    player, whichever seats they had. Print the result for a one-line summary.

    Examples:
        >>> print(TournamentResult(wins=(70, 30), rounds=800, forfeits=0, seed=1))
        the first player won 70 of 100 matches: 70.0% (95% interval 60.4% to 78.1%)
    """

    wins: tuple[int, int]
    """The number of matches that each player won."""
    rounds: int
    """The total number of rounds played in all matches."""
    forfeits: int
    """The number of matches that ended in a forfeit, as happens when a bot stalls."""
    seed: int
    """The tournament's seed. Pass it to `tournament` to repeat the same matches."""
    unfinished: int = 0
    """The number of matches that `max_rounds` stopped before either player won."""

    @property
    def matches(self) -> int:
        """The number of matches played, including unfinished ones."""
        return sum(self.wins) + self.unfinished

    @property
    def win_rates(self) -> tuple[float, float]:
        """The fraction of all matches that each player won, from 0 to 1."""
        return self.wins[0] / self.matches, self.wins[1] / self.matches

    @property
    def intervals(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The 95% Wilson confidence interval of each player's win rate, as `(low, high)`."""
        return _wilson_interval(self.wins[0], self.matches), _wilson_interval(
            self.wins[1], self.matches
        )

    def __str__(self) -> str:
        low, high = self.intervals[0]
        stopped = f"; {self.unfinished:,} did not finish" if self.unfinished else ""
        return (
            f"the first player won {self.wins[0]:,} of {self.matches:,} matches: "
            f"{self.win_rates[0]:.1%} (95% interval {low:.1%} to {high:.1%}){stopped}"
        )


def tournament(
    first: Player | str,
    second: Player | str,
    rules: Rules = Rules.classic(),
    *,
    matches: int = 100,
    seed: int | None = None,
    paces: tuple[Pace, Pace] = (Pace(), Pace()),
    round_trips: tuple[float, float] = (0.0, 0.0),
    max_hold: float = 0.25,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    max_rounds: int | None = MAX_ROUNDS,
) -> TournamentResult:
    """Plays many matches between two bots and returns the totals.

    Use it to measure which bot is stronger. Each match is run by `play_match`. The players swap
    seats after every match, and each keeps its own pace and round-trip time. The result depends on
    the seed, but not on the executor or its number of workers.

    Args:
        first: A bot, a bot class, a function that returns a bot, or the name of a
            [level](../guides/bots.md#give-it-a-pace), such as `"hard"`. Both players must be
            picklable if `executor` uses other processes.
        second: The opposing player.
        rules: The rules to play by.
        matches: The number of matches to play.
        seed: Determines the deals and the reaction times. It also seeds each player that is a class
            or function with a `seed` parameter. The default is a random seed.
        paces: The reaction time of each player. A level keeps its own pace instead.
        round_trips: Each player's round-trip time to the host, in seconds.
        max_hold: The maximum time, in seconds, for which the host delays the commands of the player
            with the lower latency, to make races between the players fair. With 0, commands are
            applied as they arrive.
        executor: An executor to run the matches on, such as a `ProcessPoolExecutor`. By default
            they run in the calling thread.
        progress: A callback, called as `progress(done, total)` in the calling thread after each
            batch of matches.
        max_rounds: The maximum number of rounds in a match. A match that needs more is stopped and
            counted as `unfinished`. `None` sets no limit.

    Raises:
        IllegalCommand: A bot chose a command that is illegal in its own view. This error, like any
            that a bot raises, has notes with the bot's name, its seat and the match's seed.
        LiveError: A player names a level that does not exist.
        OutOfRangeError: `matches` or `max_rounds` is less than 1, or a time is negative or not
            finite.

    Examples:
        >>> tournament(GreedyBot, RandomBot, Rules.speed(target_score=1), matches=4).matches
        4
    """
    matches, seed = require_int(matches, "matches"), resolve_seed(seed)
    if matches < 1:
        raise OutOfRangeError("matches must be at least 1")
    setup = _Setup(
        (first, second),
        require_rules(rules),
        seed,
        require_pair(paces, "paces", "(Pace.easy(), Pace.hard())"),
        require_pair(round_trips, "round_trips", "(0.03, 0.18)"),
        max_hold,
        max_rounds,
    )
    batches = [
        range(start, min(start + _BATCH_SIZE, matches)) for start in range(0, matches, _BATCH_SIZE)
    ]
    total = TournamentResult((0, 0), 0, 0, seed)
    with contextlib.closing(_run_batches(setup, batches, executor)) as results:
        for result in results:
            total = _add_results(total, result)
            if progress is not None:
                progress(total.matches, matches)
    return total


@attrs.frozen
class _Setup:
    players: tuple[Player | str, Player | str]
    rules: Rules
    seed: int
    paces: tuple[Pace, Pace]
    round_trips: tuple[float, float]
    max_hold: float
    max_rounds: int | None

    def play_batch(self, numbers: range) -> TournamentResult:
        return functools.reduce(_add_results, map(self.play, numbers))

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


def _run_batches(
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
        for future in futures:  # After an error or an interrupt, the rest are not needed.
            future.cancel()


def _add_results(one: TournamentResult, other: TournamentResult) -> TournamentResult:
    wins = (one.wins[0] + other.wins[0], one.wins[1] + other.wins[1])
    rounds, forfeits = one.rounds + other.rounds, one.forfeits + other.forfeits
    return TournamentResult(wins, rounds, forfeits, one.seed, one.unfinished + other.unfinished)


def _wilson_interval(wins: int, matches: int) -> tuple[float, float]:
    middle = wins + _Z**2 / 2
    half_width = _Z * math.sqrt(wins * (matches - wins) / matches + _Z**2 / 4)
    scale = matches + _Z**2
    return max(0.0, (middle - half_width) / scale), min(1.0, (middle + half_width) / scale)
