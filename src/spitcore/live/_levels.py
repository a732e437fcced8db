"""The built-in levels: a bot and its pace. One of them takes its pace from its opponent."""

import statistics
from collections.abc import Callable, Mapping, Sequence

import attrs

from spitcore._engine.listing import can_make_progress
from spitcore._match.game import Game, recent_commands
from spitcore._match.history import seat_of_batch
from spitcore._match.view import View
from spitcore._model.errors import LiveError
from spitcore._model.seats import Seat
from spitcore._model.table import Phase
from spitcore.bots import Bot, GreedyBot, Pace, TacticalBot
from spitcore.live._recorder import Stopwatch

ADAPTIVE = "adaptive"
LEVELS: Mapping[str, tuple[Callable[..., Bot], Pace]] = {
    "easy": (GreedyBot, Pace.easy()),
    "medium": (GreedyBot, Pace.medium()),
    "hard": (TacticalBot, Pace.hard()),
    ADAPTIVE: (GreedyBot, Pace.easy()),  # Its pace until it has timed its opponent.
}

MIN_REACTIONS, MAX_REACTIONS = 3, 15  # With fewer than three, one odd reaction would be the median.
FASTEST, SLOWEST = 0.3, 6.0
_SPREAD = 0.3  # A share of the reaction time, as in the other levels.
# A pace is a mean, which lies above the median. This ratio was tuned with benchmarks/adaptive.py.
_MEAN_TO_MEDIAN = 1.025
_BEFORE_A_FLIP = Pace(0.6, 0.15)  # Nothing is a race then, so the player is not kept waiting.


@attrs.define
class Reactions:
    """Times one seat's reactions. The field names are keys in a stored snapshot."""

    version: int
    """The version of the game that was last seen."""
    latest: Sequence[float]
    waited: Stopwatch = attrs.Factory(lambda: Stopwatch(0))
    """How long the seat has been able to make progress without doing so."""

    def see(self, game: Game, seat: Seat, may_act: bool, round_trip: float, now: float) -> None:
        """Takes a sample if the seat has just acted, so that a hidden hand affects nothing else."""
        has_acted = False
        for events, version in recent_commands(game):
            if version <= self.version:
                break
            has_acted = has_acted or seat_of_batch(events) is seat
        if has_acted and self.waited.since is not None:
            reaction = max(self.waited.reading(now) - round_trip, 0)
            self.latest = (*self.latest, reaction)[-MAX_REACTIONS:]
        is_racing = game.phase is not Phase.SPIT and can_make_progress(game.table, game.rules, seat)
        if has_acted or not is_racing:
            self.waited = Stopwatch(0)
        self.waited.run(is_racing and may_act, now)
        self.version = game.version


class Level:
    """A built-in level in one match."""

    def __init__(self, name: str, game: Game, start: Pace | None = None) -> None:
        """`start` is the adaptive level's pace at the end of an earlier match."""
        if name not in LEVELS:
            raise LiveError(f"there is no level {name!r}: choose from {', '.join(LEVELS)}")
        self.name = name
        self.bot_class, self._usual_pace = LEVELS[name]
        # Enough copies that a few odd reactions do not outweigh a whole match.
        earlier = (start.reaction / _MEAN_TO_MEDIAN,) * (MAX_REACTIONS // 2) if start else ()
        self.reactions = Reactions(game.version, earlier) if name == ADAPTIVE else None

    @property
    def learned_pace(self) -> Pace | None:
        """The pace that the level has taken from its opponent, if any."""
        if not self.reactions or len(self.reactions.latest) < MIN_REACTIONS:
            return None
        mean = statistics.median(self.reactions.latest) * _MEAN_TO_MEDIAN
        reaction = min(max(mean, FASTEST), SLOWEST)
        return Pace(reaction, _SPREAD * reaction)

    def pace_in(self, view: View) -> Pace:
        """Returns the pace of the level's next command."""
        return _BEFORE_A_FLIP if view.phase is Phase.SPIT else self.learned_pace or self._usual_pace
