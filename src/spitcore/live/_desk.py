"""Taking a client's command in, and getting its answer back to that client alone."""

import attrs

from spitcore._match.messages import Rejection, Reply, Submit
from spitcore._model.commands import Resign
from spitcore._model.errors import OutOfRangeError
from spitcore._model.refusals import Refusal
from spitcore._model.seats import SEATS, Seat
from spitcore._phrases.english import ENGLISH
from spitcore.live._answers import Answers, Sender, is_same
from spitcore.live._audience import Address, Audience
from spitcore.live._link import Link
from spitcore.live._standing import Standing
from spitcore.realtime._race import Race, require_seen

_WAITING, _PAUSED, _DROPPED = (
    Rejection(code, ENGLISH[f"error.{code}"]) for code in ("waiting", "paused", "dropped")
)
_RESUMING = Rejection("paused", "Wait for the countdown")


class Desk:
    """Stands between the connections and the race. A held command's tag is a tuple of senders."""

    def __init__(self, race: Race, audience: Audience) -> None:
        self.race, self.audience = race, audience
        self.answers = [Answers(race.game.version) for _ in SEATS]

    def admit(self, link: Link, submit: Submit, standing: Standing) -> Sender | None:
        """The sender of a command that is to go on to the race. Any other is dealt with here."""
        seat, name = submit.command.seat, link.connection
        sender = Sender(name, submit.id, submit.key, submit.sequence, submit.seen_version)
        held = self.race.queues[seat]
        if rejection := self._improper(link, submit):
            self._answer(sender, seat, rejection, standing)
        elif earlier := self.answers[seat].find(submit):
            self._answer(sender, seat, earlier.refusal, standing)
        elif held and (twin := next((w for w in held if is_same(w.tag[0], submit)), None)):
            # There is no telling which of its connections the client still reads, so answer each.
            others = self.audience.links.keys() - {name}
            twin.tag = (sender, *(each for each in twin.tag if each.connection in others))
        elif rejection := self._untimely(submit, standing):
            self.refuse((sender,), seat, rejection, standing)
        else:
            return sender
        return None

    def refuse(
        self, senders: tuple[Sender, ...], seat: Seat, why: Refusal | Rejection, standing: Standing
    ) -> None:
        """Answers the senders and nobody else: a refusal can name a card in the seat's hand."""
        self._keep(senders, seat, why)
        for sender in senders:
            self._answer(sender, seat, why, standing)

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

    def _untimely(self, submit: Submit, standing: Standing) -> Rejection | None:
        """Why a command that is new to this host cannot be taken now."""
        seat = submit.command.seat
        if self.answers[seat].is_in_doubt(submit, (each.tag[0] for each in self.race.queues[seat])):
            return _DROPPED
        if standing.waiting:
            return _WAITING
        if self.race.is_stopped and not isinstance(submit.command, Resign):
            return _PAUSED if standing.resume_at is None else _RESUMING
        return None

    def _keep(
        self, senders: tuple[Sender, ...], seat: Seat, why: Refusal | Rejection | None
    ) -> None:
        if senders:  # A bot's command has none.
            self.answers[seat].keep(senders[0], why, self.race.game.version)

    def _answer(
        self, sender: Sender, seat: Seat, why: Refusal | Rejection | None, standing: Standing
    ) -> None:
        link = self.audience.links.get(sender.connection)
        if isinstance(why, Rejection):
            self.audience.send(sender.connection, attrs.evolve(why, id=sender.id, key=sender.key))
        elif link and seat in link.seats:
            if why and not link.wants_facts:  # A client from before facts would refuse the key.
                why = attrs.evolve(why, facts=None)
            reply = Reply(sender.id, why, sender.key)
            update = standing.told_to(seat, whole=not link.events_only, reply=reply)
            self.audience.send(sender.connection, update)
