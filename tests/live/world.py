"""A host and its clients through a storm, held to the six laws of a live match.

1. No message names a card that its receiver may not see.
2. Nothing acknowledged is lost, and nothing takes effect twice.
3. Once the network is quiet, each client's predicted view is the host's view for its seat.
4. Nobody forfeits unwarned while connected, to a seat that is away, or for the host's downtime.
5. Restored from a snapshot at any point, a host of two people gives the same outputs.
6. Until the match is over, some command or deadline can always move it on.
"""

import heapq
import itertools
import json
import math
import random
import re

import attrs

from spitcore import Game, IllegalCommand, Move, Resign, Rules, Seat, Spit, records
from spitcore._match.history import command_for_event
from spitcore.bots import Pace
from spitcore.live import Hello, Host, Line, Update, to_json
from tests.live.network import BotFailure, FlakyBot, Person
from tests.live.oracle import Allowances, face_up, is_awaited, turned_up

RULES = [
    Rules.classic(piles=(1, 1, 2, 2)),
    Rules.classic(stack_matches=True, winner_chooses=True),
    Rules.four_card_row(),
    Rules.stress(),
    Rules.japanese_speed(stack_matches=True, stack_before_flip=True, rounds_to_win=2),
    Rules.speed(target_score=6),
    Rules.speed(target_score=6, jokers=True),
    Rules.speed(target_score=9, draw_size=4, alternate_colours=True),
]
CLOSE = 0.002  # Updates round their times to the millisecond.
LONGEST_GRACE = 0.7  # A command that came in time is held, and may start a countdown.


class LawBroken(AssertionError):
    pass


def law(number, holds, what=""):
    if not holds:
        raise LawBroken(f"law {number}: {what}")


def cards_in(text):
    return set(re.findall(r"\b[A2-9TJQKX][cdhs]\b", text))


@attrs.define
class Joined:
    """A connection as the host should know it, and what it was last told."""

    person: Person
    wire: object
    heard: float
    silence: float = math.inf
    deadlines: list = attrs.Factory(lambda: [None, None])


