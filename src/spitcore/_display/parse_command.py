"""Commands from text."""

import re
import reprlib

from spitcore._model.arguments import require
from spitcore._model.cards import Card
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.errors import NotationError
from spitcore._model.seats import Seat, require_seat
from spitcore._model.spelling import FILLER_WORDS, normalised_words

LONGEST_COMMAND = 1000

_PLACES = {"left": 0, "right": 1}
_VERBS = ("spit", "play", "move", "slap", "resign", "forfeit", "call", "choose", "flip")
_FILLERS = FILLER_WORDS | {"call", "choose", "flip"}


def parse_command(text: str, seat: Seat) -> Command:
    """The seat's command that `str(command)` wrote, or that a player typed.

    The forms are `spit`, `spit 1`, `spit 9h`, `play 7h 0`, `move 7h 3`, `slap 0`, `resign` and
    `forfeit`. A place may be `left` or `right`. Letter case, closing punctuation and the small
    words of the commentary make no difference.

    Raises:
        NotationError: The text is none of these, or is over 1,000 characters.

    Examples:
        >>> parse_command("Play the 10H on center 1!", Seat.B)
        Play(seat=Seat.B, card=Card.parse('Th'), centre=1)
    """
    require(text, str, "text", 'a str, such as "play 7h 0"')
    match _words_that_matter(text, require_seat(seat)):
        case ["spit"]:
            return Spit(seat)
        case ["spit", card] if not card[-1].isdigit() and card not in _PLACES:
            return Spit(seat, card=Card.parse(card))
        case ["spit", place]:
            return Spit(seat, _place(place))
        case ["spit", place, card]:
            return Spit(seat, _place(place), Card.parse(card))
        case ["play", card, place]:
            return Play(seat, Card.parse(card), _place(place))
        case ["move", card, pile] | ["move", card, "from", _, pile]:
            return Move(seat, Card.parse(card), _number(pile))
        case ["slap", place]:
            return Slap(seat, _place(place))
        case ["resign"]:
            return Resign(seat)
        case ["forfeit"]:
            return Resign(seat, forfeit=True)
        case _:
            raise NotationError(
                f"{reprlib.repr(text)} is not a command: write spit, spit PLACE, spit CARD, "
                "play CARD PLACE, move CARD PILE, slap PLACE or resign"
            )


def _words_that_matter(text: str, seat: Seat) -> list[str]:
    if len(text := " ".join(text.split(maxsplit=LONGEST_COMMAND))) > LONGEST_COMMAND:
        raise NotationError(f"a command has at most {LONGEST_COMMAND:,} characters")
    words = [
        word[:-1] if word[:-1] in _VERBS and word[-1] == "s" else word
        for word in normalised_words(text)
    ]
    if words and words[0] in ("i", "you", seat.name.lower()):
        del words[0]
    return [word for word in words if word not in _FILLERS]


def _place(word: str) -> int:
    return _PLACES[word] if word in _PLACES else _number(word)


def _number(word: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,100}", word):
        raise NotationError(f"{reprlib.repr(word)} is not the number of a place or pile, such as 0")
    return int(word)
