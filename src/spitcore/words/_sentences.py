"""Chooses and fills in the template for each command, event, result and error."""

import re
from typing import TypeAlias

from spitcore._engine import predicates
from spitcore._match.game import Game
from spitcore._match.messages import Rejection
from spitcore._match.status import Status
from spitcore._match.summary import RoundSummary
from spitcore._match.view import View
from spitcore._model import events as e
from spitcore._model.cards import Card
from spitcore._model.commands import Command, Resign, Spit
from spitcore._model.errors import RulesError
from spitcore._model.hiding import hide_table
from spitcore._model.house_rules import HOUSE_RULES
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import Outcome, Phase, RoundReason, RoundResult
from spitcore._phrases.phrasebook import Phrasebook

Context: TypeAlias = View | Game | None


def command(book: Phrasebook, given: Command) -> str:
    """Returns a short label for a command. The template key has the command's JSON `type`."""
    key = f"command.{type(given).__name__.lower()}"
    card, centre, to = (getattr(given, name, None) for name in ("card", "centre", "to"))
    match given:
        case Spit() if card or centre is not None:
            key += ".card" if card else ".centre"
        case Resign(forfeit=True):
            key += ".forfeit"
    # A command may name a place that does not exist. It is then shown as a number.
    place = book.fill(f"place.{centre}") if centre in (0, 1) else centre
    to = None if to is None else to + 1
    return book.fill(key, given.seat, card=card and book.card(card), place=place, to=to)


def status(book: Phrasebook, current: Status, view: Context) -> str:
    """Returns what to tell a player who has a status. The view makes some sentences exact."""
    key, card = f"status.{current}", None
    if view:
        smaller, larger = sorted(map(len, view.table.centre))
        match current:
            case Status.OVER if view.outcome:
                return outcome(book, view.outcome)
            case Status.CALL if larger:
                key += ".blocked"
            case Status.CALLED if card := _own_named_card(book, view):
                key += ".card"
            case Status.SLAP if view.phase is Phase.SLAP and smaller < larger:
                key += ".smaller" if smaller else ".empty"
    return book.fill(key, card=book.the_card(card))


def _own_named_card(book: Phrasebook, view: View | Game) -> Card | None:
    return hide_table(view.table, view.rules, book.reader).named_card


def endgame(book: Phrasebook, view: View | Game) -> str | None:
    """Returns who is in the endgame and what the round is worth, until the round has ended."""
    seat = next(filter(view.in_endgame, SEATS), None)
    if seat is None or view.phase not in (Phase.SPIT, Phase.PLAY):
        return None
    is_decisive = predicates.is_match_point(view.table, view.rules, seat.other)
    stakes = book.fill("endgame.decisive" if is_decisive else "endgame.stakes", seat)
    return book.join("sentences", [book.fill("endgame", seat), stakes])


def event(book: Phrasebook, seen: e.SeenEvent, view: Context) -> str:
    """Returns a sentence that describes an event. The template key is the event's JSON `type`."""
    key = re.sub("(?<=.)(?=[A-Z])", "_", type(seen).__name__).lower()
    seat, card, place = (getattr(seen, name, None) for name in ("seat", "card", "centre"))
    values: dict[str, object] = {"card": book.the_card(card), "centre": book.centre(place)}
    match seen:
        case e.RoundEnded():
            return result(book, seen.result, view)
        case e.MatchEnded():
            return outcome(book, seen.outcome)
        case e.MatchStarted():
            values["game"] = book.fill(f"game.{seen.rules.name}")
        case e.Dealt():
            values["round"] = seen.round
        case e.Reshuffled():
            values["cards"] = book.cards(len(seen.cards))
        case e.Slapped(pair=True):
            key += ".pair"
        case e.Slapped() | e.Collected() if view and view.table.last_round:
            values["centre"] = _describe_pile(book, seen.centre, view.table.last_round)
        case e.Called() if card or place is not None:
            key += ".card" if card else ".centre"
        case e.Drawn(card=None):
            key += ".hidden"
        case e.Resigned(forfeit=True):
            key += ".forfeit"
    return book.fill(key, seat, **values)


def result(book: Phrasebook, round_result: RoundResult, view: Context) -> str:
    """Returns a sentence on how a round ended. Omits the points if they only count rounds won."""
    points = round_result.points[round_result.winner] if round_result.winner else 0
    has_scored = points and not (view and view.rules.traits.counts_rounds)
    key = "round.scored" if has_scored else f"round.{round_result.reason}"
    if round_result.reason is RoundReason.VOID:
        key += ".no_fit" if any(round_result.cards_left) else ".last_flip"
    return book.fill(key, round_result.winner, round=round_result.round, count=points)


def summary(book: Phrasebook, round_summary: RoundSummary, view: Context) -> str:
    """Returns a round's result, followed by the cards that each seat took or had left to play."""
    parts = [result(book, round_summary.result, view)]
    if slapper := round_summary.slapped_by:
        # The slapper takes nothing if it slapped an empty place.
        taken_by = round_summary.taken_by
        place = taken_by.index(slapper if slapper in taken_by else None)
        parts.append(
            book.fill("slapped", slapper, centre=_describe_pile(book, place, round_summary.result))
        )
    elif any(round_summary.taken):
        parts.append(book.fill("summary.no_slap"))
    for seat in SEATS:
        if taken := round_summary.taken[seat]:
            held = round_summary.result.cards_left[seat] + taken
            parts.append(book.fill("summary.taken", seat, cards=book.cards(taken), count=held))
        elif not any(round_summary.taken) and round_summary.unplayed[seat]:
            parts.append(_unplayed(book, round_summary, seat, view))
    return book.join("sentences", parts)


def _unplayed(book: Phrasebook, round_summary: RoundSummary, seat: Seat, view: Context) -> str:
    """Returns a sentence on the cards that a seat had left. Those that scored are counted apart."""
    left, scored = round_summary.unplayed[seat], round_summary.result.points[seat.other]
    scores_cards = view and not view.rules.traits.counts_rounds
    if scores_cards and 0 < scored < left:
        cards = book.cards(scored)
        return book.fill("summary.unplayed.draw", seat, cards=cards, count=left - scored)
    return book.fill("summary.unplayed", seat, cards=book.cards(left))


def outcome(book: Phrasebook, match_outcome: Outcome) -> str:
    """Returns a sentence that describes how the match ended."""
    return book.fill(f"outcome.{match_outcome.reason}", match_outcome.winner)


def rejection(book: Phrasebook, error: Rejection) -> str:
    """Returns the sentence for a host's error, or its own message if there is no template."""
    key = f"error.{error.code}.countdown" if error.resuming else f"error.{error.code}"
    return book.fill(key) if key in book.templates else error.message


def rules_error(book: Phrasebook, error: RulesError) -> str:
    """Returns a sentence that explains an invalid setting, using the setting's display name."""
    if (rule := HOUSE_RULES.get(error.setting or "")) is None:
        return str(error)
    setting, needs = (name and book.fill(f"setting.{name}") for name in (rule.name, rule.needs))
    key = f"rules.{error._case}"
    return book.fill(key, setting=setting, needs=needs, least=error.least, most=error.most)


def _describe_pile(book: Phrasebook, place: int, round_result: RoundResult) -> str | None:
    """Returns a name for a centre pile, such as "the smaller pile", or its position if tied."""
    size, other = round_result.centre_sizes[place], round_result.centre_sizes[1 - place]
    if size == other:
        return book.centre(place)
    if not (size and other):
        return book.fill("centre.only" if size else "centre.empty")
    return book.fill("centre.smaller" if size < other else "centre.larger")
