"""Generates random valid positions, many of them near the end of a round."""

from random import Random

from spitcore._model.cards import Card, Cards
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS
from spitcore._model.table import Pile, Side, Table


def random_position(rules: Rules, rng: Random) -> Table:
    """Returns a random table in the `PLAY` phase, which may be blocked.

    The table has two centre piles or, if the rules have a slap, sometimes only one.
    """
    pack = rng.sample(rules.deck, len(rules.deck))
    has_two_piles = not rules.traits.has_slap or rng.random() < 0.7
    lone_place = None if has_two_piles else rng.choice(SEATS)
    sides = []
    for seat in SEATS:
        max_spit = 5 if lone_place in (None, seat) else 0
        sides.append(_random_side(pack, rules, rng, min(max_spit, rng.choice((0, 1, 3, 5)))))
    cut = rng.randint(1, len(pack) - 1) if lone_place is None else len(pack) * (1 - lone_place)
    a, b = (rng.randrange(rules.traits.points_to_win or 1) for _ in SEATS)
    return Table((sides[0], sides[1]), (tuple(pack[:cut]), tuple(pack[cut:])), scores=(a, b))


def _random_side(pack: list[Card], rules: Rules, rng: Random, spit_size: int) -> Side:
    """Deals one side from `pack`. Takes under half the deck, so that the centre gets cards."""
    min_remaining = len(pack) - (len(rules.deck) // 2 - 1)
    draw = _take(pack, rng.choice((0, rng.randint(0, rules.draw_size))))
    full = bool(draw or (spit_size and rules.traits.refills_from_spit))
    count = len(rules.piles)
    used = range(count) if full else rng.sample(range(count), rng.randint(1, count))
    piles = [
        Pile(_take(pack, rng.randrange(size)), _take(pack, 1)) if index in used else Pile()
        for index, size in enumerate(rules.piles)
    ]
    spit = _take(pack, min(spit_size, len(pack) - min_remaining))
    for index in used if rules.stack_matches else ():
        pile = piles[index]
        matches = [card for card in pack if card.rank is pile.up[0].rank]
        if matches and len(pack) > min_remaining and rng.random() < 0.3:
            pack.remove(matches[0])
            piles[index] = Pile(pile.down, (*pile.up, matches[0]))
    return Side(tuple(piles), spit, draw)


def _take(pack: list[Card], count: int) -> Cards:
    return tuple(pack.pop() for _ in range(count))
