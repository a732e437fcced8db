"""Guessing at the cards that a seat cannot see."""

from random import Random
from typing import cast

import attrs

from spitcore._engine.predicates import fitting, has_unknown_top, is_stuck
from spitcore._engine.shuffle import settle_seed
from spitcore._engine.soundness import card_defects
from spitcore._match.game import Game
from spitcore._match.view import View, require_view
from spitcore._model.cards import DECK, Card, Cards
from spitcore._model.errors import PositionError
from spitcore._model.table import Phase, Pile, SeenTable, Side, Table, cards_on


def sample_game(view: View, *, seed: int | None = None) -> Game:
    """A game that could be the one behind the view, for a bot to search in.

    The unseen cards are dealt at random, and the game's view has the same table. In Speed a hidden
    hand agrees with the phase: it holds no play when the table is blocked, and holds one when play
    is open and nobody else has any. Nothing that a player might remember is used.

    Raises:
        PositionError: No game has this view, as when it stands between the events of a command.

    Examples:
        >>> view = Game.new(Rules.speed()).view(Seat.A)
        >>> sample_game(view).view(Seat.A).table == view.table
        True
    """
    table, rules = require_view(view).table, view.rules
    if defects := tuple(card_defects(table)):
        raise PositionError(defects)
    chance = Random(settle_seed(seed))
    shown = set(cards_on(table))
    unseen = [card for card in DECK if card not in shown]
    in_hands = sum(pile.up.count(None) for side in table.sides for pile in side.piles)
    fits = fitting(table.centre, rules).keys()
    suitable = [card for card in unseen if view.phase is not Phase.SPIT or card not in fits]
    known = [side for side in table.sides if not has_unknown_top(side)]
    needs_a_play = view.phase is Phase.PLAY and all(
        is_stuck(side, table.centre, rules) for side in known
    )
    if len(suitable) < in_hands or (needs_a_play and (not in_hands or fits.isdisjoint(unseen))):
        raise PositionError(("no hidden cards could make this the phase",))
    hands = chance.sample(suitable, in_hands)
    while needs_a_play and fits.isdisjoint(hands):
        hands = chance.sample(suitable, in_hands)
    rest = [card for card in unseen if card not in hands]
    chance.shuffle(rest)
    return Game.from_table(_filled(table, hands, rest), rules, seed=chance.getrandbits(128))


def _filled(table: SeenTable, hands: list[Card], rest: list[Card]) -> Table:
    def fill(cards: tuple[Card | None, ...], pack: list[Card]) -> Cards:
        return tuple([card or pack.pop() for card in cards])

    a, b = (
        Side(
            tuple([Pile(fill(pile.down, rest), fill(pile.up, hands)) for pile in side.piles]),
            fill(side.spit, rest),
            fill(side.draw, rest),
        )
        for side in table.sides
    )
    return cast(Table, attrs.evolve(table, sides=(a, b)))
