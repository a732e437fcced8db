"""The client side of a live match."""

import contextlib
import functools
import secrets
from typing import final

import attrs

from spitcore._engine.decide import predicted_events
from spitcore._engine.evolve import evolve
from spitcore._match.messages import Beat, ClientMessage, Hello, Rejection, Reply, Submit, Update
from spitcore._match.status import Status
from spitcore._match.summary import RoundSummary
from spitcore._match.view import View
from spitcore._model.arguments import require, require_time
from spitcore._model.commands import Command, Move, Play, Slap, Spit, require_command
from spitcore._model.errors import LiveError, ReplayError
from spitcore._model.events import Dealt, RoundEnded, SeenEvent
from spitcore._model.places import Place
from spitcore._model.seats import Seat, require_seat, require_viewer
from spitcore._model.table import Phase
from spitcore.bots._simple import useful_commands
from spitcore.live._gestures import command_for
from spitcore.live._motions import Motion, motions_of, still_to_show
from spitcore.live._news import News
from spitcore.live._wire import read_host_message


@attrs.define
class _PendingCommand:
    submit: Submit
    predicted_in_round: int | None
    """The round in which the command was shown optimistically; `None` if it is not shown."""

    def is_undone_in(self, view: View) -> bool:
        """Returns whether the command was predicted, yet a confirmed view has not moved its card.

        It is not enough that the command is now illegal. It may have been applied while the client
        was disconnected, with its answer still to come.
        """
        command = self.submit.command
        if self.predicted_in_round != view.table.round or not isinstance(command, Play | Move):
            return False
        piles = enumerate(view.table.sides[command.seat].piles)
        to = command.to if isinstance(command, Move) else None
        return any(command.card in pile.up for index, pile in piles if index != to)


