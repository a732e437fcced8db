"""Which template tells of each thing, and with what values."""

import re
from typing import TypeAlias

from spitcore._match.game import Game
from spitcore._match.summary import RoundSummary
from spitcore._match.view import View
from spitcore._model import events as e
from spitcore._model.errors import RulesError
from spitcore._model.house_rules import HOUSE_RULES
from spitcore._model.seats import SEATS
from spitcore._model.table import Outcome, RoundResult
from spitcore._phrases.phrasebook import Phrasebook

Context: TypeAlias = View | Game | None


def event(book: Phrasebook, told: e.SeenEvent, view: Context) -> str:
    """An event, by the template that has its name on the wire."""
    key = re.sub("(?<=.)(?=[A-Z])", "_", type(told).__name__).lower()
    seat, card, place = (getattr(told, name, None) for name in ("seat", "card", "centre"))
    values: dict[str, object] = {"card": book.the_card(card), "centre": book.centre(place)}
    match told:
        case e.RoundEnded():
            return result(book, told.result, view)
        case e.MatchEnded():
            return outcome(book, told.outcome)
        case e.MatchStarted():
            values["game"] = book.fill(f"game.{told.rules.name}")
        case e.Dealt():
            values["round"] = told.round
        case e.Reshuffled():
            values["cards"] = book.cards(len(told.cards))
        case e.Slapped() | e.Collected() if view and view.table.last_round:
            values["centre"] = _by_size(book, told.centre, view.table.last_round)
        case e.Called() if card or place is not None:
            key += ".card" if card else ".centre"
        case e.Drawn(card=None):
            key += ".hidden"
        case e.Resigned(forfeit=True):
            key += ".forfeit"
    return book.fill(key, seat, **values)


def result(book: Phrasebook, told: RoundResult, view: Context) -> str:
    """How a round ended. A point that only counts the round goes without saying."""
    points = told.points[told.winner] if told.winner else 0
    has_scored = points and not (view and view.rules.traits.counts_rounds)
    key = "round.scored" if has_scored else f"round.{told.reason}"
    return book.fill(key, told.winner, round=told.round, count=points)


def summary(book: Phrasebook, told: RoundSummary, view: Context) -> str:
    """How a round ended, and then either who had what left to play or who took what."""
    parts = [result(book, told.result, view)]
    if slapper := told.slapped_by:
        # The slapper takes nothing if it slapped an empty place.
        sizes = told.result.centre_sizes
        place = told.taken_by.index(slapper) if slapper in told.taken_by else sizes.index(0)
        parts.append(book.fill("slapped", slapper, centre=_by_size(book, place, told.result)))
    for seat in SEATS:
        if taken := told.taken[seat]:
            held = told.result.cards_left[seat] + taken
            parts.append(book.fill("summary.taken", seat, cards=book.cards(taken), count=held))
        elif not any(told.taken) and told.unplayed[seat]:
            parts.append(book.fill("summary.unplayed", seat, cards=book.cards(told.unplayed[seat])))
    return book.join("sentences", parts)


def outcome(book: Phrasebook, told: Outcome) -> str:
    """How the match ended."""
    return book.fill(f"outcome.{told.reason}", told.winner)


def rules_error(book: Phrasebook, error: RulesError) -> str:
    """What is wrong with a setting, named as a menu names it."""
    if (rule := HOUSE_RULES.get(error.setting or "")) is None:
        return str(error)
    setting, needs = (name and book.fill(f"setting.{name}") for name in (rule.name, rule.needs))
    key = f"rules.{error._case}"
    return book.fill(key, setting=setting, needs=needs, least=error.least, most=error.most)


def _by_size(book: Phrasebook, place: int, ended: RoundResult) -> str | None:
    size, other = ended.centre_sizes[place], ended.centre_sizes[1 - place]
    if size == other:
        return book.centre(place)
    if not (size and other):
        return book.fill("centre.only" if size else "centre.empty")
    return book.fill("centre.smaller" if size < other else "centre.larger")
