"""Tells a late command from a wrong one, when the table has changed since its sender saw it."""

import itertools
from collections import deque
from collections.abc import Mapping
from typing import Any

from spitcore._engine.decide import predict
from spitcore._engine.legality import check, make_refusal
from spitcore._engine.listing import useful_moves
from spitcore._engine.predicates import has_pair
from spitcore._match.game import Game, cards_at, latest_events, recent_commands
from spitcore._match.history import Batch, command_for_event, is_idle_move, seat_of_batch
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.events import Blocked, Dealt, Event, PickedUp, Played, PlayOpened, RoundEnded
from spitcore._model.hiding import hide_table
from spitcore._model.refusals import Facts, Refusal, RefusalCode
from spitcore._model.seats import SEATS
from spitcore._model.table import Phase, Table

MAX_RECENT_COMMANDS = 256
MAX_PREDICTED_COMMANDS = 32  # How many of a sender's own commands are applied to its view.
MAX_IDLE_MOVES = 200

# A stage is an unbroken stretch of one phase. These events begin a new one.
_STAGE_EVENTS = frozenset({PlayOpened, Blocked, PickedUp, RoundEnded, Dealt})

TOO_LATE = make_refusal(Facts("too_late"))
TOO_MANY_MOVES = make_refusal(Facts("too_many_commands.moves"))


