"""The types that explain why a command was refused."""

from typing import final

import attrs

from spitcore._model.cards import Card, Colour, Rank
from spitcore._model.enums import NamedEnum
from spitcore._model.errors import SpitError
from spitcore._model.seats import Seat


@final
class RefusalCode(NamedEnum):
    """A machine-readable reason for refusing a command, as found in a refusal's `code`. Later
    releases may add members."""

    MATCH_OVER = "match_over"
    """The match has ended."""
    WRONG_PHASE = "wrong_phase"
    """The command is not allowed in the current phase."""
    NOT_YOUR_SEAT = "not_your_seat"
    """The command is for a seat other than the one that the view belongs to."""
    ALREADY_CALLED = "already_called"
    """The seat has already called "spit" for this flip, and is waiting for the opponent."""
    WRONG_CENTRE = "wrong_centre"
    """The `Spit` command names a centre place that the seat may not flip onto."""
    NO_SUCH_CENTRE = "no_such_centre"
    """The centre place is neither 0 nor 1."""
    EMPTY_CENTRE = "empty_centre"
    """The card was played to a centre place that has no cards."""
    CARD_NOT_AVAILABLE = "card_not_available"
    """The card is not on top of one of the seat's piles."""
    DOES_NOT_FIT = "does_not_fit"
    """The card does not fit on the top card of the chosen centre pile."""
    NO_SUCH_PILE = "no_such_pile"
    """The destination of the move is not the index of a pile in the layout."""
    CANNOT_MOVE_THERE = "cannot_move_there"
    """The card may not be moved onto the chosen pile, or the rule set does not allow moves."""
    NOT_YOUR_CHOICE = "not_your_choice"
    """The house rule `winner_chooses` is on, and only the opponent may slap."""
    TOO_LATE = "too_late"
    """The table changed after the player last saw it and before the command arrived. Only a host or
    a referee uses this code."""
    TOO_MANY_COMMANDS = "too_many_commands"
    """The seat has sent too many commands, or too many moves that gain nothing. Only a host or a
    referee uses this code."""
    CANNOT_NAME_CARD = "cannot_name_card"
    """The `Spit` command names a card, but the seat is not flipping from its row. A seat does that
    only in Japanese Speed, when it has no spit cards."""


@final
@attrs.frozen
class Facts:
    """The details of a refusal as data, for a front end that writes its own messages. They never
    include a hidden card.

    Read them from `Refusal.facts`.

    Examples:
        >>> rules = Rules.classic()
        >>> game = Game.from_table(parse_position("A: 9h | 5h; B: Kc; centre: 4c", rules), rules)
        >>> facts = game.check(Play(Seat.A, Card.parse("9h"), centre=0)).facts
        >>> facts.on, facts.ranks
        (Card.parse('4c'), (Rank.THREE, Rank.FIVE))
    """

    case: str
    """The refusal code, followed by a dot and a sub-case if the code has several, as in
    `wrong_phase.slap`. Add the prefix `refusal.` to get the key of the message template. See the
    [list of values](../reference/commands.md#values-of-factscase)."""
    card: Card | None = attrs.field(default=None, kw_only=True)
    """The card that could not be played or moved, if the seat can see it."""
    on: Card | None = attrs.field(default=None, kw_only=True)
    """The top card of the centre pile that the seat tried to play on."""
    ranks: tuple[Rank, ...] = attrs.field(default=(), kw_only=True)
    """The ranks that would fit on the centre pile."""
    colour: Colour | None = attrs.field(default=None, kw_only=True)
    """The colour that would fit on the centre pile, if only one colour would."""
    centre: int | None = attrs.field(default=None, kw_only=True)
    """For a play, the centre place that was played to. For a call of "spit", the place that the
    seat must flip onto."""
    last_pile: int | None = attrs.field(default=None, kw_only=True)
    """The highest valid pile index, for a move to a pile that does not exist."""
    seat: Seat | None = attrs.field(default=None, kw_only=True)
    """For `not_your_seat`, the seat that the command was for. For `not_your_choice`, the seat that
    may slap."""


@final
@attrs.frozen
class Refusal:
    """The reason why a command was not accepted.

    `Game.check` and `View.check` return a refusal, and `IllegalCommand` carries one.
    """

    code: RefusalCode
    """The reason as a stable code, for a program to act on."""
    message: str
    """The reason as a sentence. Show it only to the player who sent the command, because it may
    name a card in that player's hand. The wording may change between releases."""
    facts: Facts | None = attrs.field(default=None, eq=False, repr=False)
    """The details of the refusal as data. They are ignored when refusals are compared."""

    def __str__(self) -> str:
        return self.message


class IllegalCommand(SpitError, ValueError):
    """Raised by `Game.apply` for a command that the rules do not allow.

    `PacedBot.see`, `play_match` and `tournament` also raise it if a bot chooses such a command. To
    test a command without raising an exception, call `Game.check`.
    """

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal: Refusal = refusal
        """Why the command was refused. `Game.check` returns the same refusal."""
