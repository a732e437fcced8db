"""Why a command is not accepted."""

from typing import final

import attrs

from spitcore._model.enums import NamedEnum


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
class Refusal:
    """The answer to a command that is not accepted."""

    code: RefusalCode
    """What is wrong, for a program."""
    message: str
    """What is wrong, for the player who gave the command and nobody else: it may name a card in
    that player's hand. The wording may change between releases."""

    def __str__(self) -> str:
        return self.message
