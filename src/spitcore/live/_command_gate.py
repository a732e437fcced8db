"""Making a command take effect once, however often it is sent."""

from collections.abc import Iterable

import attrs

from spitcore._match.messages import Rejection, Reply, Submit
from spitcore._model.commands import Resign
from spitcore._model.errors import OutOfRangeError
from spitcore._model.refusals import Refusal
from spitcore._model.seats import SEATS, Seat
from spitcore._phrases.english import ENGLISH
from spitcore.live._connections import Address, Connection, Connections, Link
from spitcore.live._updates import UpdateBuilder
from spitcore.realtime._race import Race, require_seen

REMEMBERED = 32


@attrs.define
class Sender:
    """A connection that awaits the answer to a command, and what it called that command."""

    connection: Connection
    id: int
    key: str | None
    sequence: int | None
    seen_version: int


@attrs.frozen
class Answer:
    """What came of a command that had a key."""

    key: str
    sequence: int
    seen_version: int
    refusal: Refusal | Rejection | None


@attrs.define
class AnswerCache:
    """One seat's latest answers.

    A command that took effect did so at a version past the one that its sender had seen. So one
    with a `seen_version` of at least `horizon` is either remembered here or has never taken effect.
    Of an older one there is no knowing. A host that starts from a record alone remembers nothing,
    and its horizon is the record's version.
    """

    horizon: int
    latest: tuple[Answer, ...] = ()

    def find(self, submit: Submit) -> Answer | None:
        """The answer that this very command has had."""
        for each in self.latest:
            if each.sequence == submit.sequence and is_same(each, submit):
                return each
        return None

    def is_in_doubt(self, submit: Submit, held: Iterable[Sender]) -> bool:
        """Whether a command that is not remembered may have taken effect, or been overtaken."""
        if submit.sequence is None:
            return False
        others: list[Answer | Sender] = [*self.latest, *held]
        sequences = [each.sequence or 0 for each in others if each.key == submit.key]
        is_overtaken = any(sequence > submit.sequence for sequence in sequences)
        return is_overtaken or submit.seen_version < self.horizon

    def keep(self, sender: Sender, refusal: Refusal | Rejection | None, version: int) -> None:
        """Remembers an answer given at this version, if the command had a key."""
        if sender.key is None or sender.sequence is None:
            return
        self.latest += (Answer(sender.key, sender.sequence, sender.seen_version, refusal),)
        if len(self.latest) > REMEMBERED:
            forgotten, self.latest = self.latest[0], self.latest[1:]
            # Never past the present, or refusals alone could leave a seat unable to act.
            self.horizon = max(self.horizon, min(forgotten.seen_version + 1, version))


def is_same(earlier: Answer | Sender, submit: Submit) -> bool:
    """Whether a command is an earlier one, sent again."""
    named = submit.key, submit.sequence
    return submit.key is not None and named == (earlier.key, earlier.sequence)


_WAITING, _PAUSED, _DROPPED = (
    Rejection(code, ENGLISH[f"error.{code}"]) for code in ("waiting", "paused", "dropped")
)
_RESUMING = Rejection("paused", "Wait for the countdown")


class CommandGate:
    """Stands between the connections and the race. A held command's tag is a tuple of senders."""

    def __init__(self, race: Race, connections: Connections) -> None:
        self.race, self.connections = race, connections
        self.answers = [AnswerCache(race.game.version) for _ in SEATS]

    def admit(self, link: Link, submit: Submit, updates: UpdateBuilder) -> Sender | None:
        """The sender of a command that is to go on to the race. Any other is dealt with here."""
        seat, name = submit.command.seat, link.connection
        sender = Sender(name, submit.id, submit.key, submit.sequence, submit.seen_version)
        held = self.race.queues[seat]
        if rejection := self._improper(link, submit):
            self._answer(sender, seat, rejection, updates)
        elif earlier := self.answers[seat].find(submit):
            self._answer(sender, seat, earlier.refusal, updates)
        elif held and (twin := next((w for w in held if is_same(w.tag[0], submit)), None)):
            # There is no telling which of its connections the client still reads, so answer each.
            others = self.connections.links.keys() - {name}
            twin.tag = (sender, *(each for each in twin.tag if each.connection in others))
        elif rejection := self._untimely(submit, updates):
            self.refuse((sender,), seat, rejection, updates)
        else:
            return sender
        return None

    def refuse(
        self,
        senders: tuple[Sender, ...],
        seat: Seat,
        why: Refusal | Rejection,
        updates: UpdateBuilder,
    ) -> None:
        """Answers the senders and nobody else: a refusal can name a card in the seat's hand."""
        self._keep(senders, seat, why)
        for sender in senders:
            self._answer(sender, seat, why, updates)

    def accept(self, senders: tuple[Sender, ...], seat: Seat) -> dict[Address, Reply]:
        """The replies that go into the update for an accepted command."""
        self._keep(senders, seat, None)
        return {(each.connection, seat): Reply(each.id, None, each.key) for each in senders}

    def _improper(self, link: Link, submit: Submit) -> Rejection | None:
        """Why this connection may never give the command."""
        command = submit.command
        if command.seat not in link.seats:
            return Rejection("not_your_seat", f"You do not hold seat {command.seat}")
        if isinstance(command, Resign) and command.forfeit:
            return Rejection("bad_request", "Only the host declares a forfeit")
        try:
            require_seen(submit.seen_version, self.race.game)
        except OutOfRangeError as error:
            return Rejection("bad_request", str(error))
        return None

    def _untimely(self, submit: Submit, updates: UpdateBuilder) -> Rejection | None:
        """Why a command that is new to this host cannot be taken now."""
        seat = submit.command.seat
        if self.answers[seat].is_in_doubt(submit, (each.tag[0] for each in self.race.queues[seat])):
            return _DROPPED
        if updates.waiting:
            return _WAITING
        if self.race.is_stopped and not isinstance(submit.command, Resign):
            return _PAUSED if updates.resume_at is None else _RESUMING
        return None

    def _keep(
        self, senders: tuple[Sender, ...], seat: Seat, why: Refusal | Rejection | None
    ) -> None:
        if senders:  # A bot's command has none.
            self.answers[seat].keep(senders[0], why, self.race.game.version)

    def _answer(
        self, sender: Sender, seat: Seat, why: Refusal | Rejection | None, updates: UpdateBuilder
    ) -> None:
        link = self.connections.links.get(sender.connection)
        if isinstance(why, Rejection):
            self.connections.send(
                sender.connection, attrs.evolve(why, id=sender.id, key=sender.key)
            )
        elif link and seat in link.seats:
            if why and not link.wants_facts:  # A client from before facts would refuse the key.
                why = attrs.evolve(why, facts=None)
            reply = Reply(sender.id, why, sender.key)
            update = updates.update_for(seat, whole=not link.events_only, reply=reply)
            self.connections.send(sender.connection, update)
