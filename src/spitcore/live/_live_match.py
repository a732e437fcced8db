"""What a host does when something happens or falls due. `Host` checks arguments, and calls this."""

from collections.abc import Container, Iterable, Mapping

from spitcore._match.messages import ClientMessage, Hello, Rejection, Submit
from spitcore._model.arguments import earliest
from spitcore._model.commands import Command, Resign
from spitcore._model.events import RoundEnded, Slapped
from spitcore._model.seats import SEATS, Seat
from spitcore.live._bots import SeatedBot
from spitcore.live._command_gate import CommandGate, Sender
from spitcore.live._connections import Address, Connection, Connections, Link
from spitcore.live._recorder import Recorder
from spitcore.live._updates import UpdateBuilder
from spitcore.realtime._race import Race, Verdict

_CHANGE_THE_SUMMARY = frozenset({RoundEnded, Slapped})


class LiveMatch:
    """A race, with its connections and its bots."""

    def __init__(
        self, race: Race, recorder: Recorder, bots: Mapping[Seat, SeatedBot], taken: Iterable[Seat]
    ) -> None:
        self.race, self.recorder, self.bots = race, recorder, bots
        self.connections = Connections()
        self.gate = CommandGate(race, self.connections)
        self.taken = {*taken, *bots}
        self.resume_at: float | None = None
        self.number = 0
        self.now = 0.0
        """The caller's time. What fell due earlier is still done as at its own time."""
        self._present = (False, False)
        self._summary = race.game.round_summary()

    @property
    def next_deadline(self) -> float | None:
        """When the next thing falls due."""
        due = earliest(self.race.next_deadline, self.resume_at)
        for link in self.connections.links.values():
            if link.silence:
                due = earliest(due, link.next_deadline)
        for bot in self.bots.values():
            due = earliest(due, bot.acts_at)
        return due

    def start(self, now: float) -> None:
        """Takes the first reading of the clock, from which two bots will play by themselves."""
        self.now = now
        self._take_attendance(now)
        self._prompt_bots(now)

    def restart(self, stopped: float, now: float) -> None:
        """Starts after downtime, which has ended every connection and counts for nothing."""
        self._take_attendance(stopped)
        if not self.race.is_stopped:
            self._stop(stopped)
            self._prompt_bots(stopped)
            self._go_on(now)
        elif self.resume_at is not None:
            self.resume_at = now + (self.resume_at - stopped)
        for connection in [*self.connections.links]:
            self.connections.drop(connection)
        self.start(now)

    def catch_up(self, now: float, *, including_now: bool) -> None:
        """Does what has fallen due, in order of time."""
        self.now = now
        while (due := self.next_deadline) is not None:
            if due > now or (due == now and not including_now):
                return
            # Silence comes first, so that nobody loses to a seat that has just gone.
            if self.connections.keep_heartbeats(due):
                self._review_presence(due)
            if self.resume_at == due:
                self._go_on(due)
                self._tell_all(due)
            self._let_bots_act(due)
            if self.race.next_deadline == due:
                self._announce(self.race.step(due), due)

    def join(self, connection: Connection, seat: Seat | None) -> None:
        """Adds a connection, or a seat to one, and sends it all that a newcomer needs."""
        link = self.connections.links.setdefault(connection, Link(connection, self.now))
        link.hear(self.now)
        if seat is not None and seat not in link.seats:
            link.seats += (seat,)
            self.taken.add(seat)
        viewers = link.viewers if seat is None else (seat,)
        if self._take_attendance(self.now):
            self._tell_all(self.now, but=[(connection, viewer) for viewer in viewers])
        for viewer in viewers:
            self.connections.send(connection, self._standing().welcome(viewer))

    def leave(self, connection: Connection) -> None:
        """Drops a connection."""
        self.connections.drop(connection)
        self._review_presence(self.now)

    def receive(self, link: Link, message: ClientMessage | Rejection) -> None:
        """Acts on a message, or sends back the rejection of one that could not be read."""
        was_silent = link.is_silent
        link.hear(self.now)
        if was_silent:
            self._review_presence(self.now)
        if isinstance(message, Submit):
            if sender := self.gate.admit(link, message, self._standing()):
                self._enter(message.command, (sender,), message.seen_version, self.now)
        elif isinstance(message, Hello):
            link.grant(message, self.now)
            for viewer in link.viewers:
                self.connections.send(
                    link.connection, self._standing().update_for(viewer, whole=True)
                )
        elif isinstance(message, Rejection):
            self.connections.send(link.connection, message)

    def concede(self, command: Resign, senders: tuple[Sender, ...] = ()) -> None:
        """Ends the match at once, and any pause with it."""
        if self.race.is_stopped:
            self._go_on(self.now)
        self._announce(self.race.concede(command, senders, self.now), self.now)

    def pause(self) -> None:
        """Stops the match, or the countdown to its going on."""
        if self.resume_at is not None:
            self.resume_at = None
            self._tell_all(self.now)
        elif not self.race.is_stopped and not self.race.game.outcome:
            self._stop(self.now)
            self._tell_all(self.now)

    def resume(self) -> None:
        """Starts the countdown to going on."""
        if self.race.is_stopped and self.resume_at is None:
            self.resume_at = self.now + self.race.countdown
            if not self.race.countdown:
                self._go_on(self.now)
            self._tell_all(self.now)

    def _stop(self, now: float) -> None:
        self.race.stop(now)
        self._keep_time(now)

    def _go_on(self, now: float) -> None:
        """Ends a pause, with everything as far off as it was when that began."""
        self.race.go_on(now)
        self.resume_at = None
        self._keep_time(now)

    def _keep_time(self, now: float) -> None:
        """A match that every person has left stands as still as one that is paused."""
        people = [self.race.present[seat] for seat in SEATS if seat not in self.bots]
        is_attended = any(people) or not people
        self.recorder.stopwatch.run(is_attended and not self.race.is_stopped, now)

    def _take_attendance(self, now: float) -> bool:
        """Tells the race who is there, and gives whether that has changed."""
        a, b = (seat in self.bots or bool(self.connections.holding(seat)) for seat in SEATS)
        before, self._present = self._present, (a, b)
        self.race.set_present((a, b) if self.taken == {*SEATS} else (False, False), now)
        self._keep_time(now)
        return self._present != before

    def _review_presence(self, now: float) -> None:
        if self._take_attendance(now):
            self._tell_all(now)

    def _enter(self, command: Command, senders: tuple[Sender, ...], seen: int, now: float) -> None:
        if self.race.is_stopped and isinstance(command, Resign):
            self.concede(command, senders)
        elif self.race.is_flooding(command.seat):
            self._announce(self.race.turn_away(command, senders, now), now)
        else:
            self.race.round_trips = [*map(self.connections.round_trip, SEATS)]
            self.race.hold(command, senders, seen, now)

    def _prompt_bots(self, now: float) -> None:
        race = self.race
        for seat, bot in self.bots.items():
            is_opposed = race.present[seat.other] and not race.game.outcome
            # While its last command is held, a bot would only choose that one again.
            may_act = is_opposed and not race.is_stopped and not race.queues[seat]
            bot.see(race.game.view(seat), may_act, now)

    def _let_bots_act(self, now: float) -> None:
        for bot in self.bots.values():
            if bot.plan and bot.acts_at == now:
                command, bot.plan = bot.plan.command, None
                self._enter(command, (), self.race.game.version, now)

    def _announce(self, verdict: Verdict | None, now: float) -> None:
        """Stores and tells what came of a command. With no verdict, a countdown has begun."""
        if verdict is None:
            self._tell_all(now)
            return
        seat, senders = verdict.command.seat, verdict.tag if isinstance(verdict.tag, tuple) else ()
        if verdict.refusal:
            self.gate.refuse(senders, seat, verdict.refusal, self._standing())
        else:
            time = self.recorder.stopwatch.reading(verdict.time)
            self.connections.outbox.append(self.recorder.write(verdict.events, verdict.game, time))
            if not _CHANGE_THE_SUMMARY.isdisjoint(map(type, verdict.events)):
                self._summary = verdict.game.round_summary()
            self.number += 1
            replies = self.gate.accept(senders, seat)
            self.connections.tell_all(self._standing(), verdict.events, replies)
        self._prompt_bots(now)

    def _tell_all(self, now: float, but: Container[Address] = ()) -> None:
        self.number += 1
        self.connections.tell_all(self._standing(), (), {}, but)
        self._prompt_bots(now)

    def _standing(self) -> UpdateBuilder:
        waiting = len(self.taken) < len(SEATS)
        return UpdateBuilder(
            self.race, self.now, self.number, self._present, waiting, self.resume_at, self._summary
        )
