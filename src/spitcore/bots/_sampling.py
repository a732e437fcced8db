"""Builds a full game from a view by dealing the hidden cards at random."""

from random import Random

import attrs

from spitcore._engine.deal import whole_deck
from spitcore._engine.predicates import fitting, flips_from_row, has_unknown_top, is_stuck
from spitcore._engine.shuffle import Packs, resolve_seed
from spitcore._engine.validation import card_defects
from spitcore._match.game import Game, game_from_table
from spitcore._match.view import View, require_view
from spitcore._model.cards import ALL_CARDS, Card, Cards
from spitcore._model.errors import PositionError
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import (
    Phase,
    Pile,
    SeenPile,
    SeenTable,
    Table,
    build_side,
    cards_on,
    new_pile,
    with_cards,
)


def sample_game(view: View, *, seed: int | None = None) -> Game:
    """Returns a random game that is consistent with a view.

    Use this in a bot that searches ahead: commands can be applied to a `Game`, but not to a `View`.
    The technique is known as determinisation. The hidden cards are dealt at random, and the seat's
    view of the result has the same table as `view`.

    In the game Speed, hidden hands are consistent with the phase. They have no playable card when
    both seats are stuck, and at least one when the phase is `PLAY` and no visible card can be
    played. With `split_colours`, a seat's hidden cards are of its own colour for as long as the
    rules guarantee that. In Japanese Speed, if the other seat has secretly named a card to flip,
    one of its top cards is picked at random.

    Only the current view is used. Cards that a player could remember from earlier in the match are
    not taken into account.

    Args:
        view: The view of a seat or a spectator.
        seed: Makes the result repeatable. The default is a random seed.

    Raises:
        PositionError: No game is consistent with the view. This can happen if only some of a
            command's events have been applied to the view.

    Examples:
        >>> view = Game.new(Rules.speed()).view(Seat.A)
        >>> sample_game(view).view(Seat.A).table == view.table
        True
    """
    table, rules = require_view(view).table, view.rules
    if defects := tuple(card_defects(table, rules.deck)):
        raise PositionError(defects)
    rng = Random(resolve_seed(seed))
    shown = set(cards_on(table))
    unseen = [card for card in rules.deck if card not in shown]
    unseen.sort(key=lambda _: rng.random())  # This is three times as fast as `rng.shuffle`.
    # A custom position may not respect `split_colours`, so fall back to ignoring the colours.
    for packs in (_possible_packs(view), (ALL_CARDS, ALL_CARDS)):
        if (hands := _sample_hands(view, unseen, packs, rng)) is not None:
            held = {*hands[0], *hands[1]}
            rest = [card for card in unseen if card not in held] if held else unseen
            sampled = _sample_named_card(_fill_hidden_cards(table, hands, rest, packs), rules, rng)
            return game_from_table(sampled, rules, rng.getrandbits(128))
    raise PositionError(("no deal of the hidden cards is consistent with the phase",))


def _possible_packs(view: View) -> Packs:
    """Returns, for each seat, the cards that it could have been dealt in this round."""
    is_fresh_deal = view.table.round == 1 or not view.rules.traits.has_slap
    return (
        whole_deck(view.rules)
        if is_fresh_deal and view.rules.split_colours
        else (ALL_CARDS, ALL_CARDS)
    )


def _sample_hands(
    view: View, unseen: list[Card], packs: Packs, rng: Random
) -> list[list[Card]] | None:
    """Returns hidden hands that are consistent with the phase, or `None` if `packs` allows none."""
    if not any(map(has_unknown_top, view.table.sides)):
        return [[], []]
    table, fits = view.table, fitting(view.table.centre, view.rules).keys()
    candidates = [card for card in unseen if view.phase is not Phase.SPIT or card not in fits]
    sizes = [sum(pile.up.count(None) for pile in side.piles) for side in table.sides]
    needs_a_play = view.phase is Phase.PLAY and all(
        is_stuck(side, table.centre, view.rules) or has_unknown_top(side) for side in table.sides
    )
    possible = {card for seat in SEATS if sizes[seat] for card in packs[seat]} & set(candidates)
    if needs_a_play and fits.isdisjoint(possible):
        return None
    while True:
        a = [card for card in candidates if card in packs[0]][: sizes[0]]
        b = [card for card in candidates if card in packs[1] and card not in a][: sizes[1]]
        if [len(a), len(b)] != sizes:
            return None
        if not needs_a_play or not fits.isdisjoint(a + b):
            return [a, b]
        rng.shuffle(candidates)


def _fill_hidden_cards(
    table: SeenTable, hands: list[list[Card]], rest: list[Card], packs: Packs
) -> Table:
    def take(count: int, seat: Seat) -> Cards:
        """Removes and returns `count` cards from `rest`, preferring those in the seat's pack."""
        if packs[seat] is ALL_CARDS:
            taken, rest[:count] = rest[:count], []
        else:
            taken = sorted(rest, key=lambda card: card not in packs[seat])[:count]
            rest[:] = [card for card in rest if card not in taken]
        return tuple(taken)

    def fill(cards: tuple[Card | None, ...], seat: Seat) -> Cards:
        if not any(cards):
            return take(len(cards), seat)
        return tuple([card or take(1, seat)[0] for card in cards])

    def filled_pile(pile: SeenPile, seat: Seat) -> Pile:
        up = (hands[seat].pop(),) if pile.up == (None,) else pile.up
        return new_pile(fill(pile.down, seat) if pile.down else (), up)

    piles = [tuple([filled_pile(pile, seat) for pile in table.sides[seat].piles]) for seat in SEATS]
    draws = [fill(table.sides[seat].draw, seat) for seat in SEATS]
    # If the remaining cards cannot be split by colour, Speed's side piles have been reshuffled.
    if packs[0] is not ALL_CARDS and sum(card in packs[0] for card in rest) != len(
        table.sides[0].spit
    ):
        packs = ALL_CARDS, ALL_CARDS
    a, b = [build_side(piles[s], fill(table.sides[s].spit, s), draws[s]) for s in SEATS]
    return with_cards(table, (a, b), table.centre)


def _sample_named_card(table: Table, rules: Rules, rng: Random) -> Table:
    """Returns the table with a random `named_card`, if a seat has named one that the view hides."""
    for seat in SEATS:
        if table.called[seat] and flips_from_row(table, rules, seat) and not table.named_card:
            tops = [top for top in table.sides[seat].tops if top]
            return attrs.evolve(table, named_card=rng.choice(tops))
    return table
