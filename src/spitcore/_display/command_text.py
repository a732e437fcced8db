"""Commands from text."""

import re
import reprlib

from spitcore._model.arguments import require
from spitcore._model.cards import Card
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.errors import NotationError
from spitcore._model.seats import Seat, require_seat


def parse_command(text: str, seat: Seat) -> Command:
    """The seat's command that `str(command)` wrote, or that a player typed, in either case.

    The forms are `spit`, `spit 1`, `spit 9h`, `play 7h 0`, `move 7h 3`, `slap 0`, `resign` and
    `forfeit`.

    Raises:
        NotationError: The text is none of these.

    Examples:
        >>> parse_command("Play 10H 1", Seat.B)
        Play(seat=Seat.B, card=Card.parse('Th'), centre=1)
    """
    require(text, str, "text", 'a str, such as "play 7h 0"')
    require_seat(seat)
    match text.lower().split(maxsplit=3):
        case ["spit"]:
            return Spit(seat)
        case ["spit", card] if not card[-1].isdigit():
            return Spit(seat, card=Card.parse(card))
        case ["spit", place]:
            return Spit(seat, _number(place))
        case ["spit", place, card]:
            return Spit(seat, _number(place), Card.parse(card))
        case ["play", card, place]:
            return Play(seat, Card.parse(card), _number(place))
        case ["move", card, pile]:
            return Move(seat, Card.parse(card), _number(pile))
        case ["slap", place]:
            return Slap(seat, _number(place))
        case ["resign"]:
            return Resign(seat)
        case ["forfeit"]:
            return Resign(seat, forfeit=True)
        case _:
            raise NotationError(
                f"{reprlib.repr(text)} is not a command: write spit, spit PLACE, spit CARD, "
                "play CARD PLACE, move CARD PILE, slap PLACE or resign"
            )


def _number(word: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,100}", word):
        raise NotationError(f"{reprlib.repr(word)} is not the number of a place or pile, such as 0")
    return int(word)
