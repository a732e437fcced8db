"""The library's exceptions. `IllegalCommand` is in `refusals`, beside the value that it holds."""


class SpitError(Exception):
    """The base of every error of spitcore's own. A wrong type is a plain `TypeError`."""


class RulesError(SpitError, ValueError):
    """There is no such rule set or house rule, or a setting is out of bounds.

    Examples:
        >>> try:
        ...     Rules.speed(hand_size=2)
        ... except RulesError as error:
        ...     error.setting, error.least, error.most
        ('hand_size', 3, 10)
    """

    def __init__(
        self,
        *args: object,
        setting: str | None = None,
        least: int | None = None,
        most: int | None = None,
    ) -> None:
        super().__init__(*args)
        self.setting: str | None = setting
        """The house rule at fault, or `"name"` for the rule set's."""
        self.least: int | None = least
        """Its lowest number or fewest sizes, beside the other settings, if a bound is broken."""
        self.most: int | None = most
        """Its highest number or most sizes; or the most cards, if `piles` adds up to too many."""
        self._case = "bounds"

    def _with_case(self, case: str) -> "RulesError":
        """Itself, for a fault that has a template of its own: `rules.CASE`."""
        self._case = case
        return self


class NotationError(SpitError, ValueError):
    """Text is not a card, command, position or template. The message points at the mistake."""


class OutOfRangeError(SpitError, ValueError):
    """A number, such as a seed, a version or a time, is outside what the call takes."""


class NothingToUndo(SpitError, ValueError):
    """There is no command to take back."""


class PositionError(SpitError, ValueError):
    """A position is not sound."""

    def __init__(self, defects: tuple[str, ...]) -> None:
        super().__init__(defects)
        self.defects: tuple[str, ...] = defects
        """Everything that is wrong with it, a sentence each."""

    def __str__(self) -> str:
        return "the position is not sound: " + "; ".join(self.defects)


class ReplayError(SpitError, ValueError):
    """An event could not have come where it stands."""

    def __init__(self, index: int, reason: str) -> None:
        super().__init__(index, reason)
        self.index: int = index
        """The place of the event at fault among the match's events, from 0."""
        self.reason: str = reason
        """What is wrong with it."""

    def __str__(self) -> str:
        return f"event {self.index}: {self.reason}"


class RecordError(SpitError, ValueError):
    """Data or a saved match cannot be read. The message says where, and why."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason, line)
        self.reason: str = reason
        """What is wrong, beginning with a path such as `$.centre` where one value is at fault."""
        self.line: int | None = line
        """The line of a saved match that is at fault, from 1."""

    def __str__(self) -> str:
        return self.reason if self.line is None else f"line {self.line}: {self.reason}"


class LiveError(SpitError, ValueError):
    """A host or a client was asked for what it cannot do, such as to seat someone on a bot."""
