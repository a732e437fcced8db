"""Judging a command whose sender saw an older table than the one that it meets."""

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

REMEMBERED_GAMES = 256
MAX_PREDICTED_COMMANDS = 32  # How many of a sender's own commands are laid on the view that it had.
MOST_IDLE_MOVES = 200

_BEGIN_A_STAGE = frozenset({PlayOpened, Blocked, RoundEnded, Dealt})

TOO_LATE = make_refusal(Facts("too_late"))
TOO_MANY_MOVES = make_refusal(Facts("too_many_commands.moves"))


class Judge:
    """The game, and as much of its past as it takes to tell a late command from a wrong one.

    All of it follows from the game but `lost`, since a refusal leaves no trace in a record.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.last_active = [0, 0]
        """The version after each seat's latest command, idle moves aside."""
        self.lost = [deque[tuple[int, Command]](maxlen=MAX_PREDICTED_COMMANDS) for _ in SEATS]
        """Each seat's latest plays and moves that were refused only for being late or too many,
        with the version at each refusal."""
        self._first = game
        self._recent = deque[tuple[Command, Game]](maxlen=REMEMBERED_GAMES)
        self._stage_began = 0  # The version from which the phase has run without a break.
        self._idle_moves = [0, 0]
        for events, version in batches_with_versions(game):
            self._note(events, version)

    def check(self, command: Command, seen: int | None, arrived: int) -> Refusal | None:
        """Why the command is refused now, given the versions at its sending and its arrival."""
        # A call is for one flip. Without this, a resent one would count for the next.
        is_from_earlier_stage = (arrived if seen is None else seen) < self._stage_began
        if isinstance(command, Spit) and is_from_earlier_stage:
            return TOO_LATE
        if refusal := self.game.check(command):
            was_legal_as_seen = seen is not None and not self._refusal_as_seen(seen, command)
            return TOO_LATE if was_legal_as_seen else refusal
        # It is legal now, but its sender had not seen the flip, or the end of the round.
        is_legal_by_chance = is_from_earlier_stage and not isinstance(command, Resign)
        if seen is not None and is_legal_by_chance:
            refusal = self._refusal_as_seen(seen, command) or TOO_LATE
            return too_soon(command) if refusal.code is RefusalCode.WRONG_PHASE else refusal
        if isinstance(command, Move) and self._is_one_idle_move_too_many(command):
            return TOO_MANY_MOVES
        return None

    def accept(self, command: Command) -> tuple[Event, ...]:
        """Applies a command that `check` has passed, and gives its events."""
        self.game = self.game.apply(command)
        events = latest_events(self.game)
        self._recent.append((command, self.game))
        self._note(events, self.game.version)
        return events

    def refuse(self, command: Command, refusal: Refusal) -> None:
        """Notes a refusal, since the sender's next commands may have counted on this one."""
        was_not_wrong = refusal.code in (RefusalCode.TOO_LATE, RefusalCode.TOO_MANY_COMMANDS)
        if was_not_wrong and isinstance(command, Play | Move):
            self.lost[command.seat].append((self.game.version, command))

    def _note(self, events: tuple[Event, ...], version: int) -> None:
        seat = seat_of_batch(events)
        if is_idle_move(events):
            self._idle_moves[seat] += 1
            return
        self._idle_moves = [0, 0]
        self.last_active[seat] = version
        if not _BEGIN_A_STAGE.isdisjoint(map(type, events)):
            self._stage_began = version

    def _games_back(self) -> Iterator[tuple[Command | None, Game]]:
        """The games that are remembered, from the newest, each with the command that led to it."""
        yield from reversed(self._recent)
        yield from itertools.islice(reversed(self._earlier), REMEMBERED_GAMES - len(self._recent))

    @functools.cached_property
    def _earlier(self) -> deque[tuple[Command | None, Game]]:
        """The games from before this judge was made. Finding them replays the match, so that is
        done only when they are first needed."""
        games = deque[tuple[Command | None, Game]](maxlen=REMEMBERED_GAMES)
        games.append((None, initial_game(self._first)))
        games.extend((step.command, step.game) for step in self._first.steps())
        return games

    def _refusal_as_seen(self, seen: int, command: Command) -> Refusal | None:
        """The refusal by what the sender knew: its view then, with its own commands since."""
        seat, accepted = command.seat, []
        for given, game in self._games_back():
            if game.version <= seen:
                break
            if given and given.seat is seat:
                accepted.append((game.version, given))
        else:
            return None  # Its sender is so far behind that it is late in any case.
        # The sort keeps a command that led to a version ahead of those that were refused at it.
        own = accepted + [each for each in self.lost[seat] if each[0] >= seen]
        table = game.view(seat).table
        for _, given in sorted(own, key=lambda each: each[0])[:MAX_PREDICTED_COMMANDS]:
            table = predict(table, game.rules, given) or table
        return check(table, game.rules, command)

    def _is_one_idle_move_too_many(self, move: Move) -> bool:
        # Every accepted move stays in the history, so idle ones could fill the host's memory.
        return self._idle_moves[move.seat] >= MOST_IDLE_MOVES and move not in useful_moves(
            self.game.table, self.game.rules, move.seat
        )


def too_soon(command: Command) -> Refusal:
    """For a play, move or slap that was sent ahead of its phase, which may have begun since."""
    moment = "round_end" if isinstance(command, Slap) else "flip"
    return make_refusal(Facts(f"wrong_phase.before_{moment}"))
