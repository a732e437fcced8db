"""The logic of a host. `Host` validates its caller's arguments, and then calls `LiveMatch`."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

from spitcore._match.game import Game
from spitcore._match.messages import Beat, ClientMessage, Hello, Rejection, Submit
from spitcore._model.arguments import earliest
from spitcore._model.commands import Command, Resign
from spitcore._model.seats import Seat
from spitcore.live._bots import Bots, SeatedBots
from spitcore.live._clock import Clock
from spitcore.live._command_gate import CommandGate, Ticket
from spitcore.live._connections import Connection, Connections, Link
from spitcore.live._identity import Identity
from spitcore.live._presence import Presence
from spitcore.live._publisher import Address, Publisher
from spitcore.live._recorder import Recorder
from spitcore.realtime._race import Race, Verdict


class LiveMatch:
    """Passes deadlines and the caller's input to a host's parts, in order of time.

    It has no state of its own. The settings that are left out come from `restore`.
    """

    def __init__(
        self,
        game: Game,
        recorder: Recorder,
        bots: Bots,
        catch_up: bool | None,
        *,
        countdown: float = 0,
        time_limit: float | None = None,
        max_hold: float = 0,
        taken: Iterable[Seat] = (),
        match_id: str | int | None = None,
        measure_lag: bool = False,
    ) -> None:
        self.recorder, self.bots = recorder, SeatedBots(bots, game)
        self.connections = Connections(measure_lag)
        self.presence = presence = Presence(self.connections, self.bots.seats, taken)
        if len(self.bots.seats) == 1:
            time_limit = None  # A person never forfeits to a bot.
        self.race = race = Race(game, max_hold, countdown, time_limit, presence.in_play)
        self.clock = Clock(race, catch_up)
        self.identity = Identity(game, match_id)
        self.publisher = Publisher(race, presence, self.connections, self.identity, self.clock)
        self.gate = CommandGate(race, presence, self.identity, self.publisher)

    def save(self) -> dict[str, Any]:
        """Returns every part's keys of a snapshot."""
        saved = self.identity.save()
        for part in self._parts():
            saved |= part.save()
        return saved

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Gives every part of a new match the state that `save` returned."""
        self.identity.restore(saved, self.race.game)
        for part in self._parts():
            part.restore(saved)
        if self.clock.is_set:
            self._start()

    @property
    def next_deadline(self) -> float | None:
        """The earliest deadline of the race, a heartbeat or a bot."""
        due = earliest(self.race.next_deadline, self.connections.next_deadline)
        return earliest(due, self.bots.next_deadline)

    def advance_to(self, now: float, *, including_now: bool) -> None:
        """Processes every deadline up to `now` in order of time, unless that time was downtime."""
        if not self.clock.is_set:
            self.restart(now)
        due = self.next_deadline
        if self.clock.was_down(due, now):
            self._skip_to(now, self.race.countdown)
            due = self.next_deadline
        self.clock.set(now)
        while due is not None and (due < now or (due == now and including_now)):
            # Timeouts come first, so that nobody forfeits to a seat that has just disconnected.
            if self.connections.run_heartbeats(due, now):
                self._update_presence(due)
            if self.bots.next_deadline == due:
                for command in self.bots.take_due(due):
                    self._submit(command, [], self.race.game.version, due)
                self._run_timers(due)
            if self.race.next_deadline == due:
                self._publish(self.race.step(due), due)
            due = self.next_deadline

    def restart(self, now: float) -> None:
        """Starts a new run, with no connections, on a clock that may be another one."""
        if self.clock.is_set:
            for connection in [*self.connections.links]:
                self.leave(connection)
            resume_at = self.race.resume_at
            self._skip_to(now, 0 if resume_at is None else resume_at - self.clock.now)
        self.clock.set(now)
        # Clients may have had updates that this host lacks, so they must follow a new stream.
        self.identity.start_run(self.race.game.version, now)
        self._start()

    def join(self, connection: Connection, seat: Seat | None) -> None:
        """Adds a connection, or gives one another seat, and sends it a first update."""
        link = self.connections.join(connection, seat, self.clock.now)
        viewers = link.viewers if seat is None else (seat,)
        self._update_presence(self.clock.now, skip=[(connection, viewer) for viewer in viewers])
        for viewer in viewers:
            self.publisher.welcome(connection, viewer)

    def leave(self, connection: Connection) -> None:
        """Removes a connection."""
        self.connections.drop(connection)
        self._update_presence(self.clock.now)

    def receive(self, link: Link, message: ClientMessage | Rejection) -> None:
        """Handles a decoded message, or sends back the rejection of an invalid one."""
        now, was_silent = self.clock.now, link.is_silent
        self.connections.on_message(link, message, now, is_over=bool(self.race.game.outcome))
        if link.seats and (was_silent or isinstance(message, Beat)):
            self._update_presence(now)
        if isinstance(message, Submit):
            if ticket := self.gate.admit(link, message, self.connections.links):
                self._submit(message.command, ticket, message.seen_version, now)
        elif isinstance(message, Hello):
            self.publisher.answer_hello(link, message)
        elif isinstance(message, Rejection):
            self.connections.send(link.connection, message)

    def add_round_trip(self, link: Link, seconds: float) -> None:
        """Adds one of the caller's measurements of latency."""
        link.add_round_trip(seconds)
        self._update_presence(self.clock.now)

    def forfeit(self, command: Resign) -> None:
        """Applies a forfeit immediately, even during a pause."""
        self._publish(self.race.end_match(command, [], self.clock.now), self.clock.now)

    def pause(self) -> None:
        """Pauses the match, or cancels the countdown that would end a pause."""
        if self.race.pause(self.clock.now):
            self._publish(None, self.clock.now)

    def resume(self) -> None:
        """Starts the countdown that ends a pause."""
        if self.race.resume(self.clock.now, self.race.countdown):
            self._publish(None, self.clock.now)

    def _parts(
        self,
    ) -> tuple[Clock, Race, Presence, SeatedBots, Connections, Publisher, CommandGate, Recorder]:
        return (
            self.clock,
            self.race,
            self.presence,
            self.bots,
            self.connections,
            self.publisher,
            self.gate,
            self.recorder,
        )

    def _start(self) -> None:
        self.presence.update()
        self.race.run_clocks(self.clock.now)
        self._run_timers(self.clock.now)

    def _skip_to(self, now: float, countdown: float) -> None:
        """Treats the time since the previous call as a pause, which ends after `countdown`."""
        stopped = self.clock.now
        # Otherwise a command that was sent during the downtime could overtake these.
        for verdict in self.race.step_early(stopped):
            self._publish(verdict, stopped)
        was_playing = self.race.pause(stopped)
        self._run_timers(stopped)
        self.clock.set(now)
        self.connections.skip(stopped, now)
        self.bots.end_waits()
        if was_playing:
            self.race.resume(now, countdown)
            self._publish(None, now)

    def _submit(self, command: Command, ticket: Ticket, seen: int, now: float) -> None:
        if self.race.is_paused and isinstance(command, Resign):
            self._publish(self.race.end_match(command, ticket, now), now)
        elif self.race.is_queue_full(command.seat):
            self._publish(self.race.refuse_overflow(command, ticket, now), now)
        else:
            self.race.hold(command, ticket, seen, now, self.presence.round_trips)

    def _update_presence(self, now: float, skip: Container[Address] = ()) -> None:
        if changed := self.presence.update():
            self.race.run_clocks(now, [seat for seat in changed if not self.presence.present[seat]])
            self.publisher.broadcast(skip=skip)
            self._run_timers(now)

    def _publish(self, verdict: Verdict | None, now: float) -> None:
        """Records and sends a verdict. `None` means that a countdown or a pause has changed."""
        replies = verdict and self.gate.on_verdict(verdict)
        if verdict is None:
            self.publisher.broadcast()
        elif not verdict.refusal:
            time = self.recorder.stopwatch.reading(now)
            self.connections.outbox.append(self.recorder.write(verdict.events, verdict.game, time))
            if verdict.game.outcome:
                self.connections.stop_measuring()
            self.publisher.broadcast(verdict.events, replies)
        self._run_timers(now)

    def _run_timers(self, now: float) -> None:
        """Starts or stops the record's stopwatch and the bots' reaction times."""
        self.recorder.stopwatch.run(self.presence.is_attended and not self.race.is_paused, now)
        self.bots.see(self.race, self.presence, now, self.clock.now)
