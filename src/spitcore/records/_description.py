"""The wire format: every name and shape that is written down, for the codec and the schema alike.

Saved matches and other programs depend on these. A new key must be optional, and none may change.
"""

import contextlib
import re
from typing import Any

from spitcore._engine.shuffle import settle_seed
from spitcore._engine.soundness import card_defects
from spitcore._match.view import View
from spitcore._model import commands as c
from spitcore._model import events as e
from spitcore._model import table as t
from spitcore._model.cards import DECK, Card
from spitcore._model.errors import NotationError
from spitcore._model.hiding import hide_table, hides_own_cards
from spitcore._model.refusals import Refusal, RefusalCode
from spitcore._model.rules import MOST_PILES, Rules
from spitcore._model.seats import Seat
from spitcore.records._shapes import (
    Array,
    Integer,
    Mismatch,
    Object,
    OrNull,
    Plain,
    Schema,
    Shape,
    Union,
    Word,
    expected,
)

FORMAT = 1


class _CardName(Word):
    def decode_other(self, data: object) -> Card:
        with contextlib.suppress(NotationError):
            if type(data) is str:
                return Card.parse(data)
        raise expected('a card such as "7h"', data)


class _Seed(Shape):
    """In a string, because JavaScript would round so large a number."""

    PATTERN = "-?[0-9]{1,309}"

    def encode(self, value: int) -> str:
        return str(value)

    def decode(self, data: object) -> int:
        if type(data) is not str or not re.fullmatch(self.PATTERN, data):
            raise expected('a whole number in a string, such as "7"', data)
        return int(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"type": "string", "pattern": f"^{self.PATTERN}$"}


def pair(item: Shape) -> Array:
    """One for each seat, or for each centre place."""
    return Array(item, 2, 2)


def _rule_parts(rules: Rules) -> dict[str, object]:
    return {"name": rules.name, **rules.house_rules}


def _view_parts(view: View) -> dict[str, object]:
    parts = {key: getattr(view, key) for key in ("seat", "rules", "version", "table")}
    return parts | {"legal_commands": view.legal_commands(), "stuck": view.is_stuck()}


def _build_view(legal_commands: tuple[c.Command, ...], stuck: bool, **fields: Any) -> View:
    view = View(**fields)
    table = view.table
    for defect in card_defects(table):
        raise Mismatch(defect, ".table")
    if any(len(side.piles) != len(view.rules.piles) for side in table.sides):
        raise Mismatch(f"the rules have {len(view.rules.piles)} piles", ".table.sides")
    if (table.phase is t.Phase.OVER) != (table.outcome is not None):
        raise Mismatch('there must be one in the phase "over", and in no other', ".table.outcome")
    if hide_table(table, view.rules, view.seat) != table or hides_own_cards(table, view.seat):
        raise Mismatch("these are not the cards that this seat sees", ".table.sides")
    if legal_commands != view.legal_commands():
        raise Mismatch("these are not the commands that the table allows", ".legal_commands")
    if stuck != view.is_stuck():
        raise Mismatch("the table says otherwise", ".stuck")
    return view


def _build_header(seed: int | None = None, **fields: object) -> dict[str, object]:
    return {"seed": settle_seed(seed), **fields}


FLAG = Plain(bool)
TEXT = Plain(str)
_NUMBER = Integer().named("integer")
COUNT = Integer(0).named("count")
_PLACE = Integer(0, 1).named("place")
_PILE = Integer(0, MOST_PILES - 1).named("pile_number")
SEAT = Word(Seat).named("seat")
_CARD = _CardName(DECK).named("card")
_SEEN_CARD = OrNull(_CARD).named("seen_card")
_SEEN_CARDS = Array(_SEEN_CARD, 0, 52).named("seen_cards")

_HOUSE_RULES: dict[str, Shape] = {
    "piles": Array(COUNT, 3, MOST_PILES),
    "alternate_colours": FLAG,
    "stack_matches": FLAG,
    "winner_chooses": FLAG,
    "hand_size": COUNT,
    "draw_size": COUNT,
    "target_score": COUNT,
    "score_draw_pile": FLAG,
}
RULES = Object(
    Rules,
    "rules",
    {"name": Word(Rules.NAMES), **_HOUSE_RULES},
    optional=tuple(_HOUSE_RULES),
    parts=_rule_parts,
)

