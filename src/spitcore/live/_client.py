"""One seat's end of a live match."""

import functools
import secrets
from collections.abc import Mapping
from typing import TypeVar, final

import attrs

from spitcore._engine.decide import predict
from spitcore._match.messages import Beat, ClientMessage, Hello, Rejection, Reply, Submit, Update
from spitcore._match.summary import RoundSummary
from spitcore._match.view import View
from spitcore._model.arguments import require_time
from spitcore._model.commands import Command, Move, Play, Slap, Spit, require_command
from spitcore._model.errors import LiveError
from spitcore._model.events import SeenEvent
from spitcore._model.refusals import Refusal
from spitcore._model.seats import Seat, require_seat, require_viewer
from spitcore.bots._simple import useful_commands
from spitcore.live._connections import Connection, Send
from spitcore.live._host import Host
from spitcore.live._wire import read_host_message


@final
@attrs.frozen
class News:
    """What one message has changed, for a front end to animate and to tell."""

    events: tuple[SeenEvent, ...] = ()
    """What has happened. What happened while the client was away is only in its view."""
    taken_back: tuple[Command, ...] = ()
    """The client's own plays and moves that its view showed, and whose cards are now back."""
    answered: Command | None = None
    """The client's own command that the message answers, if it answers one."""
    refusal: Refusal | Rejection | None = None
    """Why that command, or some other message, was not accepted. It prints as words."""


@attrs.define
class _Unanswered:
    submit: Submit
    shown_in: int | None
    """The round in which the player saw it take effect, unless told otherwise since."""

    def is_undone_in(self, view: View) -> bool:
        """Whether it was shown, and a confirmed view has its card somewhere else in the layout.

        That a command no longer applies is not enough: it may have taken effect while the client
        was away, with its answer still to come.
        """
        command = self.submit.command
        if self.shown_in != view.table.round or not isinstance(command, Play | Move):
            return False
        piles = enumerate(view.table.sides[command.seat].piles)
        to = command.to if isinstance(command, Move) else None
        return any(command.card in pile.up for index, pile in piles if index != to)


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
        (Spit(seat=Seat.A, centre=None, card=None),)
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
                the host takes this seat to be away, and `timed_out` is true here.
        """
        self._seat = require_viewer(seat)
        self._hello = Hello(events_only, silence, facts=True)
        self._key = secrets.token_hex(8)
        self._sequence = 0
        self._match_key: str | None = None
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
        the first update. `decode_view` refuses a view with such a card, so store `confirmed`.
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
    def round_summary(self) -> RoundSummary | None:
        """How the latest finished round ended, and who took what."""
        latest, result = self._latest, self._confirmed and self._confirmed.table.last_round
        if not (latest and latest.unplayed and result):
            return None
        return RoundSummary(result, latest.unplayed, latest.slapped_by, latest.taken_by)

    @property
    def countdown_ends(self) -> float | None:
        """When the running countdown ends, to a flip or out of a pause, on this client's clock."""
        if not (latest := self._latest):
            return None
        return self._in(latest.resume_in if latest.flip_in is None else latest.flip_in)

    def forfeit_at(self, seat: Seat) -> float | None:
        """When a seat forfeits unless the match moves on, if this client has been told."""
        seat = require_seat(seat)
        return self._in(self._latest.clocks[seat]) if self._latest else None

    def timed_out(self, now: float) -> bool:
        """Whether to make a new connection. Ask as often as you like, from the first attempt on.

        It is true once for each `silence` that passes without a message.
        """
        silence, now = self._hello.silence, require_time(now, "now")
        has_passed = bool(
            silence and self._heard_at is not None and now >= self._heard_at + silence
        )
        if has_passed or self._heard_at is None:
            self._heard_at = now
        return has_passed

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

    def hints(self) -> tuple[Command, ...]:
        """The legal commands that lead somewhere: all but the moves that gain nothing."""
        return useful_commands(self._view) if self._view and self.legal_commands() else ()

    def give(self, command: Command) -> None:
        """Takes the player's command. If it is a legal play or move, `view` shows it at once.

        Any other is sent all the same, and the host's answer says what is wrong with it.

        Raises:
            LiveError: No update has come yet.
            OutOfRangeError: The command has a number too large for JSON.
        """
        require_command(command)
        if (view := self._view) is None:
            raise LiveError("there is no view yet: join the host, and pass its update to receive")
        self._sequence += 1
        submit = Submit(command, view.version, self._sequence, self._key, self._sequence)
        shown = isinstance(command, Play | Move) and command in self.legal_commands()
        self._unanswered[submit.id] = _Unanswered(submit, view.table.round if shown else None)
        self._outgoing.append(submit)
        self._predict()

    def outgoing(self) -> list[ClientMessage]:
        """The messages to send to the host, one after another.

        If one cannot be sent, forget it and join again. Commands are not lost by that.
        """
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
            # The commands too, in case one was lost on a connection that has stayed open.
            self._outgoing += [read, *(each.submit for each in self._unanswered.values())]
        elif isinstance(read, Rejection):
            return News(refusal=read) if read.id is None else self._settle(read)
        elif isinstance(read, Update) and self._seat in (None, read.seat):
            events = self._follow(read, now)
            return attrs.evolve(self._settle(read.reply), events=events)
        return News()

    def _follow(self, update: Update, now: float) -> tuple[SeenEvent, ...]:
        """Brings the confirmed view up to date, and gives the events that are new."""
        if update.match_key is not None:
            self._greet(update.match_key)
        elif self._latest and update.number < self._latest.number:
            return ()
        before, latest = self._confirmed, self._latest
        is_next = before is not None and update.version == before.version + len(update.events)
        if update.view:
            self._confirmed = update.view
        elif before and is_next:
            self._confirmed = functools.reduce(View.evolve, update.events, before)
        elif not before or update.version != before.version:
            self._outgoing.append(self._hello)  # One has been missed. The answer has a whole view.
            return ()
        # With the same number it has nothing new, and if it is a late repeat its times are wrong.
        is_just_joined = not latest or latest.match_key or update.match_key
        if is_just_joined or (latest and update.number > latest.number):
            self._seat, self._latest, self._latest_at = update.seat, update, now
        return update.events if not before or update.version > before.version else ()

    def _greet(self, match_key: str) -> None:
        """Begins anew on a connection that has just joined, where nothing sent before counts."""
        if match_key != self._match_key:
            self._match_key, self._unanswered = match_key, {}
        self._outgoing = [self._hello, *(each.submit for each in self._unanswered.values())]

    def _settle(self, answer: Reply | Rejection | None) -> News:
        """Strikes off the command that has been answered, if any, and predicts the rest again."""
        if answer is None or answer.key != self._key or answer.id not in self._unanswered:
            return News(taken_back=self._predict())
        done = self._unanswered.pop(answer.id)
        command = done.submit.command
        refusal = answer.refusal if isinstance(answer, Reply) else answer
        is_undone = refusal and self._confirmed and done.is_undone_in(self._confirmed)
        taken_back = (command,) if is_undone else ()
        return News((), taken_back + self._predict(), command, refusal)

    def _predict(self) -> tuple[Command, ...]:
        """Lays the unanswered commands on the confirmed view, and gives those that no longer go."""
        if self._confirmed is None:
            return ()
        table, rules, taken_back = self._confirmed.table, self._confirmed.rules, []
        for each in self._unanswered.values():
            if each.shown_in == table.round and (
                after := predict(table, rules, each.submit.command)
            ):
                table = after
            elif each.is_undone_in(self._confirmed):
                each.shown_in = None
                taken_back.append(each.submit.command)
        is_unchanged = table is self._confirmed.table
        self._view = self._confirmed if is_unchanged else attrs.evolve(self._confirmed, table=table)
        return tuple(taken_back)

    def _in(self, seconds: float | None) -> float | None:
        return None if seconds is None else self._latest_at + seconds