class World:
    def __init__(self, seed, reached):
        self.chance = chance = random.Random(seed)
        self.reached = reached
        self.now, self.agenda, self.names = 0.0, [], itertools.count()
        self.in_flight, self.is_stormy, self.is_resting = 0, True, False
        self.backlog = None  # While the host's process is stalled, the calls that wait for it.
        self.is_asleep = False
        self.is_timed, self.measures_lag = seed % 2, seed % 3 == 0
        bot = chance.choice(["hard", (FlakyBot(seed), Pace.hard()), (FlakyBot(seed), Pace.hard())])
        self.settings = {
            "measure_lag": self.measures_lag,
            "match_id": chance.choice([None, "first"]),
            "countdown": chance.choice([0, 0.4]),
            "time_limit": chance.choice([None, 2, 4]),
            "bots": {Seat.B: bot} if chance.random() < 0.2 else {},
        }
        seats = [seat for seat in (*Seat, None) if seat not in self.settings["bots"]]
        self.people = [Person(self, seat) for seat in seats]
        self.start_match(chance.getrandbits(128))

    def new_game(self, seed):
        return Game.new(self.chance.choice(RULES), seed=seed)

    def start_match(self, seed):
        self.game = self.new_game(seed)
        times = () if self.is_timed else None
        self.record = [records.header(records.Record(self.game, times=times))]
        self.games = {self.game.version: self.game}
        self.taken, self.joined, self.snapshot, self.twin = set(), {}, None, None
        self.awaits_standoff = False
        self.last_active = dict.fromkeys(Seat, 0)
        self.start_from_the_record()

    def run(self):
        for person in self.people:
            self.later(self.chance.uniform(0, 0.5), person.connect)
            self.later(0.1, person.act)
        for _ in range(3):
            self.is_stormy, self.is_resting = True, False
            for _ in range(7):
                self.later(self.chance.uniform(0.5, 6), self.trouble)
            self.run_until(self.now + 7)
            if not self.game.outcome and self.chance.random() < 0.5:
                continue
            self.check_the_quiet()
            if self.game.outcome:
                return
        self.check_the_quiet()
        self.is_resting, version = False, self.game.version
        self.run_until(self.now + 60, lambda: self.game.outcome or self.game.version > version + 15)
        law(6, self.game.outcome or self.game.version > version + 15, "the match is stuck")
        self.check_the_quiet()

    # Time

    def at(self, time, action, *arguments):
        heapq.heappush(self.agenda, (time, next(self.names), action, arguments))

    def later(self, seconds, action, *arguments):
        self.at(self.now + seconds, action, *arguments)

    def run_until(self, end, is_done=lambda: False):
        while not is_done():
            deadline = self.host.next_deadline if self.host and not self.is_asleep else None
            if deadline is not None and deadline <= min(self.agenda[0][0], end):
                self.now = max(deadline, self.now)
                self.call(None)
            elif self.agenda[0][0] <= end:
                self.now, _, action, arguments = heapq.heappop(self.agenda)
                action(*arguments)
            else:
                self.now = end
                return

    # Trouble

    def trouble(self):
        chance, person = self.chance, self.chance.choice(self.people)
        common = ["drop"] * 3 + ["stall", "idle", "idle", "both idle", "pause", "kill", "old news"]
        common += ["suspend"] * 2
        match "rematch" if chance.random() < 0.03 else chance.choice(common):
            case "old news":
                person.hear_from_an_old_connection()
            case "suspend" if self.host and self.backlog is None:
                self.suspend(chance.uniform(*chance.choice([(0, 5), (5, 9), (9, 150)])))
            case "rematch" if self.host and self.backlog is None:
                self.rematch()
            case "drop":
                person.disconnect(chance.choice([0.1, 0.1, 0.5, 2, 5]))
            case "stall":
                person.stall(chance.uniform(0.5, 3))
            case "idle":
                person.idle_until = self.now + chance.uniform(1, 5)
            case "both idle":
                self.awaits_standoff = True
            case "pause":
                self.when_awake(self.call, "pause")
                self.later(chance.uniform(0, 2), self.when_awake, self.call, "resume")
            case "kill":
                self.is_doomed = True

    def rematch(self):
        """The same clients join another match, often with the same seed, and change seats."""
        self.reached["a rematch"] += 1
        for person in self.people:
            self.check_what_took_effect(person)
            person.disconnect(self.chance.uniform(0, 0.5))
            person.first_id = len(person.given) + 1
            if person.seat and not self.settings["bots"]:
                person.seat = person.seat.other
        self.settings["match_id"] = self.chance.choice([None, next(self.names)])
        self.start_match(self.chance.choice([self.game.seed, self.chance.getrandbits(128)]))

    def suspend(self, seconds):
        """The host's process stops, and what reaches it meanwhile waits in its sockets."""
        end, timer, late_copy = self.now + seconds, self.host.next_deadline, None
        has_clocks = self.allowances.limit < math.inf
        is_downtime = has_clocks and timer is not None and end > timer + 5
        self.backlog, self.is_asleep, self.is_doomed = [], is_downtime or not has_clocks, False
        if not self.is_asleep:
            # The oracle cannot follow a host that catches up, so it follows a punctual one.
            late_copy = Host.restore(self.host.record, self.host.snapshot())
        self.at(end, self.wake, is_downtime, late_copy)

    def wake(self, is_downtime, late_copy):
        self.reached["downtime" if is_downtime else "caught up"] += 1
        if is_downtime:
            for link in self.joined.values():
                link.heard += self.now - self.allowances.now
            self.allowances.now = self.now
        silent = self.host.silent
        self.is_asleep = False
        self.call(None)
        law(4, not is_downtime or self.host.silent == silent, "timed out in downtime")
        if late_copy:
            late_copy.advance(self.now)
            for key in ("version", "clocks", "held", "paused_at"):
                law(4, late_copy.snapshot()[key] == self.host.snapshot()[key], "did not catch up")
        backlog, self.backlog = self.backlog, None
        for action, arguments in backlog:
            action(*arguments)

    def when_awake(self, action, *arguments):
        if self.backlog is None:
            action(*arguments)
        else:
            self.backlog.append((action, arguments))

    def kill(self):
        self.host = self.twin = None
        self.allowances.present, self.allowances.running, self.joined = set(), {}, {}
        for person in self.people:
            person.disconnect(self.chance.uniform(1, 1.5))
        self.later(self.chance.uniform(0, 1), self.restart)

    def restart(self):
        if self.snapshot and self.snapshot["version"] == self.game.version:
            self.reached["restarted from a snapshot"] += 1
            self.host = Host.restore(
                self.stored(), self.snapshot, down_until=self.now, bots=self.settings["bots"]
            )
            self.allowances.left, self.taken = self.left_in_snapshot, self.taken_in_snapshot
            self.is_doomed = False
            self.call("resume")
        else:
            self.reached["restarted from the record"] += 1
            self.start_from_the_record()
        for person in self.people:
            self.later(1, person.connect)
            self.later(
                self.chance.uniform(1, 2), self.while_stormy, person.hear_from_an_old_connection
            )

    def while_stormy(self, action):
        if self.is_stormy:
            action()

    def start_from_the_record(self):
        self.host = Host(self.stored(), taken=self.taken, **self.settings)
        limit = None if self.settings["bots"] else self.settings["time_limit"]
        self.allowances = Allowances(limit or math.inf, self.reached)
        self.keeps_snapshots, self.snapshot = self.chance.random() < 0.4, None
        self.is_doomed = False

    def stored(self):
        return records.loads_record("".join(self.record))

    # The host

    def join(self, person, wire):
        self.joined[wire.name] = Joined(person, wire, self.now)
        self.taken |= {person.seat} - {None}
        self.call("join", wire.name, person.seat)
        for host in () if self.measures_lag else filter(None, (self.host, self.twin)):
            host.add_round_trip(wire.name, 2 * wire.lag)

    def leave(self, wire):
        if self.joined.pop(wire.name, None):
            self.call("leave", wire.name)

    def receive(self, wire, message, content):
        self.when_awake(self.read, wire, message, content)

    def read(self, wire, message, content):
        if wire.name not in self.joined:
            return  # The host died while this was in the backlog.
        self.joined[wire.name].heard = self.now
        if isinstance(message, Hello):
            self.joined[wire.name].silence = message.silence or math.inf
        self.call("receive", wire.name, content)

    def call(self, method, *arguments):
        if self.host is None:
            return
        self.perhaps_copy_the_host()
        for host in filter(None, (self.host, self.twin)) if method else ():
            getattr(host, method)(*arguments, self.now)
        self.perhaps_copy_the_host()
        try:
            outputs = self.host.advance(self.now)
        except (BotFailure, IllegalCommand):
            self.reached["a bot failed"] += 1
            outputs = self.host.advance(self.now)
        if self.twin:
            law(5, self.twin.advance(self.now) == outputs, "other outputs")
            law(5, self.twin.next_deadline == self.host.next_deadline, "another deadline")
        self.allowances.pass_time(self.now)
        links = self.joined.values()
        present = {each.person.seat for each in links if self.now < each.heard + each.silence}
        self.allowances.set_present(present - {None} if self.taken == {*Seat} else set())
        dies = self.is_doomed and self.backlog is None and self.chance.random() < 0.3
        for output in outputs[: self.chance.randint(0, len(outputs))] if dies else outputs:
            self.store(output) if isinstance(output, Line) else self.send(output)
        if dies:
            self.kill()
            return
        self.check_the_deadlines()
        if self.keeps_snapshots:
            self.snapshot = self.host.snapshot()
            self.left_in_snapshot = self.allowances.after_a_restart()
            self.taken_in_snapshot = set(self.taken)

    def perhaps_copy_the_host(self):
        if not self.settings["bots"] and self.chance.random() < 0.02:
            self.reached["copied"] += 1
            self.twin = Host.restore(self.host.record, json.dumps(self.host.snapshot()))

    # The laws

    def store(self, line):
        data = json.loads(line.text)
        time, first = (data["time"], data["events"][0]) if self.is_timed else (None, data[0])
        command = command_for_event(records.decode_event(first))
        before, self.game = self.game, self.game.apply(command)
        events = self.game.events_since(before.version)
        law(2, line == Line(records.line(events, time=time), self.game.version), "a wrong line")
        law(2, (time or 0) <= self.now + 0.001, "a time that has yet to come")
        self.record.append(line.text)
        self.games[self.game.version] = self.game
        if command == Resign(command.seat, forfeit=True):
            self.check_the_forfeit(command.seat)
        elif not isinstance(command, Move) or len(events) > 1:
            self.last_active[command.seat] = self.game.version
        self.allowances.see(events)
        if self.awaits_standoff and all(is_awaited(self.game, seat) for seat in Seat):
            self.awaits_standoff = False
            for person in self.people:
                person.idle_until = self.now + 5

    def send(self, send):
        link, message = self.joined[send.connection], send.message
        if isinstance(message, Update):
            law(2, message.version <= self.game.version, "told before it was stored")
            self.check_the_cards(message, link.person)
            link.deadlines = [None if each is None else self.now + each for each in message.clocks]
        else:
            law(1, not cards_in(to_json(message)), message)
        link.person.carry(link.wire, "down", message, link.person.receive)

    def check_the_cards(self, update, person):
        game, seat = self.games[update.version], person.seat
        events = game.events_since(update.version - len(update.events))
        named = cards_in(to_json(attrs.evolve(update, reply=None)))
        law(1, named <= face_up(game, seat) | turned_up(events, seat), "a hidden card")
        if update.reply and update.reply.refusal:
            law(1, update.reply.id in person.given, "another's refusal")
            # It may name what its receiver saw when it sent the command, now dealt face down.
            _, seen, _ = person.given[update.reply.id]
            shown = [face_up(then, seat) for version, then in self.games.items() if version >= seen]
            law(1, cards_in(update.reply.refusal.message) <= set().union(*shown), update.reply)

    def check_the_forfeit(self, loser):
        allowances = self.allowances
        law(4, loser.other in allowances.present, "lost to a seat that is away")
        law(4, (allowances.deadline(loser) or math.inf) <= self.now + CLOSE, "lost too soon")
        for link in self.joined.values():
            if link.person.seat is loser:
                law(4, (link.deadlines[loser] or math.inf) <= self.now + CLOSE, "not warned")
        self.reached[f"{allowances.running[loser]}: ran out"] += 1
        if (allowances.deadline(loser.other) or math.inf) <= allowances.deadline(loser) + 1e-9:
            self.reached["a tie"] += 1
            law(4, self.last_active[loser] <= self.last_active[loser.other], "the busier lost")

    def check_the_deadlines(self):
        is_counting_down = self.host._match.race.flip_at is not None
        self.allowances.run(self.game, self.host.paused, is_counting_down)
        if self.allowances.running and self.allowances.limit < math.inf:
            timer = self.host.next_deadline or math.inf
            law(4, timer <= self.now + 2, "a stall could go unnoticed")
        for seat in Seat:
            deadline = self.allowances.deadline(seat) or math.inf
            law(4, deadline + LONGEST_GRACE > self.now, "a forfeit is overdue")
            for link in self.joined.values():
                due = self.allowances.known_to(link.person.seat, seat, self.game) or math.inf
                told = link.deadlines[seat] or math.inf
                is_right = math.isclose(max(told, self.now), max(due, self.now), abs_tol=CLOSE)
                law(4, is_right, f"{link.person.seat} has {seat}'s deadline at {told}, not {due}")

    def check_the_quiet(self):
        self.is_stormy, self.is_resting = False, True
        self.is_doomed = self.awaits_standoff = False

        def is_quiet():
            wires = {person.wire and person.wire.name for person in self.people}
            is_whole = self.host and self.backlog is None and wires <= self.joined.keys()
            if not is_whole or self.in_flight:
                return False
            snapshot = self.host.snapshot()
            return snapshot["paused_at"] is None and not snapshot["held"]

        self.run_until(self.now + 180, is_quiet)
        law(6, is_quiet(), "the network is never quiet")
        for person in self.people:
            self.check_what_took_effect(person)
            law(3, person.client.view == self.game.view(person.seat), f"{person.seat} differs")
            law(3, person.client.unanswered == (), "a command is never answered")

    def check_what_took_effect(self, person):
        """The record holds, in order, each accepted command and none that was refused."""
        steps = [step.command for step in self.game.steps() if step.command.seat is person.seat]
        stored = [each for each in steps if not isinstance(each, Resign)]
        matched = {0}  # How many stored commands those given so far could account for.
        for command, _, result in list(person.given.values())[person.first_id - 1 :]:
            if isinstance(command, Spit):  # A plain call may be stored with the place it chose.
                fits = {n + 1 for n in matched if isinstance((*stored, None)[n], Spit)}
            else:
                fits = {n + 1 for n in matched if stored[n : n + 1] == [command]}
            if result == "accepted":
                matched = fits
            elif result in (None, "dropped"):
                matched |= fits
        law(2, len(stored) in matched, f"the record is not what {person.seat} was told")