_RESULT = Object(
    t.RoundResult,
    None,
    {
        "round": COUNT,
        "winner": OrNull(SEAT),
        "reason": Word(t.RoundReason),
        "centre_sizes": pair(COUNT),
        "cards_left": pair(COUNT),
        "points": pair(COUNT),
    },
).named("round_result")
_OUTCOME = Object(t.Outcome, None, {"winner": SEAT, "reason": Word(t.OutcomeReason)}).named(
    "outcome"
)
_PILES = Object(t.Pile, None, {"down": _SEEN_CARDS, "up": _SEEN_CARDS}).named("pile")
_SIDE = Object(
    t.Side, None, {"piles": Array(_PILES, 3, MOST_PILES), "spit": _SEEN_CARDS, "draw": _SEEN_CARDS}
).named("side")
_TABLE = Object(
    t.Table,
    None,
    {
        "sides": pair(_SIDE),
        "centre": pair(Array(_CARD, 0, 52)),
        "phase": Word(t.Phase),
        "round": COUNT,
        "scores": pair(COUNT),
        "called": pair(FLAG),
        "chosen_centre": OrNull(_PLACE),
        "last_round": OrNull(_RESULT),
        "outcome": OrNull(_OUTCOME),
    },
).named("table")

# A command's numbers are any integers: out of range, they are for the rules to refuse.
MOVE = Object(c.Move, "move", {"seat": SEAT, "card": _CARD, "to": _NUMBER})
COMMAND = Union(
    Object(c.Spit, "spit", {"seat": SEAT, "centre": OrNull(_NUMBER)}, optional=("centre",)),
    Object(c.Play, "play", {"seat": SEAT, "card": _CARD, "centre": _NUMBER}),
    MOVE,
    Object(c.Slap, "slap", {"seat": SEAT, "centre": _NUMBER}),
    Object(c.Resign, "resign", {"seat": SEAT, "forfeit": FLAG}, optional=("forfeit",)),
).named("command")

EVENT = Union(
    Object(e.MatchStarted, "match_started", {"rules": RULES, "table": _TABLE}),
    Object(e.Called, "called", {"seat": SEAT, "centre": OrNull(_PLACE)}),
    Object(e.Flipped, "flipped", {"seat": SEAT, "card": _CARD, "centre": _PLACE}),
    Object(e.PlayOpened, "play_opened", {}),
    Object(e.Played, "played", {"seat": SEAT, "card": _CARD, "pile": _PILE, "centre": _PLACE}),
    Object(e.Moved, "moved", {"seat": SEAT, "card": _CARD, "pile": _PILE, "to": _PILE}),
    Object(e.Revealed, "revealed", {"seat": SEAT, "card": _CARD, "pile": _PILE}),
    Object(e.Refilled, "refilled", {"seat": SEAT, "card": _CARD, "pile": _PILE}),
    Object(e.Drawn, "drawn", {"seat": SEAT, "card": _SEEN_CARD, "pile": _PILE}),
    Object(e.Blocked, "blocked", {}),
    Object(e.Reshuffled, "reshuffled", {"seat": SEAT, "cards": _SEEN_CARDS}),
    Object(e.RoundEnded, "round_ended", {"result": _RESULT}),
    Object(e.Slapped, "slapped", {"seat": SEAT, "centre": _PLACE}),
    Object(e.Collected, "collected", {"seat": SEAT, "centre": _PLACE}),
    Object(e.Dealt, "dealt", {"round": COUNT, "sides": pair(_SIDE), "private_hands": FLAG}),
    Object(e.Resigned, "resigned", {"seat": SEAT, "forfeit": FLAG}),
    Object(e.MatchEnded, "match_ended", {"outcome": _OUTCOME}),
).named("event")

VIEW = Object(
    _build_view,
    "view",
    {
        "seat": OrNull(SEAT),
        "rules": RULES,
        "version": COUNT,
        "table": _TABLE,
        "legal_commands": Array(COMMAND, 0, 128),
        "stuck": FLAG,
    },
    parts=_view_parts,
)

REFUSAL = Object(Refusal, "refusal", {"code": Word(RefusalCode), "message": TEXT})

LINE = Array(EVENT, 1, 32).named("record_line")

HEADER = Object(
    _build_header,
    "spitcore_match",
    {"format": Integer(1, FORMAT), "revision": Integer(1), "seed": _Seed(), "events": LINE},
    optional=("seed",),
    parts=dict,
).named("record_header")
