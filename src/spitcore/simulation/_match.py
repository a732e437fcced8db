"""Runs one match between two bots over a simulated network."""

import math
from collections import deque
from random import Random
from typing import cast

from spitcore._engine.shuffle import resolve_seed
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
from spitcore.live._levels import LEVELS, Level

MAX_ROUNDS = 1000


def play_match(
    first: Player | str,
    second: Player | str,
    rules: Rules | Game = Rules.classic(),
    *,
    seed: int | None = None,
    paces: tuple[Pace, Pace] = (Pace(), Pace()),
    round_trips: tuple[float, float] = (0.0, 0.0),
    max_hold: float = 0.25,
    max_rounds: int | None = MAX_ROUNDS,
) -> Game:
    """Plays one match between two bots and returns the final game.

    Use it to try out a bot, to generate a realistic match, or to evaluate a position by playing it
    out. The match runs on a `Host` in virtual time, so this function never sleeps.

    A bot forfeits if it stalls the match for `100 * (reaction + spread + round_trip)` seconds,
    measured with the slower pace and the longer round-trip time.

    Args:
        first: The player in seat A: a bot, a bot class, a function that returns a bot, or the name
            of a [level](../guides/bots.md#give-it-a-pace), such as `"hard"`.
        second: The player in seat B.
        rules: The rules for a new match, or a `Game` to continue. A game keeps its history, and its
            own seed determines its later deals.
        seed: Determines the deals and the reaction times. It also seeds each player that is a class
            or function with a `seed` parameter. The default is a random seed.
        paces: The reaction time of each player. A level keeps its own pace instead.
        round_trips: Each player's round-trip time to the host, in seconds.
        max_hold: The maximum time, in seconds, for which the host delays the commands of the player
            with the lower latency, to make races between the players fair. With 0, commands are
            applied as they arrive.
        max_rounds: The maximum number of rounds to play, counting a game's current round as the
            first. If another round is dealt, the game is returned with no `outcome`. `None` sets
            no limit, so under [some rules](../rules.md#how-long-a-match-lasts) it may never return.

    Raises:
        IllegalCommand: A bot chose a command that is illegal in its own view. This error, like any
            that a bot raises, has a note with the bot's name, its seat and the match's seed.
        LiveError: A player names a level that does not exist.
        OutOfRangeError: `max_rounds` is less than 1, or a time is negative or not finite.

    Examples:
        >>> game = play_match(TacticalBot, GreedyBot, Rules.speed(), seed=1)
        >>> game.outcome.reason
        OutcomeReason.TARGET_SCORE
    """
    seed = resolve_seed(seed)
    game = rules if isinstance(rules, Game) else Game.new(rules, seed=seed)
    rounds = math.inf if max_rounds is None else require_int(max_rounds, "max_rounds")
    if rounds < 1:
        raise OutOfRangeError("max_rounds must be at least 1")
    last_round = game.table.round + rounds - 1
    paces = require_pair(paces, "paces", "(Pace.easy(), Pace.hard())")
    round_trips = require_pair(round_trips, "round_trips", "(0.03, 0.18)")
    players = first, second
    levels = [Level(each, game) if isinstance(each, str) else None for each in players]
    usual = [LEVELS[each.name][1] if each else paces[s] for s, each in enumerate(levels)]
    slowest = max(require_pace(pace).reaction + pace.spread for pace in usual)
    max_round_trip = max(require_duration(each, "a round trip") for each in round_trips)
    time_limit = 100 * (slowest + max_round_trip)
    host = Host(game, max_hold=max_hold, time_limit=time_limit, catch_up=True)
    rng = Random(f"players {seed}")
    clients = {}
    for seat, level in zip(SEATS, levels, strict=True):
        bot = make_bot(level.bot_class if level else cast(Player, players[seat]), rng)
        paced = PacedBot(bot, level.pace_in if level else paces[seat], seed=rng.getrandbits(64))
        clients[seat.name] = _SimulatedClient(
            seat.name, paced, float(round_trips[seat]) / 2, type(bot).__name__, seed
        )
        host.join(seat.name, seat, 0.0)
        host.add_round_trip(seat.name, round_trips[seat])
    now, wake_at = 0.0, host.next_deadline
    while not host.game.outcome and host.game.table.round <= last_round:
        arrivals = [client.run(now, host) for client in clients.values()]
        if any(arrivals) or wake_at == now:
            for output in host.advance(now):
                if isinstance(output, Send):
                    clients[output.connection].enqueue(output.message, now)
            wake_at = host.next_deadline
            for seat, level in zip(SEATS, levels, strict=True):
                if level and level.reactions:
                    level.reactions.see(host.game, seat.other, True, max_round_trip, now)
        deadlines = [wake_at, *(time for each in clients.values() for time in each.deadlines())]
        now = min([time for time in deadlines if time is not None], default=now)
    return host.game


class _SimulatedClient:
    """A simulated client: a bot, and the messages in transit between it and the host."""

    def __init__(self, connection: str, bot: PacedBot, delay: float, name: str, seed: int) -> None:
        self.connection, self.bot, self.delay = connection, bot, delay
        self.name, self.seed = name, seed
        self.updates: deque[tuple[float, Update]] = deque()
        self.commands: deque[tuple[float, Submit]] = deque()
        self.seen_version = 0
        self.awaits_reply = False

    def enqueue(self, message: HostMessage, now: float) -> None:
        assert isinstance(message, Update)
        if not message.waiting:
            self.updates.append((now + self.delay, message))

    def run(self, now: float, host: Host) -> bool:
        """Handles everything that is due by `now`. Returns whether a command reached the host."""
        while self.updates and self.updates[0][0] <= now:
            _, update = self.updates.popleft()
            # Skip updates while a command is pending, or the bot might choose that command again.
            if update.reply or not self.awaits_reply:
                assert update.view is not None
                self.seen_version, self.awaits_reply = update.version, False
                try:
                    self.bot.see(update.view, now)
                except Exception as error:
                    error.add_note(
                        f"The bot was {self.name}, in seat {self.connection}, at version "
                        f"{update.version} of the match with seed {self.seed}."
                    )
                    raise
        if command := self.bot.advance(now):
            self.awaits_reply = True
            self.commands.append((now + self.delay, Submit(command, self.seen_version)))
        if not self.commands or self.commands[0][0] > now:
            return False
        _, submit = self.commands.popleft()
        # The host does not accept a forfeit in a client's message, so apply it directly.
        if submit.command == Resign(submit.command.seat, forfeit=True):
            host.forfeit(submit.command.seat, now)
        else:
            host.receive(self.connection, submit, now)
        return True

    def deadlines(self) -> list[float | None]:
        return [self.bot.next_deadline, *(q[0][0] for q in (self.updates, self.commands) if q)]
