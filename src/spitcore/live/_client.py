"""One seat's end of a live match."""

import functools
import secrets
from typing import final

import attrs

from spitcore._engine.decide import predict
from spitcore._match.messages import Beat, ClientMessage, Hello, Rejection, Reply, Submit, Update
from spitcore._match.view import View
from spitcore._model.commands import Command, Move, Play, Slap, Spit, require_command
from spitcore._model.events import SeenEvent
from spitcore._model.refusals import Refusal
from spitcore._model.seats import Seat, require_seat, require_viewer
from spitcore._model.seconds import require_time
from spitcore.live._errors import LiveError
from spitcore.live._wire import read_host_message


@final
@attrs.frozen
class News:
    """What one message has changed, for a front end to animate and to tell."""

    events: tuple[SeenEvent, ...] = ()
    """What has happened. What happened while the client was away is only in its view."""
    taken_back: tuple[Command, ...] = ()
    """The client's own plays and moves that its view showed, and no longer does."""
    answered: Command | None = None
    """The client's own command that the message answers, if it answers one."""
    refusal: Refusal | Rejection | None = None
    """Why that command, or some other message, was not accepted. It prints as words."""


@attrs.define
class _Unanswered:
    submit: Submit
    shown: bool
    """The player has seen it take effect, and has not been told otherwise."""
    in_view: bool = False
    """It is part of the prediction now."""
    in_doubt: bool = False
    """It was sent before a reconnect, so the confirmed view may already hold what came of it."""


