"""The library's exceptions, except for `IllegalCommand`, which is in `refusals`."""


class SpitError(Exception):
    """The base class of all spitcore exceptions.

    An argument of the wrong type raises a plain `TypeError` instead.
    """


class RulesError(SpitError, ValueError):
    """Raised for an unknown rule set or house rule, or for an invalid house rule value.

    `Rules` and its class methods, such as `Rules.named` and `Rules.classic`, raise it.

    The attributes identify the setting and its limits, so that a form can mark the right field.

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
        """The name of the invalid house rule, or `"name"` if the rule set is unknown."""
        self.least: int | None = least
        """The minimum allowed, given the other settings, if a value is out of range. For `piles`,
        this is the minimum number of piles."""
        self.most: int | None = most
        """The maximum allowed, given the other settings, if a value is out of range. For `piles`,
        this is the maximum number of piles, or of cards if the sizes add up to too many."""
        self._case = "bounds"

    def _with_case(self, case: str) -> "RulesError":
        """Selects the template `rules.<case>` to describe this error, and returns `self`."""
        self._case = case
        return self


class NotationError(SpitError, ValueError):
    """Raised when text cannot be parsed as a card, command, arrangement of cards or template.

    `Card.parse`, `parse_command`, `parse_position` and `Words` raise it. The message points out the
    mistake.
    """


class OutOfRangeError(SpitError, ValueError):
    """Raised when a number, such as a seed, a version or a time, is outside the allowed range.

    For example, `Game.events_since` raises it for a negative version. Some functions also raise it
    for other unsupported values, such as a name that is too long for a `Record`.
    """


class NothingToUndo(SpitError, ValueError):
    """Raised by `Game.undo` when there is no command to undo."""


class PositionError(SpitError, ValueError):
    """Raised when a position (an arrangement of the cards) is invalid, for example because a card
    is missing or duplicated.

    `Game.from_table`, `bots.sample_game`, `testing.check_game` and `testing.check_step` raise it.
    `defects` lists the problems.
    """

    def __init__(self, defects: tuple[str, ...]) -> None:
        super().__init__(defects)
        self.defects: tuple[str, ...] = defects
        """Every problem found in the arrangement of the cards, as one sentence each."""

    def __str__(self) -> str:
        return "the position is invalid: " + "; ".join(self.defects)


class ReplayError(SpitError, ValueError):
    """Raised by `Game.replay` and `View.evolve` when an event cannot follow from earlier events."""

    def __init__(self, index: int, reason: str) -> None:
        super().__init__(index, reason)
        self.index: int = index
        """The index of the invalid event among the match's events, from 0."""
        self.reason: str = reason
        """Why the event is invalid."""

    def __str__(self) -> str:
        return f"event {self.index}: {self.reason}"


class RecordError(SpitError, ValueError):
    """Raised when serialised data or a saved match cannot be read or written.

    Functions in `spitcore.records`, such as `load` and `decode_command`, raise it. The message says
    where the problem is, and what it is.
    """

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason, line)
        self.reason: str = reason
        """The problem. If one value caused it, the text starts with a path such as `$.centre`."""
        self.line: int | None = line
        """The number of the invalid line in the text of a saved match, from 1, or `None` if none
        applies."""

    def __str__(self) -> str:
        return self.reason if self.line is None else f"line {self.line}: {self.reason}"


class LiveError(SpitError, ValueError):
    """Raised when a `Host` or `Client` is used incorrectly.

    One example is joining a player to a seat that a bot occupies.
    """
