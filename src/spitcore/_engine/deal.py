"""Deals shuffled cards into the two seats' layouts, draw piles and spit cards."""

import functools

from spitcore._engine.shuffle import Packs
from spitcore._model.cards import Cards, Colour
from spitcore._model.rules import Rules
from spitcore._model.table import Side, Table, cards_of, new_pile, new_side


def whole_deck(rules: Rules) -> Packs:
    """Returns the packs to shuffle for a deal of every card: one, or one of each colour."""
    return _by_colour(rules.deck) if rules.split_colours else (rules.deck,)


@functools.cache
def _by_colour(deck: Cards) -> Packs:
    colours = Colour.RED, Colour.BLACK
    return tuple(tuple(card for card in deck if card.colour is colour) for colour in colours)


def packs_to_deal(table: Table, rules: Rules) -> Packs:
    """Returns the packs to shuffle for the next round.

    Under rules with a slap, each seat keeps its own cards. Otherwise the whole deck is dealt again.
    """
    return tuple(map(cards_of, table.sides)) if rules.traits.has_slap else whole_deck(rules)


def deal(packs: Packs, rules: Rules) -> tuple[Side, Side]:
    """Returns both sides, dealt from one pack for each seat or from a whole deck cut in half."""
    half = len(rules.deck) // 2
    a, b = packs if len(packs) == 2 else (packs[0][:half], packs[0][half:])
    return _lay_out(a, rules), _lay_out(b, rules)


def _lay_out(pack: Cards, rules: Rules) -> Side:
    """Deals one seat's pack so that `cards_of(side) == pack`.

    This lets a replay recover the shuffled order from a `Dealt` event.
    """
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
def _pile_sizes(card_count: int, full_sizes: tuple[int, ...]) -> tuple[int, ...]:
    """Returns the size of each pile after dealing up to `card_count` cards across the row."""
    deal_order = [
        pile for row in range(max(full_sizes)) for pile, size in enumerate(full_sizes) if row < size
    ]
    dealt = deal_order[:card_count]
    return tuple(map(dealt.count, range(len(full_sizes))))
