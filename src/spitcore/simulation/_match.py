"""One match, over a make-believe network."""

import math
from collections import deque
from random import Random

from spitcore._match.game import Game
from spitcore._model.arguments import require_duration, require_int, require_pair
from spitcore._model.commands import Resign
from spitcore._model.errors import OutOfRangeError
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS
from spitcore.bots import Pace, PacedBot
from spitcore.bots._pace import require_pace
from spitcore.bots._players import Player, make_bot
from spitcore.live import Host, HostMessage, Send, Submit, Update


def play_match(
    first: Player,
    second: Player,
    rules: Rules = Rules.classic(),
    *,
    seed: int | None = None,
    paces: tuple[Pace, Pace] = (Pace(), Pace()),
    round_trips: tuple[float, float] = (0.0, 0.0),
    max_hold: float = 0.25,
    max_rounds: int | None = None,
) -> Game:
    """The finished game of a match between two bots on a `Host`. No real time is waited.

    A bot that holds the match up for a hundred of the slower bot's reactions forfeits.

    Args:
        first: The player in seat A.
        second: The player in seat B.
        rules: The rule set.
        seed: Fixes the deals, the reaction times, and the choices of bots given as classes.
        paces: How fast each player is.
        round_trips: Each player's seconds to the host and back.
        max_hold: The host's; 0 applies commands as they arrive.
        max_rounds: Stops the match once a later round has been dealt. The game then has no
            outcome. Under [some rules](../rules.md#how-long-a-match-lasts) few matches ever end.

    Raises:
        IllegalCommand: A bot chose a command that its own view refuses. This, and any error that a
            bot raises, has a note that names the bot, its seat and the match's seed.

    Examples:
        >>> game = play_match(TacticalBot, GreedyBot, Rules.speed(), seed=1)
        >>> game.outcome.reason
        OutcomeReason.TARGET_SCORE
    """
    game = Game.new(rules, seed=seed)
    last_round = math.inf if max_rounds is None else require_int(max_rounds, "max_rounds")
    if last_round < 1:
        raise OutOfRangeError("max_rounds must be at least 1")
    paces = require_pair(paces, "paces", "(Pace.easy(), Pace.hard())")
    round_trips = require_pair(round_trips, "round_trips", "(0.03, 0.18)")
    slowest = max(require_pace(pace).reaction + pace.spread for pace in paces)
    lag = max(require_duration(each, "a round trip") for each in round_trips)
    host = Host(game, max_hold=max_hold, time_limit=100 * (slowest + lag))
    rng = Random(f"players {game.seed}")
    lines = {}
    for seat, player in zip(SEATS, (first, second), strict=True):
        bot = make_bot(player, rng)
        paced = PacedBot(bot, paces[seat], seed=rng.getrandbits(64))
        lines[seat.name] = _Line(seat.name, paced, float(round_trips[seat]) / 2, type(bot).__name__)
        host.join(seat.name, seat, 0.0)
        host.add_round_trip(seat.name, round_trips[seat])
    now, wake_at = 0.0, host.next_deadline
    while not host.game.outcome and host.game.table.round <= last_round:
        arrivals = [line.run(now, host) for line in lines.values()]
        if any(arrivals) or wake_at == now:
            for output in host.advance(now):
                if isinstance(output, Send):
                    lines[output.connection].carry(output.message, now)
            wake_at = host.next_deadline
        deadlines = [wake_at, *(time for line in lines.values() for time in line.deadlines())]
        now = min([time for time in deadlines if time is not None], default=now)
    return host.game


class _Line:
    """A bot at the far end of a connection, and what is on its way to and from it."""

    def __init__(self, connection: str, bot: PacedBot, delay: float, name: str) -> None:
        self.connection, self.bot, self.delay, self.name = connection, bot, delay, name
        self.updates: deque[tuple[float, Update]] = deque()
        self.commands: deque[tuple[float, Submit]] = deque()
        self.seen_version = 0
        self.awaits_answer = False

    def carry(self, message: HostMessage, now: float) -> None:
        assert isinstance(message, Update)
        if not message.waiting:
            self.updates.append((now + self.delay, message))

    def run(self, now: float, host: Host) -> bool:
        """Does what is due, and gives whether a command has reached the host."""
        while self.updates and self.updates[0][0] <= now:
            _, update = self.updates.popleft()
            if update.reply or not self.awaits_answer:  # Else it might plan the same command again.
                assert update.view is not None
                self.seen_version, self.awaits_answer = update.version, False
                try:
                    self.bot.see(update.view, now)
                except Exception as error:
                    error.add_note(
                        f"The bot was {self.name}, in seat {self.connection}, at version "
                        f"{update.version} of the match with seed {host.game.seed}."
                    )
                    raise
        if command := self.bot.advance(now):
            self.awaits_answer = True
            self.commands.append((now + self.delay, Submit(command, self.seen_version)))
        if not self.commands or self.commands[0][0] > now:
            return False
        _, submit = self.commands.popleft()
        if submit.command == Resign(submit.command.seat, forfeit=True):  # No message may say that.
            host.forfeit(submit.command.seat, now)
        else:
            host.receive(self.connection, submit, now)
        return True

    def deadlines(self) -> list[float | None]:
        return [self.bot.next_deadline, *(q[0][0] for q in (self.updates, self.commands) if q)]
