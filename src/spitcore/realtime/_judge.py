"""Tells a late command from a wrong one, when the table has changed since its sender saw it."""

import functools
import itertools
from collections import deque
from collections.abc import Iterator

from spitcore._engine.decide import predict
from spitcore._engine.legality import check, make_refusal
from spitcore._engine.listing import useful_moves
from spitcore._match.game import Game, batches_with_versions, initial_game, latest_events
from spitcore._match.history import is_idle_move, seat_of_batch
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.events import Blocked, Dealt, Event, PlayOpened, RoundEnded
from spitcore._model.refusals import Facts, Refusal, RefusalCode
from spitcore._model.seats import SEATS

MAX_RECENT_GAMES = 256
MAX_PREDICTED_COMMANDS = 32  # How many of a sender's own commands are applied to its view.
MAX_IDLE_MOVES = 200

# A stage is an unbroken stretch of one phase. These events begin a new one.
_STAGE_EVENTS = frozenset({PlayOpened, Blocked, RoundEnded, Dealt})

TOO_LATE = make_refusal(Facts("too_late"))
TOO_MANY_MOVES = make_refusal(Facts("too_many_commands.moves"))


class Judge:
    """Holds the game, and enough of its past to work out what a command's sender could see.

    All of the state can be rebuilt from the game except `lost`, because refusals are not recorded.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.last_active = [0, 0]
        """The version after each seat's latest command, not counting idle moves."""
        self.lost = [deque[tuple[int, Command]](maxlen=MAX_PREDICTED_COMMANDS) for _ in SEATS]
        """Each seat's latest plays and moves that were refused only for being late or too many,
        each with the version at which it was refused."""
        self._game_at_start = game
        self._recent = deque[tuple[Command, Game]](maxlen=MAX_RECENT_GAMES)
        self._stage_start_version = 0
        self._idle_moves = [0, 0]
        for events, version in batches_with_versions(game):
            self._track(events, version)

    def check(self, command: Command, seen: int | None, arrived: int) -> Refusal | None:
        """Returns the reason to refuse a command, or `None` to accept it.

        Args:
            command: The command.
            seen: The version of the view that the sender had, if known.
            arrived: The version of the game when the command arrived.
        """
        # A call is for one flip. Without this, a resent one would count for the next.
        is_from_earlier_stage = (arrived if seen is None else seen) < self._stage_start_version
        if isinstance(command, Spit) and is_from_earlier_stage:
            return TOO_LATE
        if refusal := self.game.check(command):
            was_legal_as_seen = seen is not None and not self._refusal_as_seen(seen, command)
            return TOO_LATE if was_legal_as_seen else refusal
        # The command is legal now, but its sender had not seen the flip or the round's end.
        is_legal_by_chance = is_from_earlier_stage and not isinstance(command, Resign)
        if seen is not None and is_legal_by_chance:
            refusal = self._refusal_as_seen(seen, command) or TOO_LATE
            return too_soon(command) if refusal.code is RefusalCode.WRONG_PHASE else refusal
        if isinstance(command, Move) and self._exceeds_idle_move_limit(command):
            return TOO_MANY_MOVES
        return None

    def accept(self, command: Command) -> tuple[Event, ...]:
        """Applies a command that `check` has accepted, and returns its events."""
        self.game = self.game.apply(command)
        events = latest_events(self.game)
        self._recent.append((command, self.game))
        self._track(events, self.game.version)
        return events

    def refuse(self, command: Command, refusal: Refusal) -> None:
        """Remembers a late play or move, because the sender's next commands may depend on it."""
        was_legal_when_sent = refusal.code in (RefusalCode.TOO_LATE, RefusalCode.TOO_MANY_COMMANDS)
        if was_legal_when_sent and isinstance(command, Play | Move):
            self.lost[command.seat].append((self.game.version, command))

    def _track(self, events: tuple[Event, ...], version: int) -> None:
        seat = seat_of_batch(events)
        if is_idle_move(events):
            self._idle_moves[seat] += 1
            return
        self._idle_moves = [0, 0]
        self.last_active[seat] = version
        if not _STAGE_EVENTS.isdisjoint(map(type, events)):
            self._stage_start_version = version

    def _recent_games(self) -> Iterator[tuple[Command | None, Game]]:
        """Yields the latest games, newest first, each with the command that produced it."""
        yield from reversed(self._recent)
        yield from itertools.islice(reversed(self._earlier), MAX_RECENT_GAMES - len(self._recent))

    @functools.cached_property
    def _earlier(self) -> deque[tuple[Command | None, Game]]:
        """The games from before this judge was created. This replays the match, so it is lazy."""
        games = deque[tuple[Command | None, Game]](maxlen=MAX_RECENT_GAMES)
        games.append((None, initial_game(self._game_at_start)))
        games.extend((step.command, step.game) for step in self._game_at_start.steps())
        return games

    def _refusal_as_seen(self, seen: int, command: Command) -> Refusal | None:
        """Checks a command against the sender's view at `seen`, plus its own later commands."""
        seat, accepted = command.seat, []
        for earlier, game in self._recent_games():
            if game.version <= seen:
                break
            if earlier and earlier.seat is seat:
                accepted.append((game.version, earlier))
        else:
            return None  # The sender is so far behind that the command counts as late.
        # The sort is stable, so the command that produced a version precedes those refused at it.
        own = accepted + [each for each in self.lost[seat] if each[0] >= seen]
        table = game.view(seat).table
        for _, earlier in sorted(own, key=lambda each: each[0])[:MAX_PREDICTED_COMMANDS]:
            table = predict(table, game.rules, earlier) or table
        return check(table, game.rules, command)

    def _exceeds_idle_move_limit(self, move: Move) -> bool:
        # Every accepted move stays in the history, so idle ones could fill the host's memory.
        return self._idle_moves[move.seat] >= MAX_IDLE_MOVES and move not in useful_moves(
            self.game.table, self.game.rules, move.seat
        )


def too_soon(command: Command) -> Refusal:
    """Returns the refusal for a play, move or slap that was sent before its phase began."""
    moment = "round_end" if isinstance(command, Slap) else "flip"
    return make_refusal(Facts(f"wrong_phase.before_{moment}"))
