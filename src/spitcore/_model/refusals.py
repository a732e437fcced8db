"""Why a command is not accepted."""

from typing import final

import attrs

from spitcore._model.cards import Card, Colour, Rank
from spitcore._model.enums import NamedEnum
from spitcore._model.errors import SpitError
from spitcore._model.seats import Seat


@final
class RefusalCode(NamedEnum):
    """The kind of a refusal, for a program to act on. Later releases may add members."""

    MATCH_OVER = "match_over"
    """The match has ended."""
    WRONG_PHASE = "wrong_phase"
    """The command belongs to another phase."""
    NOT_YOUR_SEAT = "not_your_seat"
    """A view was asked about a command for a seat that is not its own."""
    ALREADY_CALLED = "already_called"
    """The seat has called for this flip, and is waiting for the other."""
    WRONG_CENTRE = "wrong_centre"
    """The call names a place that the seat may not flip onto."""
    NO_SUCH_CENTRE = "no_such_centre"
    """The centre place is neither 0 nor 1."""
    EMPTY_CENTRE = "empty_centre"
    """The play is to a place that holds no pile."""
    CARD_NOT_AVAILABLE = "card_not_available"
    """The card is not on top of one of the seat's piles."""
    DOES_NOT_FIT = "does_not_fit"
    """The card does not fit on that centre pile."""
    NO_SUCH_PILE = "no_such_pile"
    """The move is to a pile that the layout does not have."""
    CANNOT_MOVE_THERE = "cannot_move_there"
    """The pile does not take that card, or the rule set has no moves."""
    NOT_YOUR_CHOICE = "not_your_choice"
    """With `winner_chooses`, the slap is the other seat's."""
    TOO_LATE = "too_late"
    """From a host or a referee: the table moved on between the seat's look and its command."""
    TOO_MANY_COMMANDS = "too_many_commands"
    """From a host or a referee: the seat is flooding it."""
    CANNOT_NAME_CARD = "cannot_name_card"
    """The call names a card, and the seat is not one that flips from its row."""


@final
@attrs.frozen
class Facts:
    """What a refusal rests on, for a front end with words of its own. It has no hidden card.

    Examples:
        >>> rules = Rules.classic()
        >>> game = Game.from_table(parse_position("A: 9h | 5h; B: Kc; centre: 4c", rules), rules)
        >>> facts = game.check(Play(Seat.A, Card.parse("9h"), centre=0)).facts
        >>> facts.on, facts.ranks
        (Card.parse('4c'), (Rank.THREE, Rank.FIVE))
    """

    case: str
    """The code, and after a dot which of its cases this is, if it has several: `wrong_phase.slap`.
    With `refusal.` before it, it is the key of a template."""
    card: Card | None = attrs.field(default=None, kw_only=True)
    """The card that cannot be played or moved, if the seat can see it."""
    on: Card | None = attrs.field(default=None, kw_only=True)
    """The centre card that it was to go on."""
    ranks: tuple[Rank, ...] = attrs.field(default=(), kw_only=True)
    """The ranks that would fit there."""
    colour: Colour | None = attrs.field(default=None, kw_only=True)
    """The colour that would fit there, if only one would."""
    centre: int | None = attrs.field(default=None, kw_only=True)
    """The place that the play was for, or the one that a call must name."""
    last_pile: int | None = attrs.field(default=None, kw_only=True)
    """The number of the layout's last pile, for a move past it."""
    seat: Seat | None = attrs.field(default=None, kw_only=True)
    """The seat whose command or choice it is, where that is not the one that was refused."""


@final
@attrs.frozen
class Refusal:
    """The answer to a command that is not accepted."""

    code: RefusalCode
    """What is wrong, for a program."""
    message: str
    """What is wrong, for the player who gave the command and nobody else: it may name a card in
    that player's hand. The wording may change between releases."""
    facts: Facts | None = attrs.field(default=None, eq=False, repr=False)
    """The same as data. It is sent only to a client that asks for it. Equality ignores it."""

    def __str__(self) -> str:
        return self.message


class IllegalCommand(SpitError, ValueError):
    """A command was applied that the rules refuse."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal: Refusal = refusal
        """What `check` would have answered."""
