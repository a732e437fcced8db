"""Screens each command before it joins the race, and sends the answer to its sender only.

The gate rejects commands that the connection may not give or that the host cannot take now. It also
recognises duplicates, so that a command takes effect once however often it is sent. The field names
in this module are keys in a stored snapshot, so they cannot change.
"""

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
from spitcore.realtime._race import Race, require_seen_version

MAX_CACHED_ANSWERS = 32

_WAITING, _PAUSED, _DROPPED = (
    Rejection(code, ENGLISH[f"error.{code}"]) for code in ("waiting", "paused", "dropped")
)
_RESUMING = Rejection("paused", ENGLISH["error.paused.countdown"])


@attrs.define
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


class CommandGate:
    """Stands between the connections and the race. A held command's tag is a tuple of `Sender`."""

    def __init__(self, race: Race, connections: Connections) -> None:
        self.race, self.connections = race, connections
        self.answers = [AnswerCache(race.game.version) for _ in SEATS]

    def admit(self, link: Link, submit: Submit, updates: UpdateBuilder) -> Sender | None:
        """Returns the sender if the command may join the race. Otherwise handles it here."""
        seat, name = submit.command.seat, link.connection
        sender = Sender(name, submit.id, submit.key, submit.sequence, submit.seen_version)
        held = self.race.queues[seat]
        if rejection := self._check_permission(link, submit, updates.identity.match_key):
            self._answer(sender, seat, rejection, updates)
        elif earlier := self.answers[seat].find(submit):
            self._answer(sender, seat, earlier.refusal, updates)
        elif held and (
            original := next((w for w in held if _is_duplicate(w.tag[0], submit)), None)
        ):
            # The client could be reading any connection that sent a copy, so answer them all.
            others = self.connections.links.keys() - {name}
            original.tag = (sender, *(each for each in original.tag if each.connection in others))
        elif rejection := self._check_timing(submit, updates):
            self.refuse((sender,), seat, rejection, updates)
        else:
            return sender
        return None

    def refuse(
        self,
        senders: tuple[Sender, ...],
        seat: Seat,
        reason: Refusal | Rejection,
        updates: UpdateBuilder,
    ) -> None:
        """Sends a refusal to the senders only, because it can name a card in a hidden hand."""
        self._cache_answer(senders, seat, reason)
        for sender in senders:
            self._answer(sender, seat, reason, updates)

    def accept(self, senders: tuple[Sender, ...], seat: Seat) -> dict[Address, Reply]:
        """Caches an acceptance, and returns the replies to include in the command's updates."""
        self._cache_answer(senders, seat, None)
        return {(each.connection, seat): Reply(each.id, None, each.key) for each in senders}

    def _check_permission(self, link: Link, submit: Submit, match_key: str) -> Rejection | None:
        """Returns a rejection if the connection may never give this command."""
        command = submit.command
        if submit.match_key not in (None, match_key):
            return _DROPPED
        if command.seat not in link.seats:
            return Rejection("not_your_seat", f"You do not hold seat {command.seat}")
        if isinstance(command, Resign) and command.forfeit:
            return Rejection("bad_request", "Only the host declares a forfeit")
        try:
            require_seen_version(submit.seen_version, self.race.game)
        except OutOfRangeError as error:
            return Rejection("bad_request", str(error))
        return None

    def _check_timing(self, submit: Submit, updates: UpdateBuilder) -> Rejection | None:
        """Returns a rejection if the host cannot take this new command now."""
        seat = submit.command.seat
        if self.answers[seat].is_unsafe_to_apply(
            submit, (each.tag[0] for each in self.race.queues[seat])
        ):
            return _DROPPED
        if updates.waiting:
            return _WAITING
        if self.race.is_paused and not isinstance(submit.command, Resign):
            return _PAUSED if updates.resume_at is None else _RESUMING
        return None

    def _cache_answer(
        self, senders: tuple[Sender, ...], seat: Seat, reason: Refusal | Rejection | None
    ) -> None:
        if senders:  # A bot's command has no sender.
            self.answers[seat].add(senders[0], reason, self.race.game.version)

    def _answer(
        self, sender: Sender, seat: Seat, reason: Refusal | Rejection | None, updates: UpdateBuilder
    ) -> None:
        link = self.connections.links.get(sender.connection)
        if isinstance(reason, Rejection):
            viewer = link.viewers[0] if link and seat not in link.seats else seat
            stream_key = updates.identity.stream_key(viewer)
            rejection = attrs.evolve(reason, id=sender.id, key=sender.key, stream_key=stream_key)
            self.connections.send(sender.connection, rejection)
        elif link and seat in link.seats:
            if reason and not link.wants_facts:  # An older client would reject the unknown key.
                reason = attrs.evolve(reason, facts=None)
            reply = Reply(sender.id, reason, sender.key)
            update = updates.update_for(seat, with_view=not link.events_only, reply=reply)
            self.connections.send(sender.connection, update)
