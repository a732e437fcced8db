"""Detects hidden information in data that is about to be sent to a player or spectator."""

import enum
import gc
import html
import io
import re
import types
from collections.abc import Iterable, Iterator

from spitcore._match.game import Game
from spitcore._model.cards import CARD_NAMES, JOKERS, Card
from spitcore._model.events import Called
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Table, cards_on
from spitcore.testing._checks import expect

# The search skips code and values that all matches share. A `Rules` has lookup tables that contain
# every card, but reveals nothing about a match.
_SKIPPED_TYPES = (
    *(type, types.ModuleType, types.CodeType, types.FrameType, types.BuiltinFunctionType),
    *(enum.Enum, Rules),
)
# A hyphen counts as a word character, so that part of a URL-safe token is not mistaken for a card.
_CARD_PATTERN = re.compile(r"(?<![\w-])(?:[A2-9TJQK][cdhs](?![\w-])|(?:10|[A2-9TJQK])[♣♦♥♠])")
_JOKER_PATTERNS = {
    joker: re.compile(rf"(?<![\w-])(?:{joker}(?![\w-])|{joker.face}|(?i:{joker.colour} joker))")
    for joker in JOKERS
}


def check_hidden(sent: object, game: Game, seat: Seat | None, *, since: int | None = None) -> None:
    """Checks that data for a player or spectator contains no hidden card, no seed and no `Game`.

    Use it in tests on every message or page that your server sends. It searches objects and
    containers recursively, regardless of their `repr`. In text, bytes, JSON and HTML, it finds
    cards in the formats that spitcore writes, such as `Th`, `10♥` and `red joker`.

    It cannot find cards in other formats or encodings, such as a pickle, and it ignores seeds below
    `2**32`. In Japanese Speed, a seat may choose a card to flip when it calls "spit". That card is
    face up, and only the choice is secret. A leak of that choice is found in an event, a table or
    their encoded dicts, but not in text.

    Args:
        sent: The data to check, of any type.
        game: The game at the time of sending.
        seat: The recipient's seat, or `None` for a spectator.
        since: If the data describes events, the game's version before those events. Cards that the
            recipient saw in those events are then allowed, even if a deal has hidden them again.

    Raises:
        AssertionError: The data reveals something that the recipient may not see.

    Examples:
        >>> game = Game.new(Rules.speed())
        >>> check_hidden(str(game.view(Seat.A)), game, Seat.A)
        >>> check_hidden(str(game), game, Seat.A)
        Traceback (most recent call last):
        AssertionError: A may not see ...
    """
    receiver, view = seat or "a spectator", game.view(seat)
    events = () if since is None else game.events_since(since)
    seen = [*_walk([event.seen_by(seat) for event in events]), *cards_on(view.table)]
    parts = [*_walk(sent)]
    expect(
        not any(type(p) is Game for p in parts), "a Game contains every hidden card: send a view"
    )
    # A small seed could match an unrelated number, and is easy to guess anyway.
    if game.seed >= 2**32:
        is_seed = [
            str(game.seed) in p if isinstance(p, str) else _equals_int(p, game.seed) for p in parts
        ]
        expect(not any(is_seed), f"{receiver} may not see the seed")
    # Without jokers in play, text such as `Xs` is not a card.
    leaked = sorted((_find_cards(parts) - _find_cards(seen)) & {*map(str, game.rules.deck)})
    expect(not leaked, f"{receiver} may not see {' '.join(leaked)}")
    is_hidden = game.table.named_card and not view.table.named_card
    if is_hidden and str(game.table.named_card) in map(_card_named_by, parts):
        expect(False, f"{receiver} may not see that {game.table.named_card} will be flipped")


def _walk(root: object) -> Iterator[object]:
    """Yields `root` and every object that is reachable from it."""
    # Keep a reference to each visited object, so that its id cannot be reused.
    visited, pending = {id(root): root}, [root]
    while pending:
        yield (value := pending.pop())
        for part in _children(value):
            if id(part) not in visited and not isinstance(part, _SKIPPED_TYPES):
                visited[id(part)] = part
                pending.append(part)


def _children(value: object) -> Iterable[object]:
    """Returns the objects that a value contains: `gc.get_referents`, plus some special cases."""
    if isinstance(value, (Card, Game, *_SKIPPED_TYPES)) or type(value) in (str, int, float):
        return ()
    if isinstance(value, types.FunctionType):  # Skip its globals, which are a whole module.
        return value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)
    parts = [part for part in gc.get_referents(value) if part is not type(value)]
    if isinstance(value, bytes | bytearray | memoryview):
        parts.append(bytes(value).decode(errors="replace"))
    elif isinstance(value, io.StringIO | io.BytesIO):
        parts.append(value.getvalue())
    elif isinstance(value, dict):
        parts += value.keys()
    elif hasattr(type(value), "tolist"):  # This covers arrays, such as NumPy's.
        parts.append(value.tolist())  # type: ignore[attr-defined]
    return parts or [repr(value)]


def _equals_int(value: object, number: int) -> bool:
    return isinstance(value, int) and value == number


def _find_cards(values: Iterable[object]) -> set[str]:
    cards = set()
    for value in values:
        if isinstance(value, Card):
            cards.add(value)
        elif isinstance(value, str):
            cards.update(map(Card.parse, _CARD_PATTERN.findall(text := _unescape(value))))
            cards.update(joker for joker, found in _JOKER_PATTERNS.items() if found.search(text))
    return {CARD_NAMES[card] for card in cards}


def _unescape(text: str) -> str:
    """Undoes JSON and HTML escapes, which could disguise a card or join it to a word."""
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), text)
    return html.unescape(re.sub(r"\\[nrt]", " ", text))


def _card_named_by(value: object) -> str | None:
    match value:
        case Called(card=card) | Table(named_card=card):
            return str(card)
        case {"type": "called", "card": card} | {"named_card": card}:
            return str(card)
    return None