@final
class Client:
    """Follows a match for one player or spectator, from the messages that a `Host` sends.

    Use one in each front end. It shows the player's own plays at once, before the host confirms
    them, and undoes any that lose a race.

    It does no I/O. Pass each message from the host to `receive`, and each of the player's commands
    to `give`. After either, send the messages that `outgoing` returns. Keep the same client when
    you reconnect: it then resends its unanswered commands, and none takes effect twice. You can
    also keep it for a rematch: on joining another match, it discards its unanswered commands.

    Examples:
        >>> host, client = Host(Game.new(), bots={Seat.B: "easy"}), Client()
        >>> host.join("me", Seat.A, now=0)
        >>> news = [client.receive(each.message, now=0) for each in host.advance(now=0)]
        >>> client.legal_commands()
        (Spit(seat=Seat.A, centre=None, card=None),)
    """

    def __init__(
        self, seat: Seat | None = None, *, events_only: bool = False, silence: float | None = None
    ) -> None:
        """Creates a client, which follows a host's match for one player or spectator.

        Args:
            seat: The only seat whose updates the client follows. You need this only when two
                players share one connection, such as on one device, with a client each. By default
                the client takes the seat that the host gives it.
            events_only: Whether to ask for smaller updates, without views. The client then computes
                each view from the events.
            silence: The heartbeat timeout in seconds, from 1 to 3,600, or `None` for no heartbeats.
                After that long without a message, the host counts the player as away, and
                `timed_out` returns true.
        """
        self._only_seat = require_viewer(seat)
        self._hello = Hello(events_only, silence)
        self._key = secrets.token_hex(8)
        self._sequence = 0
        self._match_key: str | None = None
        self._pending: dict[int, _PendingCommand] = {}
        self._set_aside: dict[str | None, dict[int, _PendingCommand]] = {}
        """The pending commands of other matches, until a second update confirms the present one."""
        self._outgoing: list[ClientMessage] = []
        self._view: View | None = None
        self._confirmed: View | None = None
        self._predicted: list[Motion] = []
        """The motions that lead from the confirmed view to `view`."""
        self._latest: Update | None = None
        self._latest_at = 0.0
        self._last_message_at: float | None = None

    @property
    def view(self) -> View | None:
        """The view to draw, or `None` until the first update arrives.

        It is the `confirmed` view with the client's unanswered plays and moves applied. A card that
        they turn up is `None` until the host reveals it. `decode_view` rejects a view with such a
        card, so serialise `confirmed` instead.
        """
        return self._view

    @property
    def confirmed(self) -> View | None:
        """The latest view from the host, without optimistic updates; `None` until the first."""
        return self._confirmed

    @property
    def latest(self) -> Update | None:
        """The newest `Update` message from the host; `None` until the first one arrives.

        Read it for the match's status, such as who is connected (`present`) or `paused`.
        """
        return self._latest

    @property
    def status(self) -> Status:
        """What the player should do, or is waiting for. `Words.say` gives its sentence."""
        view, latest = self._view, self._latest
        if not view or not latest:
            return Status.CONNECTING
        legal = view.legal_commands()
        calls = [each for each in legal if isinstance(each, Spit)]
        cases = {
            Status.OVER: view.outcome,
            Status.WAITING: latest.waiting,
            Status.PAUSED: latest.paused and latest.resume_in is None,
            Status.COUNTDOWN: self.countdown_ends is not None,
            Status.WATCHING: view.seat is None,
            Status.SLAP: view.phase is Phase.SLAP and legal,
            Status.AWAIT_SLAP: view.phase is Phase.SLAP,
            Status.CALLED: self._has_called(),
            Status.CHOOSE_CARD: len(calls) > 1 and calls[0].card,
            Status.CHOOSE_PILE: len(calls) > 1,
            Status.MOVE_OR_CALL: view.phase is Phase.SPIT and latest.useful_moves,
            Status.CALL: view.phase is Phase.SPIT,
            Status.SLAP_PAIR: any(isinstance(each, Slap) for each in legal),
            Status.PLAY: self._predicted or any(isinstance(each, Play) for each in legal),
            Status.MOVE: latest.useful_moves,
        }
        return next((status for status, applies in cases.items() if applies), Status.STUCK)

    @property
    def unanswered(self) -> tuple[Command, ...]:
        """The commands passed to `give` that the host has not answered yet, in order."""
        return tuple(each.submit.command for each in self._pending.values())

    @property
    def round_summary(self) -> RoundSummary | None:
        """The summary of the last finished round, for a results screen; `None` until one ends."""
        latest, result = self._latest, self._confirmed and self._confirmed.table.last_round
        if not (latest and latest.unplayed and result):
            return None
        return RoundSummary(result, latest.unplayed, latest.slapped_by, latest.taken_by)

    @property
    def countdown_ends(self) -> float | None:
        """The time at which the countdown to a flip, or to the end of a pause, finishes.

        It is on the clock that you pass to `receive`, and is `None` if no countdown is running.
        """
        if not (latest := self._latest):
            return None
        return self._local_time(latest.resume_in if latest.flip_in is None else latest.flip_in)

    def forfeit_at(self, seat: Seat) -> float | None:
        """Returns the time at which a seat will forfeit unless the match makes progress.

        Use it to show a warning. It is on the clock that you pass to `receive`. It is `None` if no
        clock is running against the seat, or if the host keeps that secret from this player.
        """
        seat = require_seat(seat)
        return self._local_time(self._latest.clocks[seat]) if self._latest else None

    def timed_out(self, now: float) -> bool:
        """Returns whether the heartbeat has timed out, in which case you should reconnect.

        Poll this regularly, starting when you first try to connect. It returns true once for each
        `silence` period without a message, and never if the client was created without `silence`.
        """
        silence, now = self._hello.silence, require_time(now, "now")
        has_passed = bool(
            silence and self._last_message_at is not None and now >= self._last_message_at + silence
        )
        if has_passed or self._last_message_at is None:
            self._last_message_at = now
        return has_passed

    def legal_commands(self) -> tuple[Command, ...]:
        """Returns the commands that the front end should offer the player now.

        These are the legal commands of `view`. The result is empty while the match is waiting for a
        player, paused or counting down, and while the host has yet to answer the player's call of
        "spit" or slap.
        """
        view, latest = self._view, self._latest
        if not view or not latest or latest.waiting or latest.paused or latest.flip_in is not None:
            return ()
        if any(isinstance(command, Spit | Slap) for command in self.unanswered):
            return ()
        return view.legal_commands()

    def hints(self) -> tuple[Command, ...]:
        """Returns `legal_commands()` without the moves that gain nothing, in the same order.

        Use it to highlight cards for a beginner. A move is kept only if it leads towards turning up
        a card or uncovering a play.
        """
        return useful_commands(self._view) if self._view and self.legal_commands() else ()

    def command_for(self, source: Place, target: Place | None = None) -> Command | None:
        """Returns the command that a drag or a tap means, or `None` if it means nothing.

        Pass the result to `give`, or to `LocalMatch.give` if you use one. It may be illegal, so
        that the host can tell the player why. [Gestures](../guides/local.md#gestures) lists
        what each one means.

        Args:
            source: The place that was tapped, or where the drag began.
            target: The place where the drag ended; `None` for a tap.
        """
        for place in (source, source if target is None else target):
            require(place, Place, "a place", "a Place, such as a key of view.places()")
        view, latest = self._view, self._latest
        if not view or not latest or not {source, target or source} <= view.places().keys():
            return None
        return command_for(view, source, target, latest.useful_moves, self._has_called())

    def give(self, command: Command, *, seen_version: int | None = None) -> News:
        """Queues the player's command for the host. Send it by calling `outgoing` afterwards.

        A legal play or move appears in `view` immediately, and the news that is returned has its
        motions. An illegal command is still sent, and the host's answer arrives as `News.refusal`.

        Args:
            command: The player's command.
            seen_version: The `version` of the view that the player acted on, if that is not the
                current `view`, as with a button in an older chat message. If the opponent has
                made the command illegal since then, the host refuses it as `TOO_LATE`.

        Raises:
            LiveError: The client has not received an update yet.
            OutOfRangeError: The command has a number too large for JSON.
        """
        require_command(command)
        if (view := self._view) is None:
            raise LiveError("there is no view yet: join the host, and pass its update to receive")
        seen = view.version if seen_version is None else seen_version
        self._sequence += 1
        submit = Submit(command, seen, self._sequence, self._key, self._sequence, self._match_key)
        shown = isinstance(command, Play | Move) and command in self.legal_commands()
        self._pending[submit.id] = _PendingCommand(submit, view.table.round if shown else None)
        self._outgoing.append(submit)
        predicted = self._predicted
        self._predict()
        return News(motions=still_to_show(predicted, self._predicted))

    def outgoing(self) -> list[ClientMessage]:
        """Returns the messages to send to the host, in order, and clears the queue.

        Call this after each `give` and `receive`, and serialise each message with `to_json`. If
        sending fails, discard the messages and reconnect: unanswered commands are sent again.
        """
        messages, self._outgoing = self._outgoing, []
        return messages

    def receive(self, message: object, now: float) -> News:
        """Handles a message from the host, and returns what has changed.

        Call this for every message that arrives, then redraw `view` and send `outgoing()`. A
        duplicate or stale message does no lasting harm, even one from an earlier connection.

        Args:
            message: JSON text or bytes, data from `json.loads`, or a `Send.message`. An unknown
                `type` is ignored, so your own messages can share the connection.
            now: The current time in seconds, on any clock.

        Raises:
            RecordError: The message is malformed.
        """
        now = require_time(now, "now")
        decoded = read_host_message(message)
        self._last_message_at = now
        before, predicted = self._confirmed, self._predicted
        if isinstance(decoded, Beat):
            # Retry the pending commands too, in case an open connection lost one.
            self._outgoing += [decoded, *(each.submit for each in self._pending.values())]
        elif isinstance(decoded, Rejection):
            return self._with_motions(self._apply_rejection(decoded), before, predicted)
        elif isinstance(decoded, Update) and self._is_following(decoded):
            events = self._apply_update(decoded, now)
            news = attrs.evolve(self._apply_answer(decoded.reply), events=events)
            if decoded.match_key is not None:
                return attrs.evolve(news, redraw=True)
            return self._with_motions(news, before, predicted)
        return News()

    def _has_called(self) -> bool:
        view, latest = self._view, self._latest
        if not (view and view.seat and latest and view.phase is Phase.SPIT):
            return False
        is_sent = any(isinstance(command, Spit) for command in self.unanswered)
        return view.table.called[view.seat] or is_sent or latest.flip_in is not None

    def _with_motions(self, news: News, before: View | None, predicted: list[Motion]) -> News:
        """Adds what leads on from a confirmed view, and the motions that were predicted on it."""
        after, events = self._confirmed, news.events
        if not before or not after or before.version + len(events) != after.version:
            return attrs.evolve(news, redraw=after is not None)
        wanted, kinds = motions_of(events, before.table.centre), [*map(type, events)]
        round_end = None
        if RoundEnded in kinds:
            count = kinds.index(RoundEnded) + 1
            table = functools.reduce(evolve, events[:count], before.table)
            round_end = attrs.evolve(before, version=before.version + count, table=table)
        motions = still_to_show(predicted, wanted + self._predicted)
        return attrs.evolve(news, motions=motions, redraw=Dealt in kinds, round_end=round_end)

    def _is_following(self, update: Update) -> bool:
        """Returns whether an update continues the client's stream, or begins one that it takes."""
        if self._only_seat not in (None, update.seat):
            return False
        # A late welcome from an old connection is taken too, since it looks like any other. The
        # hello that answers it names its stream, and the current host then sends a new welcome.
        if update.match_key is not None or self._latest is None:
            return True
        return (update.stream_key, update.seat) == (self._latest.stream_key, self._latest.seat)

    def _apply_update(self, update: Update, now: float) -> tuple[SeenEvent, ...]:
        """Updates the confirmed view, and returns the events that are new."""
        before, latest = self._confirmed, self._latest
        if update.match_key is not None:
            self._on_welcome(update)
        elif latest and update.number < latest.number:
            return ()
        else:
            self._set_aside = {}
        view = update.view or self._view_after(update)
        has_gap = latest and not update.match_key and update.number > latest.number + 1
        if view is None or has_gap:
            # An update was missed, or this one is not to be trusted. No stream has an empty key, so
            # the host answers with a new welcome.
            self._outgoing.append(attrs.evolve(self._hello, stream_key=""))
        if view is None:
            return ()
        self._confirmed = view
        # An update with the same number has no new status, and a duplicate's times are out of date.
        if not latest or latest.match_key or update.match_key or update.number > latest.number:
            self._latest, self._latest_at = update, now
        return update.events if not before or update.version > before.version else ()

    def _view_after(self, update: Update) -> View | None:
        """Computes the view from an update's events, or returns `None` if they do not follow."""
        view = self._confirmed
        if view is None or view.version == update.version:
            return view
        if view.version + len(update.events) == update.version:
            with contextlib.suppress(ReplayError):
                return functools.reduce(View.evolve, update.events, view)
        return None

    def _on_welcome(self, update: Update) -> None:
        """Handles the first update on a connection, by queueing the options and retries."""
        if update.match_key != self._match_key:
            # This may be a late welcome from an old match, so the commands are kept for now.
            self._set_aside[self._match_key] = self._pending
            self._match_key = update.match_key
            self._pending = self._set_aside.pop(update.match_key, {})
        self._outgoing = [
            attrs.evolve(self._hello, stream_key=update.stream_key or ""),
            *(each.submit for each in self._pending.values()),
        ]

    def _apply_rejection(self, rejection: Rejection) -> News:
        if self._latest and rejection.stream_key not in (None, self._latest.stream_key):
            return News()  # It is from an old connection, and the command has been sent again.
        # After `no_match` the command stays pending, to be sent again when the connection joins.
        if rejection.id is None or rejection.code == "no_match":
            return News(refusal=rejection)
        return self._apply_answer(rejection)

    def _apply_answer(self, answer: Reply | Rejection | None) -> News:
        """Removes the answered command, if any, and predicts the remaining ones again."""
        if answer is None or answer.key != self._key or answer.id not in self._pending:
            return News(taken_back=self._predict())
        done = self._pending.pop(answer.id)
        command = done.submit.command
        refusal = answer.refusal if isinstance(answer, Reply) else answer
        is_undone = refusal and self._confirmed and done.is_undone_in(self._confirmed)
        taken_back = (command,) if is_undone else ()
        return News((), taken_back + self._predict(), command, refusal)

    def _predict(self) -> tuple[Command, ...]:
        """Applies the pending commands to the confirmed view, and returns those that are undone."""
        if self._confirmed is None:
            return ()
        table, rules, taken_back = self._confirmed.table, self._confirmed.rules, []
        self._predicted = []
        for each in self._pending.values():
            if each.predicted_in_round == table.round and (
                events := predicted_events(table, rules, each.submit.command)
            ):
                self._predicted += motions_of(events, table.centre)
                table = functools.reduce(evolve, events, table)
            elif each.is_undone_in(self._confirmed):
                each.predicted_in_round = None
                taken_back.append(each.submit.command)
        is_unchanged = table is self._confirmed.table
        self._view = self._confirmed if is_unchanged else attrs.evolve(self._confirmed, table=table)
        return tuple(taken_back)

    def _local_time(self, seconds: float | None) -> float | None:
        return None if seconds is None else self._latest_at + seconds
