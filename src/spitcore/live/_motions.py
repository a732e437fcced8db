"""Turns events and optimistic updates into the motions that a front end animates."""

from collections.abc import Iterable, Sequence
from typing import final

import attrs

from spitcore._model import events as e
from spitcore._model.cards import Card
from spitcore._model.places import Place
from spitcore._model.table import PLACES, Centre


@final
@attrs.frozen
class Motion:
    """One card on its way from one place to another, for a front end to animate.

    Read them from `News.motions`. A card that is turned up has the same `source` and `target`.
    """

    card: Card | None
    """The card, or `None` if it travels face down."""
    source: Place
    """The place that the card leaves."""
    target: Place
    """The place where the card lands."""


def motions_of(events: Iterable[e.SeenEvent], centre: Centre) -> list[Motion]:
    """Returns the motions of events that follow a table with this centre. A deal has none."""
    motions: list[Motion] = []
    for event in events:
        match event:
            case e.Flipped(seat, card, index, None):
                motions.append(Motion(card, Place.spit(seat), Place.centre(index)))
            case e.Flipped(seat, card, index, int(pile)) | e.Played(seat, card, pile, index):
                motions.append(Motion(card, Place.pile(seat, pile), Place.centre(index)))
            case e.Moved(seat, card, pile, to):
                motions.append(Motion(card, Place.pile(seat, pile), Place.pile(seat, to)))
            case e.Revealed(seat, card, pile) if card:  # A prediction does not know the card.
                motions.append(Motion(card, Place.pile(seat, pile), Place.pile(seat, pile)))
            case e.Refilled(seat, card, pile):
                motions.append(Motion(card, Place.spit(seat), Place.pile(seat, pile)))
            case e.Drawn(seat, drawn, pile):
                motions.append(Motion(drawn, Place.draw(seat), Place.pile(seat, pile)))
            case e.Collected(seat, index):
                motions += _take(index, Place.spit(seat), centre, motions)
            case e.PickedUp(seat):
                for index in PLACES:
                    motions += _take(index, Place.spit(seat), centre, motions)
            case e.Reshuffled(seat):
                motions += _take(int(seat), Place.spit(seat), centre, motions)
    return motions


def _take(index: int, target: Place, centre: Centre, earlier: list[Motion]) -> list[Motion]:
    source = Place.centre(index)
    size = len(centre[index]) + sum(each.target == source for each in earlier)
    return [Motion(None, source, target)] * size


def still_to_show(shown: Sequence[Motion], wanted: Sequence[Motion]) -> tuple[Motion, ...]:
    """Returns the motions that lead from the result of `shown` to the result of `wanted`.

    Both start from the same table. Each card goes back to where its two paths part, and then on.
    """
    remaining = list(wanted)
    undone: list[Motion] = []
    for old in shown:
        route = old.source, old.target
        if old.card:
            has_parted = any(each.card is old.card for each in undone)
            same_card = [each for each in remaining if each.card is old.card and not has_parted][:1]
        else:
            same_card = remaining  # A face-down card is known only by its route.
        new = next((each for each in same_card if (each.source, each.target) == route), None)
        if new is None:
            undone.insert(0, Motion(old.card, old.target, old.source))
        elif new.card is old.card:
            remaining.remove(new)
        else:  # It has arrived already, and only has to be turned up.
            remaining[remaining.index(new)] = Motion(new.card, new.target, new.target)
    return (*undone, *remaining)