class Judge:
    """Holds the game, and enough of its past to work out what a command's sender could see.

    All of the state can be rebuilt from the game except `_lost`, because refusals are not recorded.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.last_active = [0, 0]
        """The version after each seat's latest command, not counting idle moves."""
        self._lost = [deque[tuple[int, Command]](maxlen=MAX_PREDICTED_COMMANDS) for _ in SEATS]
        """Each seat's latest plays and moves that were refused only for being late or too many,
        each with the version at which it was refused."""
        self._tables = {game.version: game.table}
        """A cache of the table at recent versions, so that a flood of refusals stays cheap."""
        self._stage_start_version = 0
        self._idle_moves = [0, 0]
        for events, version in reversed(_commands_to_track(game)):
            self._track(events, version)

    def save(self) -> dict[str, Any]:
        """Returns the judge's key of a snapshot."""
        lost = itertools.chain(*self._lost)
        return {"lost": [{"version": version, "command": command} for version, command in lost]}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Gives a new judge the state that `save` returned."""
        for each in saved["lost"]:
            self._lost[each["command"].seat].append((each["version"], each["command"]))

    def check(self, command: Command, seen: int | None, arrived: int) -> Refusal | None:
        """Returns the reason to refuse a command, or `None` to accept it.

        Args:
            command: The command.
            seen: The version of the view that the sender had, if known.
            arrived: The version of the game when the command arrived.
        """
        # A call is for one flip. Without this, a resent one would count for the next.
        known = arrived if seen is None else seen
        is_from_earlier_stage = known < self._stage_start_version
        if isinstance(command, Spit) and is_from_earlier_stage:
            return TOO_LATE
        if refusal := self.game.check(command):
            was_legal_as_seen = seen is not None and not self._refusal_as_seen(seen, command)
            return TOO_LATE if was_legal_as_seen else refusal
        # The command is legal now, but its sender had not seen the flip, the pair or the round end.
        is_legal_by_chance = is_from_earlier_stage and not isinstance(command, Resign)
        if (seen is not None and is_legal_by_chance) or self._is_for_an_unseen_pair(command, known):
            refusal = self._refusal_as_seen(known, command) or TOO_LATE
            return self.too_soon(command) if refusal.code is RefusalCode.WRONG_PHASE else refusal
        if isinstance(command, Move) and self._exceeds_idle_move_limit(command):
            return TOO_MANY_MOVES
        return None

    def accept(self, command: Command) -> tuple[Event, ...]:
        """Applies a command that `check` has accepted, and returns its events."""
        self.game = self.game.apply(command)
        events = latest_events(self.game)
        self._cache_table(self.game.version, self.game.table)
        self._track(events, self.game.version)
        return events

    def refuse(self, command: Command, refusal: Refusal) -> None:
        """Remembers a late play or move, because the sender's next commands may depend on it."""
        was_legal_when_sent = refusal.code in (RefusalCode.TOO_LATE, RefusalCode.TOO_MANY_COMMANDS)
        if was_legal_when_sent and isinstance(command, Play | Move):
            self._lost[command.seat].append((self.game.version, command))

    def too_soon(self, command: Command) -> Refusal:
        """Returns the refusal for a play, move or slap that was sent before it could be made."""
        is_for_pair = self.game.rules.traits.slaps_pairs and self.game.phase is not Phase.SLAP
        moment = "flip" if not isinstance(command, Slap) else "pair" if is_for_pair else "round_end"
        return make_refusal(Facts(f"wrong_phase.before_{moment}"))

    def _is_for_an_unseen_pair(self, command: Command, known: int) -> bool:
        """Returns whether this slaps a pair that its sender could not see at version `known`."""
        if not isinstance(command, Slap) or self.game.phase is not Phase.PLAY:
            return False
        if known < self._stage_start_version:
            return True
        first, second = self.game.table.centre
        for (event, *_), version in recent_commands(self.game):
            if version <= known:
                break
            if isinstance(event, Played):
                first, second = (first, second[:-1]) if event.centre else (first[:-1], second)
                if not has_pair((first, second), self.game.rules):
                    # A client shows its own play at once, so it may have seen what that made.
                    is_own = event.seat is command.seat
                    return not is_own or self._refusal_as_seen(known, command) is not None
        return False

    def _track(self, events: tuple[Event, ...], version: int) -> None:
        seat = seat_of_batch(events)
        if is_idle_move(events):
            self._idle_moves[seat] += 1
            return
        self._idle_moves = [0, 0]
        self.last_active[seat] = version
        if _starts_a_stage(events):
            self._stage_start_version = version

    def _cache_table(self, version: int, table: Table) -> Table:
        self._tables[version] = table
        if len(self._tables) > MAX_RECENT_COMMANDS:
            del self._tables[min(self._tables)]
        return table

    def _refusal_as_seen(self, seen: int, command: Command) -> Refusal | None:
        """Checks a command against the sender's view at `seen`, plus its own later commands."""
        seat, rules, version, accepted = command.seat, self.game.rules, self.game.version, []
        for events, after in itertools.islice(recent_commands(self.game), MAX_RECENT_COMMANDS - 1):
            if after <= seen:
                break
            version = after - len(events)
            if seat_of_batch(events) is seat:
                accepted.append((after, command_for_event(events[0])))
        if version > seen:
            return None  # The sender is so far behind that the command counts as late.
        # The sort is stable, so the command that produced a version precedes those refused at it.
        own = accepted + [each for each in self._lost[seat] if each[0] >= seen]
        cards = self._tables.get(version) or self._cache_table(
            version, cards_at(self.game, version)
        )
        table = hide_table(cards, rules, seat)
        for _, earlier in sorted(own, key=lambda each: each[0])[:MAX_PREDICTED_COMMANDS]:
            table = predict(table, rules, earlier) or table
        return check(table, rules, command)

    def _exceeds_idle_move_limit(self, move: Move) -> bool:
        # Every accepted move stays in the history, so idle ones could fill the host's memory.
        return self._idle_moves[move.seat] >= MAX_IDLE_MOVES and move not in useful_moves(
            self.game.table, self.game.rules, move.seat
        )


def _commands_to_track(game: Game) -> list[tuple[Batch, int]]:
    """Returns the latest commands, back to the stage's start and each seat's last real action."""
    commands, unseen_seats, has_stage_start = [], set(SEATS), False
    for events, version in recent_commands(game):
        commands.append((events, version))
        if not is_idle_move(events):
            unseen_seats.discard(seat_of_batch(events))
        has_stage_start = has_stage_start or _starts_a_stage(events)
        if has_stage_start and not unseen_seats:
            break
    return commands


def _starts_a_stage(events: Batch) -> bool:
    return not _STAGE_EVENTS.isdisjoint(map(type, events))
