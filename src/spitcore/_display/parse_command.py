"""Parses a command that a player typed."""

import re
import reprlib

from spitcore._model.arguments import require
from spitcore._model.cards import Card
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.errors import NotationError
from spitcore._model.seats import Seat, require_seat
from spitcore._model.spelling import FILLER_WORDS, normalised_words

MAX_COMMAND_LENGTH = 1000

_PLACES = {"left": 0, "right": 1}
_VERBS = ("spit", "play", "move", "slap", "resign", "forfeit", "call", "choose", "flip")
_FILLERS = FILLER_WORDS | {"call", "choose", "flip"}


def parse_command(text: str, seat: Seat) -> Command:
    """Parses a command that a player typed, or that `str(command)` produced.

    The forms are `spit`, `spit 1`, `spit 9h`, `play 7h 0`, `move 7h 3`, `slap 0`, `resign` and
    `forfeit`. A centre place may also be written as `left` (0) or `right` (1), and pile 0 as `#1`,
    as in a label from `Words`. Letter case, closing punctuation and filler words such as "the" and
    "on" are ignored.

    This does not check that the command is legal. Use `Game.check` or `View.check` for that.

    Args:
        text: The text to parse.
        seat: The seat that gives the command.

    Raises:
        NotationError: The text is not a command, or is longer than 1,000 characters.

    Examples:
        >>> parse_command("Play the 10H on center 1!", Seat.B)
        Play(seat=Seat.B, card=Card.parse('Th'), centre=1)
    """
    require(text, str, "text", 'a str, such as "play 7h 0"')
    match _significant_words(text, require_seat(seat)):
        case ["spit"]:
            return Spit(seat)
        case ["spit", card] if not card[-1].isdigit() and card not in _PLACES:
            return Spit(seat, card=Card.parse(card))
        case ["spit", place]:
            return Spit(seat, _parse_place(place))
        case ["spit", place, card]:
            return Spit(seat, _parse_place(place), Card.parse(card))
        case ["play", card, place]:
            return Play(seat, Card.parse(card), _parse_place(place))
        case ["move", card, pile] | ["move", card, "from", _, pile]:
            from_one = pile.startswith("#")
            return Move(seat, Card.parse(card), _parse_number(pile.removeprefix("#")) - from_one)
        case ["slap", place]:
            return Slap(seat, _parse_place(place))
        case ["resign"]:
            return Resign(seat)
        case ["forfeit"]:
            return Resign(seat, forfeit=True)
        case _:
            raise NotationError(
                f"{reprlib.repr(text)} is not a command: write spit, spit PLACE, spit CARD, "
                "play CARD PLACE, move CARD PILE, slap PLACE or resign"
            )


def _significant_words(text: str, seat: Seat) -> list[str]:
    if len(text := " ".join(text.split(maxsplit=MAX_COMMAND_LENGTH))) > MAX_COMMAND_LENGTH:
        raise NotationError(f"a command must be at most {MAX_COMMAND_LENGTH:,} characters long")
    words = [
        word[:-1] if word[:-1] in _VERBS and word[-1] == "s" else word
        for word in normalised_words(text)
    ]
    if words and words[0] in ("i", "you", seat.name.lower()):
        del words[0]
    return [word for word in words if word not in _FILLERS]


def _parse_place(word: str) -> int:
    return _PLACES[word] if word in _PLACES else _parse_number(word)


def _parse_number(word: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,100}", word):
        raise NotationError(f"{reprlib.repr(word)} is not the number of a place or pile, such as 0")
    return int(word)
