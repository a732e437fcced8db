"""Slow, plain restatements of the laws, which share no code with the engine."""

import attrs

from spitcore import Move, Pile, Play, Seat, Side, Slap, Spit


def fits(card, on, rules):
    ranks = {card.rank, on.rank}
    near = max(ranks) - min(ranks) == 1 or (rules.ace_wraps and ranks == {1, 13})
    near = near or (rules.equal_ranks and len(ranks) == 1 and card is not on)
    near = near or (rules.jokers and "X" in str(card) + str(on) and card is not on)
    same_colour = (card.suit in "cs") == (on.suit in "cs")
    return near and not (rules.alternate_colours and same_colour)


def may_move(card, onto, rules):
    return onto is None or (rules.stack_matches and onto.rank == card.rank)


def pair_to_slap(game):
    ranks = [str(pile[-1])[0] for pile in game.table.centre if pile]
    return game.rules.name == "stress" and len(ranks) == 2 and ranks[0] == ranks[1]


def stuck_by_search(game, seat):
    """Tries every series of the seat's own moves, looking for a play or a new card."""
    if pair_to_slap(game):
        return False
    rules, side = game.rules, game.table.sides[seat]
    showing = [pile[-1] for pile in game.table.centre if pile]
    refills = rules.name in ("four_card_row", "japanese_speed", "stress") and bool(side.spit)
    start = _unordered((bool(pile.down) or refills, pile.up) for pile in side.piles)
    seen, todo = {start}, [start]
    while todo:
        piles = todo.pop()
        if any(covers and not up for covers, up in piles):
            return False
        if any(fits(up[-1], on, rules) for _, up in piles if up for on in showing):
            return False
        if rules.name != "speed":
            fresh = set(_moves(piles, rules)) - seen
            seen |= fresh
            todo += fresh
    return True


def _unordered(piles):
    return tuple(sorted(piles, key=lambda pile: (pile[0], *map(id, pile[1]))))


def _moves(piles, rules):
    for i, (covers, up) in enumerate(piles):
        for j, (other_covers, other) in enumerate(piles):
            if up and i != j and may_move(up[-1], other[-1] if other else None, rules):
                moved = list(piles)
                moved[i], moved[j] = (covers, up[:-1]), (other_covers, other + up[-1:])
                yield _unordered(moved)


def hidden_cards(game, viewer):
    hidden = []
    for seat, side in zip(Seat, game.table.sides, strict=True):
        hidden += side.spit + side.draw
        for pile in side.piles:
            hidden += pile.down
            if game.rules.name == "speed" and not game.rules.open_hands and seat is not viewer:
                hidden += pile.up
    return hidden


def whole_deck(rules):
    ordinary = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"]
    return sorted(ordinary + ["Xh", "Xs"] * rules.jokers)


def every_card_on(table):
    cards = [*table.centre[0], *table.centre[1]]
    for side in table.sides:
        cards += sum((pile.down + pile.up for pile in side.piles), side.spit + side.draw)
    return sorted(map(str, cards))


def colours_of(sides):
    held = [sum((p.down + p.up for p in side.piles), side.spit + side.draw) for side in sides]
    return [{"black" if card.suit in "cs" else "red" for card in cards} for cards in held]


def with_cards_swapped(table, one, other):
    def swap(cards):
        return tuple({one: other, other: one}.get(card, card) for card in cards)

    sides = tuple(
        Side(tuple(Pile(swap(p.down), swap(p.up)) for p in s.piles), swap(s.spit), swap(s.draw))
        for s in table.sides
    )
    return attrs.evolve(table, sides=sides)


def _other_place(place):
    return None if place is None else 1 - place


def mirrored_table(table):
    last, outcome = table.last_round, table.outcome
    return attrs.evolve(
        table,
        sides=table.sides[::-1],
        centre=table.centre[::-1],
        scores=table.scores[::-1],
        called=table.called[::-1],
        chosen_centre=_other_place(table.chosen_centre),
        outcome=outcome and attrs.evolve(outcome, winner=outcome.winner.other),
        last_round=last
        and attrs.evolve(
            last,
            winner=last.winner and last.winner.other,
            centre_sizes=last.centre_sizes[::-1],
            cards_left=last.cards_left[::-1],
            points=last.points[::-1],
        ),
    )


def mirrored_command(command):
    if isinstance(command, Spit | Play | Slap):
        return attrs.evolve(command, seat=command.seat.other, centre=_other_place(command.centre))
    assert isinstance(command, Move)
    return attrs.evolve(command, seat=command.seat.other)


def shuffles_aside(table):
    """The table with each side reduced to its shape."""
    shapes = tuple(
        ([(len(p.down), len(p.up)) for p in side.piles], len(side.spit), len(side.draw))
        for side in table.sides
    )
    return attrs.evolve(table, sides=shapes)