ConnectionT = TypeVar("ConnectionT", bound=Connection)


def relay(
    host: Host, clients: Mapping[ConnectionT, Client], now: float
) -> list[tuple[ConnectionT, News]]:
    """Advances a host, and carries the messages between it and clients in the same program.

    Call it on every frame, or after each command and whenever `host.next_deadline` comes. It
    stores nothing: to save the match, save `host.record`.

    Args:
        host: The host.
        clients: The client of each connection that has joined it.
        now: The time.

    Returns:
        Each piece of news, with the connection that got it.

    Raises:
        LiveError: The clients are not those of the host's connections.

    Examples:
        >>> host, client = Host(Game.new(), bots={Seat.B: "hard"}), Client()
        >>> host.join("me", Seat.A, now=0)
        >>> for _, news in relay(host, {"me": client}, now=60):
        ...     for event in news.events:
        ...         print(event)
        B calls spit
    """
    if clients.keys() != set(host.connections):
        raise LiveError(
            f"clients names {[*clients]}, and {[*host.connections]} have joined the host"
        )
    told: list[tuple[ConnectionT, News]] = []
    while True:
        for connection, client in clients.items():
            for message in client.outgoing():
                host.receive(connection, message, now)
        sends = [output for output in host.advance(now) if isinstance(output, Send)]
        if not sends:
            return told
        told += [(s.connection, clients[s.connection].receive(s.message, now)) for s in sends]
