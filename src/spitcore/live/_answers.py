"""Making a command take effect once, however often it is sent."""

from collections.abc import Iterable

import attrs

from spitcore._match.messages import Rejection, Submit
from spitcore._model.refusals import Refusal
from spitcore.live._outputs import Connection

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
class Answers:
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
