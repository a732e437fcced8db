"""Each refusal, with its facts. They tell only what the seat that is refused may know."""

import functools

from spitcore._engine.predicates import fitting_on
from spitcore._model.cards import DECK, NAMES, Card
from spitcore._model.hiding import hide_table
from spitcore._model.refusals import Facts, Refusal, RefusalCode
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Phase, SeenTable, cards_on
from spitcore._phrases.english import ENGLISH
from spitcore._phrases.phrasebook import Phrasebook

# A refusal's own message is in ASCII, and names things as a command does.
_AS_TYPED = {
    **{f"rank.{NAMES[card][0]}": NAMES[card][0] for card in DECK},
    **{f"suit.{suit}": suit for suit in "cdhs"},
    "the_card": "{card}",
    "centre.0": "centre 0",
    "centre.1": "centre 1",
    "refusal.not_your_seat": "That command is for seat {seat}, and you are seat {other}",
    "refusal.not_your_seat.watching": "That command is for seat {seat}, and you are watching",
    "refusal.no_such_centre": "There is no such centre place: the places are 0 and 1",
    "refusal.empty_centre": "{Centre} has no pile to play on",
    "refusal.card_not_available": "{card} is not on top of one of your piles",
    "refusal.card_not_available.hand": "{card} is not in your hand",
    "refusal.no_such_pile": "There is no such pile: yours are 0 to {last_pile}",
}
_MESSAGES = Phrasebook({**ENGLISH, **_AS_TYPED}, names=("A", "B"), reader=None)


@functools.lru_cache(maxsize=4096)
def refusal(facts: Facts, **in_message: object) -> Refusal:
    """The refusal of which these are the facts. Its code is the first part of their case."""
    code = RefusalCode(facts.case.partition(".")[0])
    return Refusal(code, _MESSAGES.refusal(facts, **in_message), facts)


OUT_OF_PHASE = {
    phase: refusal(Facts("match_over" if phase is Phase.OVER else f"wrong_phase.{phase}"))
    for phase in Phase
}
ALREADY_CALLED = refusal(Facts("already_called"))
CANNOT_NAME_CARD = refusal(Facts("cannot_name_card"))
NO_SUCH_CENTRE = refusal(Facts("no_such_centre"))


def not_available(card: Card, table: SeenTable, rules: Rules, seat: Seat) -> Refusal:
    """The same for every card that the seat cannot see, or a player could ask where one is."""
    is_seen = card in cards_on(hide_table(table, rules, seat))
    case = "card_not_available.hand" if rules.traits.has_hands else "card_not_available"
    return refusal(Facts(case, card=card if is_seen else None), card=card)


def does_not_fit(card: Card, on: Card, place: int, rules: Rules) -> Refusal:
    """Says what would fit, from the rank below upwards."""
    fitting = [each for each in fitting_on(on, rules) if each]
    ranks = sorted({each.rank for each in fitting}, key=lambda rank: (rank - on.rank + 1) % 13)
    colours = {each.colour for each in fitting}
    colour = colours.pop() if len(colours) == 1 else None
    case = f"does_not_fit.{colour}" if colour else "does_not_fit"
    return refusal(Facts(case, card=card, on=on, ranks=tuple(ranks), colour=colour, centre=place))


def cannot_move_there(card: Card, rules: Rules) -> Refusal:
    """Says where the card could go."""
    targets = [onto for onto, cards in rules._moving.items() if card in cards]
    case = "cannot_move_there" + ".space" * (None in targets) + ".rank" * any(targets)
    return refusal(Facts(case, card=card))