@final
class Client:
    """Follows a match from a host's messages, and shows its own plays before they are answered.

    It does no I/O. Pass it each message with `receive`, and the player's commands with `give`.
    After either, send what `outgoing` gives. Keep the one client across reconnects: when the host
    welcomes it again, it sends again whatever was not answered, and nothing takes effect twice.

    Examples:
        >>> host, client = Host(Game.new(), bots={Seat.B: "easy"}), Client()
        >>> host.join("me", Seat.A, now=0)
        >>> news = [client.receive(each.message, now=0) for each in host.advance(now=0)]
        >>> client.legal_commands()
        (Spit(seat=Seat.A, centre=None),)
    """

    def __init__(
        self, seat: Seat | None = None, *, events_only: bool = False, silence: float | None = None
    ) -> None:
        """A client that has yet to hear from its host.

        Args:
            seat: Needed only where one connection holds both seats, and has a client for each.
                Otherwise it takes the seat that the host gives it.
            events_only: Asks for smaller updates, and works each view out from their events.
            silence: Asks for a heartbeat. After so many seconds without a message, from 1 to 3,600,
                the host takes this seat to be away, and `is_cut_off` is true here.
        """
        self._seat = require_viewer(seat)
        self._hello = Hello(events_only, silence)
        self._key = secrets.token_hex(8)
        self._sequence = 0
        self._unanswered: dict[int, _Unanswered] = {}
        self._outgoing: list[ClientMessage] = []
        self._view: View | None = None
        self._confirmed: View | None = None
        self._latest: Update | None = None
        self._latest_at = 0.0
        self._heard_at: float | None = None

    @property
    def view(self) -> View | None:
        """The view to draw: the confirmed one, with this client's unanswered plays and moves made.

        A card that they turn up is `None` until the host names it. There is no view at all until
        the first update.
        """
        return self._view

    @property
    def confirmed(self) -> View | None:
        """The view as the host last gave it."""
        return self._confirmed

    @property
    def latest(self) -> Update | None:
        """The newest update, which says who is present, whether play is paused, and more."""
        return self._latest

    @property
    def unanswered(self) -> tuple[Command, ...]:
        """The commands that have been given and not yet answered, in order."""
        return tuple(each.submit.command for each in self._unanswered.values())

    @property
    def countdown_ends(self) -> float | None:
        """When the running countdown ends, to a flip or out of a pause, on this client's clock."""
        if not (latest := self._latest):
            return None
        return self._in(latest.resume_in if latest.paused else latest.flip_in)

    def forfeit_at(self, seat: Seat) -> float | None:
        """When a seat forfeits unless the match moves on, if this client has been told."""
        seat = require_seat(seat)
        return self._in(self._latest.clocks[seat]) if self._latest else None

    def is_cut_off(self, now: float) -> bool:
        """Whether the host has said nothing for the `silence`. If so, make a new connection."""
        silence, now = self._hello.silence, require_time(now, "now")
        return bool(silence and self._heard_at is not None and now >= self._heard_at + silence)

    def legal_commands(self) -> tuple[Command, ...]:
        """What to offer the player now.

        These are the view's commands; but none while the match waits for a player, a pause or a
        countdown, or while the seat's own call or slap is unanswered.
        """
        view, latest = self._view, self._latest
        if not view or not latest or latest.waiting or latest.paused or latest.flip_in is not None:
            return ()
        if any(isinstance(command, Spit | Slap) for command in self.unanswered):
            return ()
        return view.legal_commands()

    def give(self, command: Command) -> None:
        """Takes the player's command. If it is a legal play or move, `view` shows it at once.

        Any other is sent all the same, and the host's answer says what is wrong with it.

        Raises:
            LiveError: No update has come yet.
        """
        require_command(command)
        if (view := self._view) is None:
            raise LiveError("there is no view yet: join the host, and pass its update to receive")
        self._sequence += 1
        submit = Submit(command, view.version, self._sequence, self._key, self._sequence)
        shown = isinstance(command, Play | Move) and command in self.legal_commands()
        self._unanswered[submit.id] = _Unanswered(submit, shown)
        self._outgoing.append(submit)
        self._predict()

    def outgoing(self) -> list[ClientMessage]:
        """The messages to send to the host, in order. If one cannot be sent, forget it."""
        messages, self._outgoing = self._outgoing, []
        return messages

    def receive(self, message: object, now: float) -> News:
        """Takes a message from the host. One that is repeated or stale does no lasting harm.

        Args:
            message: A `Send`'s message, JSON text or bytes, or data from `json.loads`. An unknown
                `type` is passed over, so your own messages can share the connection.
            now: The time, on any clock.

        Raises:
            RecordError: The message is damaged.
        """
        now = require_time(now, "now")
        read = read_host_message(message)
        self._heard_at = now
        if isinstance(read, Beat):
            self._outgoing.append(read)
        elif isinstance(read, Rejection):
            return News(refusal=read) if read.id is None else self._settle(read)
        elif isinstance(read, Update) and self._seat in (None, read.seat):
            events = self._follow(read, now)
            return attrs.evolve(self._settle(read.reply), events=events)
        return News()

    def _follow(self, update: Update, now: float) -> tuple[SeenEvent, ...]:
        """Brings the confirmed view up to date, and gives the events that are new."""
        before = self._confirmed
        if update.fits is not None:
            self._greet()
        elif self._latest and update.number < self._latest.number:
            return ()
        is_next = before is not None and update.version == before.version + len(update.events)
        if update.view:
            self._confirmed = update.view
        elif before and is_next:
            self._confirmed = functools.reduce(View.evolve, update.events, before)
        elif not before or update.version != before.version:
            self._outgoing.append(self._hello)  # One has been missed. The answer has a whole view.
            return ()
        self._seat, self._latest, self._latest_at = update.seat, update, now
        return update.events if not before or update.version > before.version else ()

    def _greet(self) -> None:
        """Begins anew on a connection that has just joined, where nothing sent before counts."""
        for each in self._unanswered.values():
            each.in_doubt = True
        self._outgoing = [self._hello, *(each.submit for each in self._unanswered.values())]

    def _settle(self, answer: Reply | Rejection | None) -> News:
        """Strikes off the command that has been answered, if any, and predicts the rest again."""
        if answer is None or answer.key != self._key or answer.id not in self._unanswered:
            return News(taken_back=self._predict())
        done = self._unanswered.pop(answer.id)
        command = done.submit.command
        refusal = answer.refusal if isinstance(answer, Reply) else answer
        # A dropped command that the confirmed view has no room for may well have taken effect.
        may_stand = refusal is None or (refusal.code == "dropped" and not done.in_view)
        taken_back = (command,) if done.shown and not may_stand else ()
        return News((), taken_back + self._predict(), command, refusal)

    def _predict(self) -> tuple[Command, ...]:
        """Lays the unanswered commands on the confirmed view, and gives those that no longer go."""
        if self._confirmed is None:
            return ()
        table, rules, taken_back = self._confirmed.table, self._confirmed.rules, []
        for each in self._unanswered.values():
            after = predict(table, rules, each.submit.command) if each.shown else None
            table, each.in_view = after or table, after is not None
            if each.shown and not each.in_view and not each.in_doubt:
                each.shown = False
                taken_back.append(each.submit.command)
        is_unchanged = table is self._confirmed.table
        self._view = self._confirmed if is_unchanged else attrs.evolve(self._confirmed, table=table)
        return tuple(taken_back)

    def _in(self, seconds: float | None) -> float | None:
        return None if seconds is None else self._latest_at + seconds
