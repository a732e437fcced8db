"""Screens each command before it joins the race, and sends the answer to its sender only.

The gate rejects commands that the connection may not give or that the host cannot take now. It also
recognises duplicates, so that a command takes effect once however often it is sent. The field names
in this module are keys in a stored snapshot, so they cannot change.
"""

from collections.abc import Container, Iterable, Mapping
from typing import Any, TypeAlias, cast

import attrs

from spitcore._match.messages import Rejection, Reply, Submit
from spitcore._model.commands import Resign
from spitcore._model.errors import OutOfRangeError
from spitcore._model.refusals import Refusal
from spitcore._model.seats import SEATS, Seat
from spitcore._phrases.english import ENGLISH
from spitcore.live._connections import Connection, Link
from spitcore.live._identity import Identity
from spitcore.live._presence import Presence
from spitcore.live._publisher import Address, Publisher
from spitcore.realtime._race import Race, Verdict, require_seen_version

MAX_CACHED_ANSWERS = 32

_WAITING, _PAUSED, _DROPPED = (
    Rejection(code, ENGLISH[f"error.{code}"]) for code in ("waiting", "paused", "dropped")
)
_RESUMING = Rejection("paused", ENGLISH["error.paused.countdown"], resuming=True)


@attrs.frozen(eq=False)
class Sender:
    """A connection that is waiting for an answer, with the identifiers of its command."""

    connection: Connection
    id: int
    key: str | None
    sequence: int | None
    seen_version: int


@attrs.frozen
class Answer:
    """The result of a command that had a key, kept in case a duplicate arrives."""

    key: str
    sequence: int
    seen_version: int
    refusal: Refusal | Rejection | None


@attrs.define
class AnswerCache:
    """The answers to one seat's latest commands.

    An accepted command always produces a version later than its `seen_version`. So a command whose
    `seen_version` is at least `horizon` is either in this cache or has never been applied. An older
    one may have been applied and then evicted. A host that starts from a record alone has an empty
    cache, so its horizon is the record's version.
    """

    horizon: int
    latest: tuple[Answer, ...] = ()

    def find(self, submit: Submit) -> Answer | None:
        """Returns the cached answer if the command is a duplicate, or else `None`."""
        for each in self.latest:
            if each.sequence == submit.sequence and _is_duplicate(each, submit):
                return each
        return None

    def is_unsafe_to_apply(self, submit: Submit, held: Iterable[Sender]) -> bool:
        """Returns whether an uncached command may have been applied, or is out of sequence."""
        if submit.sequence is None:
            return False
        others: list[Answer | Sender] = [*self.latest, *held]
        sequences = [each.sequence or 0 for each in others if each.key == submit.key]
        is_overtaken = any(sequence > submit.sequence for sequence in sequences)
        return is_overtaken or submit.seen_version < self.horizon

    def add(self, sender: Sender, refusal: Refusal | Rejection | None, version: int) -> None:
        """Caches the answer to a command that had a key. `version` is the game's current one."""
        if sender.key is None or sender.sequence is None:
            return
        self.latest += (Answer(sender.key, sender.sequence, sender.seen_version, refusal),)
        if len(self.latest) > MAX_CACHED_ANSWERS:
            evicted, self.latest = self.latest[0], self.latest[1:]
            # A horizon past the current version would make the host drop every new command.
            self.horizon = max(self.horizon, min(evicted.seen_version + 1, version))


def _is_duplicate(earlier: Answer | Sender, submit: Submit) -> bool:
    identity = submit.key, submit.sequence
    return submit.key is not None and identity == (earlier.key, earlier.sequence)


Ticket: TypeAlias = list[Sender]
"""The connections that are waiting for one command's verdict. The race carries it as the tag."""


