"""The logic of a host. `Host` validates its caller's arguments, and then calls `LiveMatch`."""

from collections.abc import Container, Iterable, Mapping

from spitcore._match.messages import Beat, ClientMessage, Hello, Rejection, Submit
from spitcore._model.arguments import earliest
from spitcore._model.commands import Command, Resign
from spitcore._model.events import RoundEnded, Slapped
from spitcore._model.seats import SEATS, Seat
from spitcore.live._bots import SeatedBot
from spitcore.live._command_gate import CommandGate, Sender
from spitcore.live._connections import Address, Connection, Connections, Link
from spitcore.live._identity import KEYLESS_STREAM, Identity
from spitcore.live._lag import LagMeter
from spitcore.live._recorder import Recorder
from spitcore.live._updates import UpdateBuilder
from spitcore.realtime._race import Race, Verdict

_SUMMARY_EVENTS = frozenset({RoundEnded, Slapped})


class LiveMatch:
    """Coordinates a race with its connections, bots and recorder, in order of time."""

    def __init__(
        self,
        race: Race,
        identity: Identity,
        recorder: Recorder,
        bots: Mapping[Seat, SeatedBot],
        taken: Iterable[Seat],
    ) -> None:
        self.race, self.identity, self.recorder, self.bots = race, identity, recorder, bots
        self.connections = Connections()
        self.gate = CommandGate(race, self.connections)
        self.taken = {*taken, *bots}
        self.measures_lag = False
        self.resume_at: float | None = None
        self.number = 0
        """The number of broadcasts so far, which is sent as `Update.number`."""
        self.now = 0.0
        """The caller's latest time. An overdue deadline is still processed at its own time."""
        self._present = (False, False)
        self._summary = race.game.round_summary()

    @property
    def next_deadline(self) -> float | None:
        """The earliest deadline of the race, a pause's countdown, a heartbeat or a bot."""
        due = earliest(self.race.next_deadline, self.resume_at)
        due = earliest(due, self.connections.next_deadline)
        for bot in self.bots.values():
            due = earliest(due, bot.next_deadline)
        return due

    def start(self, now: float) -> None:
        """Sets the clock for the first time. A match between two bots starts here."""
        self.now = now
        self._update_presence(now)
        self._update_bots(now)

    def start_new_run(self, now: float) -> None:
        """Starts with a new identity, because clients may have had updates that this host lacks."""
        self.identity = self.identity.next_run(self.race.game.version, now)
        self.start(now)

    def restart(self, stopped: float, now: float) -> None:
        """Starts after downtime, which is treated as a pause and has closed every connection."""
        for bot in self.bots.values():
            bot.retry_at = None
        self._update_presence(stopped)
        if not self.race.is_paused:
            self._freeze(stopped)
            self._update_bots(stopped)
            self._unfreeze(now)
        elif self.resume_at is not None:
            self.resume_at = now + (self.resume_at - stopped)
        for connection in [*self.connections.links]:
            self.connections.drop(connection)
        self.start_new_run(now)

    def catch_up(self, now: float, *, including_now: bool) -> None:
        """Processes every deadline up to `now`, in order of time."""
        self.now = now
        while (due := self.next_deadline) is not None:
            if due > now or (due == now and not including_now):
                return
            # Timeouts come first, so that nobody forfeits to a seat that has just disconnected.
            if self.connections.run_heartbeats(due, now):
                self._broadcast_if_presence_changed(due)
            if self.resume_at == due:
                self._unfreeze(due)
                self._broadcast_status(due)
            self._let_bots_act(due)
            if self.race.next_deadline == due:
                self._publish(self.race.step(due), due)

    def join(self, connection: Connection, seat: Seat | None) -> None:
        """Adds a connection, or gives one another seat, and sends it a first update."""
        link = self.connections.links.get(connection) or Link(connection, self.now)
        link.on_message(self.now)
        if seat is not None and seat not in link.seats:
            link.seats += (seat,)
            self.taken.add(seat)
        self.connections.track(link)
        viewers = link.viewers if seat is None else (seat,)
        if self._update_presence(self.now):
            self._broadcast_status(self.now, skip=[(connection, viewer) for viewer in viewers])
        for viewer in viewers:
            self.connections.send(connection, self._updates().welcome(viewer))

    def leave(self, connection: Connection) -> None:
        """Removes a connection."""
        self.connections.drop(connection)
        self._broadcast_if_presence_changed(self.now)

    def receive(self, link: Link, message: ClientMessage | Rejection) -> None:
        """Handles a decoded message, or sends back the rejection of an invalid one."""
        was_silent = link.is_silent
        link.on_message(self.now)
        if isinstance(message, Hello):
            link.apply_options(message, self.now)
            if self.measures_lag and not link.lag and not self.race.game.outcome:
                link.lag, link.beat_at = LagMeter(), self.now
        elif isinstance(message, Beat):
            link.on_beat_answered(self.now)
        self.connections.track(link)
        if was_silent:
            self._broadcast_if_presence_changed(self.now)
        if isinstance(message, Submit):
            if sender := self.gate.admit(link, message, self._updates()):
                self._submit(message.command, (sender,), message.seen_version, self.now)
        elif isinstance(message, Hello):
            self._answer_hello(link, message)
        elif isinstance(message, Rejection):
            self.connections.send(link.connection, message)

    def end_match(self, command: Resign, senders: tuple[Sender, ...] = ()) -> None:
        """Applies a resignation or forfeit immediately, even during a pause."""
        if self.race.is_paused:
            self._unfreeze(self.now)
        self._publish(self.race.end_match(command, senders, self.now), self.now)

    def pause(self) -> None:
        """Pauses the match, or cancels the countdown that would end a pause."""
        if self.resume_at is not None:
            self.resume_at = None
            self._broadcast_status(self.now)
        elif not self.race.is_paused and not self.race.game.outcome:
            self._freeze(self.now)
            self._broadcast_status(self.now)

    def resume(self) -> None:
        """Starts the countdown that ends a pause."""
        if self.race.is_paused and self.resume_at is None:
            self.resume_at = self.now + self.race.countdown
            if not self.race.countdown:
                self._unfreeze(self.now)
            self._broadcast_status(self.now)

    def _answer_hello(self, link: Link, hello: Hello) -> None:
        """Sends the whole view, and a new welcome if the client follows some other stream."""
        updates = self._updates()
        streams = [self.identity.stream_key(viewer) or KEYLESS_STREAM for viewer in link.viewers]
        is_following = hello.stream_key in (None, *streams)
        for viewer in link.viewers:
            update = (
                updates.update_for(viewer, with_view=True)
                if is_following
                else updates.welcome(viewer)
            )
            self.connections.send(link.connection, update)

    def _freeze(self, now: float) -> None:
        self.race.pause(now)
        self._run_stopwatch(now)

    def _unfreeze(self, now: float) -> None:
        """Ends a pause, and delays every deadline by its length."""
        self.race.resume(now)
        self.resume_at = None
        self._run_stopwatch(now)

    def _run_stopwatch(self, now: float) -> None:
        """Runs the record's stopwatch, except in a pause or while every person is away."""
        people = [self.race.present[seat] for seat in SEATS if seat not in self.bots]
        is_attended = any(people) or not people
        self.recorder.stopwatch.run(is_attended and not self.race.is_paused, now)

    def _update_presence(self, now: float) -> bool:
        """Tells the race which seats are present, and returns whether that has changed."""
        a, b = (seat in self.bots or bool(self.connections.active_links(seat)) for seat in SEATS)
        before, self._present = self._present, (a, b)
        self.race.set_present((a, b) if self.taken == {*SEATS} else (False, False), now)
        self._run_stopwatch(now)
        return self._present != before

    def _broadcast_if_presence_changed(self, now: float) -> None:
        if self._update_presence(now):
            self._broadcast_status(now)

    def _submit(self, command: Command, senders: tuple[Sender, ...], seen: int, now: float) -> None:
        if self.race.is_paused and isinstance(command, Resign):
            self.end_match(command, senders)
        elif self.race.is_queue_full(command.seat):
            self._publish(self.race.refuse_overflow(command, senders, now), now)
        else:
            self.race.round_trips = [*map(self.connections.round_trip, SEATS)]
            self.race.hold(command, senders, seen, now)

    def _update_bots(self, now: float) -> None:
        race = self.race
        for seat, bot in self.bots.items():
            has_opponent = race.present[seat.other] and not race.game.outcome
            # While its last command is held, a bot would only choose that one again.
            may_act = has_opponent and not race.is_paused and not race.queues[seat]
            bot.see(race.game.view(seat), may_act, now, self.now)

    def _let_bots_act(self, now: float) -> None:
        for bot in self.bots.values():
            if bot.next_deadline != now:
                continue
            if bot.plan:
                command, bot.plan = bot.plan.command, None
                self._submit(command, (), self.race.game.version, now)
            else:
                bot.retry_at = None
                self._update_bots(now)

    def _publish(self, verdict: Verdict | None, now: float) -> None:
        """Records and broadcasts a verdict. `None` means that a countdown has begun."""
        if verdict is None:
            self._broadcast_status(now)
            return
        seat, senders = verdict.command.seat, verdict.tag if isinstance(verdict.tag, tuple) else ()
        if verdict.refusal:
            self.gate.refuse(senders, seat, verdict.refusal, self._updates())
        else:
            time = self.recorder.stopwatch.reading(verdict.time)
            self.connections.outbox.append(self.recorder.write(verdict.events, verdict.game, time))
            if not _SUMMARY_EVENTS.isdisjoint(map(type, verdict.events)):
                self._summary = verdict.game.round_summary()
            if verdict.game.outcome:
                self.connections.stop_measuring()
            self.number += 1
            replies = self.gate.accept(senders, seat)
            self.connections.broadcast(self._updates(), verdict.events, replies)
        self._update_bots(now)

    def _broadcast_status(self, now: float, skip: Container[Address] = ()) -> None:
        self.number += 1
        self.connections.broadcast(self._updates(), (), {}, skip)
        self._update_bots(now)

    def _updates(self) -> UpdateBuilder:
        waiting = len(self.taken) < len(SEATS)
        return UpdateBuilder(
            self.race,
            self.identity,
            self.now,
            self.number,
            self._present,
            waiting,
            self.resume_at,
            self._summary,
        )
