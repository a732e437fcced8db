"""Laying out shuffled cards."""

import functools

from spitcore._engine.shuffle import Packs
from spitcore._model.cards import DECK, Cards, Colour
from spitcore._model.rules import Rules
from spitcore._model.table import Side, Table, cards_of, new_pile, new_side

_BY_COLOUR = tuple(
    tuple(card for card in DECK if card.colour is colour) for colour in (Colour.RED, Colour.BLACK)
)


def whole_deck(rules: Rules) -> Packs:
    """What is shuffled when all the cards are dealt: one pack, or A's and B's."""
    return _BY_COLOUR if rules.split_colours else (DECK,)


def packs_to_deal(table: Table, rules: Rules) -> Packs:
    """What is shuffled for the next round. After a slap each seat keeps its own cards."""
    return tuple(map(cards_of, table.sides)) if rules.traits.has_slap else whole_deck(rules)


def deal(packs: Packs, rules: Rules) -> tuple[Side, Side]:
    """Both sides, from a pack for each seat or from the whole deck, which is cut in half."""
    a, b = packs if len(packs) == 2 else (packs[0][:26], packs[0][26:])
    return _lay_out(a, rules), _lay_out(b, rules)


def _lay_out(pack: Cards, rules: Rules) -> Side:
    """The side whose `cards_of` is this pack, so that a replay can read the shuffle off a deal."""
    piles, tops = [], []
    start = 0
    for size in _pile_sizes(len(pack), rules.piles):
        cards = pack[start : start + size]
        piles.append(new_pile(cards[:-1], cards[-1:]))
        tops.append(cards[-1] if cards else None)
        start += size
    end = start + rules.draw_size
    return new_side(tuple(piles), pack[end:], pack[start:end], tuple(tops))


@functools.lru_cache(maxsize=256)
def _pile_sizes(count: int, full: tuple[int, ...]) -> tuple[int, ...]:
    """What dealing across the row gives each pile, until the layout is full or cards run out."""
    across = [pile for row in range(max(full)) for pile, size in enumerate(full) if row < size]
    dealt = across[:count]
    return tuple(map(dealt.count, range(len(full))))