class CommandGate:
    """Stands between the connections and the race. Owns who sent each command, and its answer."""

    def __init__(
        self, race: Race, presence: Presence, identity: Identity, publisher: Publisher
    ) -> None:
        self._race, self._presence = race, presence
        self._identity, self._publisher = identity, publisher
        self._answers = [AnswerCache(race.game.version) for _ in SEATS]
        self._tickets: list[list[Ticket]] = [[] for _ in SEATS]
        """Each seat's admitted commands that have no verdict yet."""

    def save(self) -> dict[str, Any]:
        """Returns the gate's key of a snapshot. Its tickets are stored as the race's tags."""
        return {"answers": self._answers}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes on the state that `save` returned."""
        self._answers = list(saved["answers"])
        self._tickets = [
            [held.tag for held in saved["held"] if held.tag and held.command.seat is seat]
            for seat in SEATS
        ]

    def admit(
        self, link: Link, submit: Submit, connections: Container[Connection]
    ) -> Ticket | None:
        """Returns a ticket if the command may join the race. Otherwise handles it here."""
        seat, name = submit.command.seat, link.connection
        sender = Sender(name, submit.id, submit.key, submit.sequence, submit.seen_version)
        tickets = self._tickets[seat]
        if rejection := self._check_permission(link, submit):
            self._answer(sender, seat, rejection)
        elif earlier := self._answers[seat].find(submit):
            self._answer(sender, seat, earlier.refusal)
        elif ticket := next((each for each in tickets if _is_duplicate(each[0], submit)), None):
            # The client could be reading any connection that sent a copy, so answer them all.
            others = [each for each in ticket if each.connection != name]
            ticket[:] = sender, *(each for each in others if each.connection in connections)
        elif rejection := self._check_timing(submit):
            self._answers[seat].add(sender, rejection, self._race.game.version)
            self._answer(sender, seat, rejection)
        else:
            tickets.append([sender])
            return tickets[-1]
        return None

    def on_verdict(self, verdict: Verdict) -> dict[Address, Reply]:
        """Caches a command's answer, and sends a refusal or returns the replies for its updates."""
        seat = verdict.command.seat
        if not verdict.tag:
            return {}  # The command came from a bot or from the host.
        ticket = self._tickets[seat].pop(self._tickets[seat].index(cast(Ticket, verdict.tag)))
        self._answers[seat].add(ticket[0], verdict.refusal, self._race.game.version)
        if not verdict.refusal:
            return {(each.connection, seat): Reply(each.id, None, each.key) for each in ticket}
        for sender in ticket:
            self._answer(sender, seat, verdict.refusal)
        return {}

    def _check_permission(self, link: Link, submit: Submit) -> Rejection | None:
        """Returns a rejection if the connection may never give this command."""
        command = submit.command
        if submit.match_key not in (None, self._identity.match_key):
            return _DROPPED
        if command.seat not in link.seats:
            return Rejection("not_your_seat", f"You do not hold seat {command.seat}")
        if isinstance(command, Resign) and command.forfeit:
            return Rejection("bad_request", "Only the host declares a forfeit")
        try:
            require_seen_version(submit.seen_version, self._race.game)
        except OutOfRangeError as error:
            return Rejection("bad_request", str(error))
        return None

    def _check_timing(self, submit: Submit) -> Rejection | None:
        """Returns a rejection if the host cannot take this new command now."""
        seat = submit.command.seat
        if self._answers[seat].is_unsafe_to_apply(
            submit, [each[0] for each in self._tickets[seat]]
        ):
            return _DROPPED
        if self._presence.is_waiting:
            return _WAITING
        if self._race.is_paused and not isinstance(submit.command, Resign):
            return _PAUSED if self._race.resume_at is None else _RESUMING
        return None

    def _answer(self, sender: Sender, seat: Seat, reason: Refusal | Rejection | None) -> None:
        if isinstance(reason, Rejection):
            answer: Reply | Rejection = attrs.evolve(reason, id=sender.id, key=sender.key)
        else:
            answer = Reply(sender.id, reason, sender.key)
        self._publisher.answer(sender.connection, seat, answer)
