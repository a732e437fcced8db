"""The words of each refusal. They name only what the seat that is refused may know."""

from spitcore._engine.predicates import fitting_on
from spitcore._model.cards import Card, Rank
from spitcore._model.refusals import Refusal, RefusalCode
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Phase

OUT_OF_PHASE = {
    Phase.SPIT: Refusal(
        RefusalCode.WRONG_PHASE, "Wait for the flip, which follows both players' calls"
    ),
    Phase.PLAY: Refusal(RefusalCode.WRONG_PHASE, "Play is open: a player can still act"),
    Phase.SLAP: Refusal(RefusalCode.WRONG_PHASE, "The round is over: a pile must be slapped"),
    Phase.OVER: Refusal(RefusalCode.MATCH_OVER, "The match is over"),
}
ALREADY_CALLED = Refusal(RefusalCode.ALREADY_CALLED, "You have already called")
CANNOT_NAME_CARD = Refusal(
    RefusalCode.CANNOT_NAME_CARD, "You have no card to choose for this flip: just call spit"
)
NO_SUCH_CENTRE = Refusal(
    RefusalCode.NO_SUCH_CENTRE, "There is no such centre place: the places are 0 and 1"
)


def wrong_centre(place: int) -> Refusal:
    """For a call that names another place than this one."""
    return Refusal(RefusalCode.WRONG_CENTRE, f"Your place in this round is centre {place}")


def empty_centre(place: int) -> Refusal:
    """For a play to a place with no pile."""
    return Refusal(RefusalCode.EMPTY_CENTRE, f"Centre {place} has no pile to play on")


def not_available(card: Card, rules: Rules) -> Refusal:
    """The same words wherever the card really is, or a player could ask after hidden cards."""
    where = "in your hand" if rules.traits.has_hands else "on top of one of your piles"
    return Refusal(RefusalCode.CARD_NOT_AVAILABLE, f"{card} is not {where}")


def does_not_fit(card: Card, on: Card, rules: Rules) -> Refusal:
    """Says what would fit, from the rank below upwards: "a red queen or a red ace"."""
    fitting = filter(None, fitting_on(on, rules))
    in_order = sorted(fitting, key=lambda each: (each.rank - on.rank + 1) % 13)
    *others, last = dict.fromkeys(_kind_of(each, rules) for each in in_order)
    wanted = f"{', '.join(others)} or {last}" if others else last
    return Refusal(RefusalCode.DOES_NOT_FIT, f"{card} does not fit on {on}: it takes {wanted}")


def no_such_pile(count: int) -> Refusal:
    """For a move past the end of a layout of so many piles."""
    return Refusal(RefusalCode.NO_SUCH_PILE, f"There is no such pile: yours are 0 to {count - 1}")


def cannot_move_there(card: Card, rules: Rules) -> Refusal:
    """Says where the card could go."""
    targets = [onto for onto, cards in rules._moving.items() if card in cards]
    places = [
        *(["into a space"] if None in targets else []),
        *(["onto another card of its rank"] if any(targets) else []),
    ]
    message = f"{card} can only move {' or '.join(places)}"
    if not places:
        message = f"{card} cannot be moved, only played"
    return Refusal(RefusalCode.CANNOT_MOVE_THERE, message)


def not_your_choice(chooser: Seat) -> Refusal:
    """For a slap that is the other seat's."""
    message = f"{chooser} has fewer layout cards left, and so chooses a pile"
    return Refusal(RefusalCode.NOT_YOUR_CHOICE, message)


def _kind_of(card: Card, rules: Rules) -> str:
    rank = str(card.rank.value) if Rank.TWO <= card.rank <= Rank.TEN else card.rank.name.lower()
    name = f"{card.colour} {rank}" if rules.alternate_colours else rank
    return f"an {name}" if name in ("8", "ace") else f"a {name}"
