"""Looking for secrets in whatever is to be sent to a seat."""

import enum
import gc
import html
import io
import re
import types
from collections.abc import Iterable, Iterator

from spitcore._match.game import Game
from spitcore._model.cards import CARD_NAMES, Card
from spitcore._model.events import Called
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Table, cards_on
from spitcore.testing._checks import expect

# Code, and what every match shares. A `Rules` has tables of all 52 cards, and tells of none.
_HOLDS_NO_SECRET = (
    *(type, types.ModuleType, types.CodeType, types.FrameType, types.BuiltinFunctionType),
    *(enum.Enum, Rules),
)
# A hyphen counts as part of a word, so that a piece of a URL-safe token is not a card.
_CARD = re.compile(r"(?<![\w-])(?:[A2-9TJQK][cdhs](?![\w-])|(?:10|[A2-9TJQK])[♣♦♥♠])")


def check_hidden(sent: object, game: Game, seat: Seat | None, *, since: int | None = None) -> None:
    """Checks that what you send to a seat holds no hidden card, no seed and no `Game`.

    It looks inside any object or container, whatever that prints as. In text, bytes, JSON and HTML
    it finds cards as spitcore writes them: `Th` and `10♥`. It cannot see through another spelling
    or encoding, such as a pickle. A card that was named in a call of Japanese Speed lies face up,
    so that is found in an event or a table, and in their data, but not in text.

    Args:
        sent: Anything.
        game: The game when it is sent.
        seat: The receiver; `None` for a spectator.
        since: If it tells of events, the version before them. The cards that the seat saw in those
            events may be named, although a deal may have hidden them again.

    Examples:
        >>> game = Game.new(Rules.speed())
        >>> check_hidden(str(game.view(Seat.A)), game, Seat.A)
        >>> check_hidden(str(game), game, Seat.A)
        Traceback (most recent call last):
        AssertionError: A may not see ...
    """
    receiver, view = seat or "a spectator", game.view(seat)
    events = () if since is None else game.events_since(since)
    seen = [*_everything_in([event.seen_by(seat) for event in events]), *cards_on(view.table)]
    parts = [*_everything_in(sent)]
    expect(not any(type(p) is Game for p in parts), "a Game holds every secret: send a view")
    # A short seed could be any number, and is no secret anyway.
    if game.seed >= 2**32:
        is_seed = [str(game.seed) in p if isinstance(p, str) else _is(p, game.seed) for p in parts]
        expect(not any(is_seed), f"{receiver} may not see the seed")
    leaked = sorted(_cards_among(parts) - _cards_among(seen))
    expect(not leaked, f"{receiver} may not see {' '.join(leaked)}")
    is_hidden = game.table.named_card and not view.table.named_card
    if is_hidden and str(game.table.named_card) in map(_card_named_by, parts):
        expect(False, f"{receiver} may not see that {game.table.named_card} will be flipped")


def _everything_in(root: object) -> Iterator[object]:
    """The object, and all that can be reached from it."""
    met, waiting = {id(root): root}, [root]  # Each is kept, so that its id is not used again.
    while waiting:
        yield (value := waiting.pop())
        for part in _parts_of(value):
            if id(part) not in met and not isinstance(part, _HOLDS_NO_SECRET):
                met[id(part)] = part
                waiting.append(part)


def _parts_of(value: object) -> Iterable[object]:
    """What an object holds. The garbage collector knows that, but for these few kinds."""
    if isinstance(value, (Card, Game, *_HOLDS_NO_SECRET)) or type(value) in (str, int, float):
        return ()
    if isinstance(value, types.FunctionType):  # Its own state, and not its whole module.
        return value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)
    parts = [part for part in gc.get_referents(value) if part is not type(value)]
    if isinstance(value, bytes | bytearray | memoryview):
        parts.append(bytes(value).decode(errors="replace"))
    elif isinstance(value, io.StringIO | io.BytesIO):
        parts.append(value.getvalue())
    elif isinstance(value, dict):
        parts += value.keys()
    elif hasattr(type(value), "tolist"):  # An array, as of NumPy.
        parts.append(value.tolist())  # type: ignore[attr-defined]
    return parts or [repr(value)]


def _is(value: object, number: int) -> bool:
    return isinstance(value, int) and value == number


def _cards_among(values: Iterable[object]) -> set[str]:
    cards = set()
    for value in values:
        if isinstance(value, Card):
            cards.add(value)
        elif isinstance(value, str):
            cards.update(map(Card.parse, _CARD.findall(_unescaped(value))))
    return {CARD_NAMES[card] for card in cards}


def _unescaped(text: str) -> str:
    """With the escapes of JSON and HTML undone: one could hide a card, or join it to a word."""
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), text)
    return html.unescape(re.sub(r"\\[nrt]", " ", text))


def _card_named_by(value: object) -> str | None:
    match value:
        case Called(card=card) | Table(named_card=card):
            return str(card)
        case {"type": "called", "card": card} | {"named_card": card}:
            return str(card)
    return None
