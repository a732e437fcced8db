"""The JSON shapes of cards, rules, tables, commands, events, views and refusals.

Saved matches and other programs depend on these names and shapes, so none may change. A new key
must be optional, and must not be written when it has its default value.
"""

import contextlib
import functools
from typing import Any

from spitcore._engine.validation import card_defects
from spitcore._json.objects import Message, Object, Union, cache_last
from spitcore._json.shapes import (
    Array,
    Choice,
    DecodeError,
    Either,
    Integer,
    Nullable,
    Primitive,
    Shape,
    mismatch_error,
)
from spitcore._match.view import View, new_view
from spitcore._model import commands as c
from spitcore._model import events as e
from spitcore._model import table as t
from spitcore._model.cards import ALL_CARDS, RANK_LETTERS, Card, Colour
from spitcore._model.commands import Command
from spitcore._model.errors import NotationError
from spitcore._model.hiding import hide_table, hides_own_cards
from spitcore._model.house_rules import HOUSE_RULES, MAX_PILES, HouseRule
from spitcore._model.refusals import Facts, Refusal, RefusalCode
from spitcore._model.rule_sets import RuleSet
from spitcore._model.rules import Rules, changed_house_rules
from spitcore._model.seats import Seat
from spitcore._model.table import Phase


def pair(item: Shape) -> Array:
    """Returns the shape of a two-item array: one item for each seat or centre place."""
    return Array(item, 2, 2)


class _CardName(Choice):
    def decode_fallback(self, data: object) -> Card:
        with contextlib.suppress(NotationError):
            if type(data) is str:
                return Card.parse(data)
        raise mismatch_error('a card such as "7h"', data)


def _house_rule_shape(rule: HouseRule) -> Shape:
    """Returns a shape that checks only the type, since `Rules` explains range errors better."""
    return {"flag": FLAG, "number": _INTEGER, "sizes": Array(_INTEGER, 0, 1000)}[rule.kind]


@functools.lru_cache(maxsize=64)
def _rules_parts(rules: Rules) -> dict[str, object]:
    written = _ALWAYS_WRITTEN | changed_house_rules(rules).keys()
    return {"name": rules.name} | {k: v for k, v in rules.house_rules.items() if k in written}


def _view_parts(view: View) -> dict[str, object]:
    """Returns a view's fields, plus the facts that a client could not derive without the rules."""
    return {
        "seat": view.seat,
        "rules": view.rules,
        "version": view.version,
        "table": view.table,
        "legal_commands": view.legal_commands(),
        "stuck": view.is_stuck(),
    }


def _build_view(legal_commands: tuple[Command, ...], stuck: bool, **fields: Any) -> View:
    """Returns a view from decoded fields, or raises `DecodeError` if they are inconsistent."""
    view = new_view(**fields)
    table = view.table
    for defect in card_defects(table, view.rules.deck):
        raise DecodeError(defect, ".table")
    if not len(table.sides[0].piles) == len(table.sides[1].piles) == len(view.rules.piles):
        raise DecodeError(f"the rules have {len(view.rules.piles)} piles", ".table.sides")
    if (table.phase is Phase.OVER) != (table.outcome is not None):
        raise DecodeError(
            'must be set in the phase "over", and null in any other', ".table.outcome"
        )
    if hide_table(table, view.rules, view.seat) != table or hides_own_cards(table, view.seat):
        raise DecodeError("these are not the cards that this seat sees", ".table.sides")
    if legal_commands != view.legal_commands():
        raise DecodeError("these are not the commands that the table allows", ".legal_commands")
    if stuck != view.is_stuck():
        raise DecodeError("this value contradicts the table", ".stuck")
    return view


FLAG = Primitive(bool)
TEXT = Primitive(str)
_INTEGER = Integer().named("integer", "An integer that JavaScript can represent exactly.")
COUNT = Integer(0).named("count", "A non-negative integer.")
_PLACE = Integer(0, 1).named("place", "The index of a centre pile: 0 is A's own, and 1 is B's.")
_PILE_INDEX = Integer(0, MAX_PILES - 1).named(
    "pile_number", "The index of a pile in a seat's layout, from 0 at the left."
)
SEAT = Choice(Seat).named("seat", "One of the two players.")
CARD = _CardName(ALL_CARDS).named(
    "card",
    "A card, written as its rank and then its suit, such as `7h`. The jokers are `Xh` and `Xs`.",
)
_SEEN_CARD = Nullable(CARD).named("seen_card", "A card, or `null` if the card is hidden.")
_SEEN_CARDS = Array(_SEEN_CARD, 0, len(ALL_CARDS)).named(
    "seen_cards", "A stack of cards, from bottom to top."
)

# Other house rules are omitted at their defaults, so that adding a house rule changes no record.
_ALWAYS_WRITTEN = {
    *("piles", "alternate_colours", "stack_matches", "winner_chooses"),
    *("hand_size", "draw_size", "target_score", "score_draw_pile"),
}
RULES = Object(
    Rules,
    "rules",
    {"name": Choice(Rules.NAMES)}
    | {key: _house_rule_shape(rule) for key, rule in HOUSE_RULES.items()},
    optional=tuple(HOUSE_RULES),
    parts=_rules_parts,
    decode_with=functools.lru_cache(maxsize=64)(Rules),
    write_cache=cache_last,
)

_HOUSE_RULE = Object(
    HouseRule,
    None,
    {
        "name": TEXT,
        "label": TEXT,
        "description": TEXT,
        "kind": Choice(("flag", "number", "sizes")),
        "usual": Either({bool: FLAG, int: COUNT, list: Array(COUNT, 0, MAX_PILES)}),
        "least": COUNT,
        "most": COUNT,
        "needs": Nullable(TEXT),
    },
    key_descriptions={"kind": HouseRule.kind},
).named("house_rule")
# A rule set's description is sent to clients for menus and help, and is never decoded.
RULE_SET = Object(
    RuleSet,
    "rule_set",
    {
        "name": Choice(Rules.NAMES),
        "title": TEXT,
        "description": TEXT,
        "house_rules": Array(_HOUSE_RULE, 0, 64),
    },
)

_RESULT = Object(
    t.RoundResult,
    None,
    {
        "round": COUNT,
        "winner": Nullable(SEAT),
        "reason": Choice(t.RoundReason).named("round_reason"),
        "centre_sizes": pair(COUNT),
        "cards_left": pair(COUNT),
        "points": pair(COUNT),
    },
).named("round_result")
_OUTCOME = Object(
    t.Outcome, None, {"winner": SEAT, "reason": Choice(t.OutcomeReason).named("outcome_reason")}
).named("outcome")
_PILE = Object(
    t.Pile,
    None,
    {"down": _SEEN_CARDS, "up": _SEEN_CARDS},
    decode_with=t.new_pile,
    write_cache=functools.lru_cache(maxsize=4096),
).named("pile")
_SIDE = Object(
    t.Side,
    None,
    {"piles": Array(_PILE, 3, MAX_PILES), "spit": _SEEN_CARDS, "draw": _SEEN_CARDS},
    decode_with=t.build_side,
).named("side")
_TABLE = Object(
    t.Table,
    None,
    {
        "sides": pair(_SIDE),
        "centre": pair(Array(CARD, 0, len(ALL_CARDS))),
        "phase": Choice(t.Phase).named("phase"),
        "round": COUNT,
        "scores": pair(COUNT),
        "called": pair(FLAG),
        "chosen_centre": Nullable(_PLACE),
        "last_round": Nullable(_RESULT),
        "outcome": Nullable(_OUTCOME),
        "named_card": _SEEN_CARD,
    },
    omit_if_default={"named_card": None},
    write_cache=cache_last,
).named("table")

# A command's indexes are not range-checked here, so that the rules can refuse them with a reason.
MOVE = Object(
    c.Move,
    "move",
    {"seat": SEAT, "card": CARD, "to": _INTEGER},
    write_cache=functools.lru_cache(maxsize=2048),  # Every view lists several.
)
COMMAND = Union(
    Object(
        c.Spit,
        "spit",
        {"seat": SEAT, "centre": Nullable(_INTEGER), "card": _SEEN_CARD},
        optional=("centre",),
        omit_if_default={"card": None},
    ),
    Object(c.Play, "play", {"seat": SEAT, "card": CARD, "centre": _INTEGER}),
    MOVE,
    Object(c.Slap, "slap", {"seat": SEAT, "centre": _INTEGER}),
    Object(c.Resign, "resign", {"seat": SEAT, "forfeit": FLAG}, optional=("forfeit",)),
).named("command", "An action that a player asks to take.")

EVENT = Union(
    Object(e.MatchStarted, "match_started", {"rules": RULES, "table": _TABLE}),
    Object(
        e.Called,
        "called",
        {"seat": SEAT, "centre": Nullable(_PLACE), "card": _SEEN_CARD},
        omit_if_default={"card": None},
    ),
    Object(
        e.Flipped,
        "flipped",
        {"seat": SEAT, "card": CARD, "centre": _PLACE, "pile": Nullable(_PILE_INDEX)},
        omit_if_default={"pile": None},
    ),
    Object(e.PlayOpened, "play_opened", {}),
    Object(e.Played, "played", {"seat": SEAT, "card": CARD, "pile": _PILE_INDEX, "centre": _PLACE}),
    Object(e.Moved, "moved", {"seat": SEAT, "card": CARD, "pile": _PILE_INDEX, "to": _PILE_INDEX}),
    Object(e.Revealed, "revealed", {"seat": SEAT, "card": CARD, "pile": _PILE_INDEX}),
    Object(e.Refilled, "refilled", {"seat": SEAT, "card": CARD, "pile": _PILE_INDEX}),
    Object(
        e.Drawn,
        "drawn",
        {"seat": SEAT, "card": _SEEN_CARD, "pile": _PILE_INDEX, "private_hand": FLAG},
        omit_if_default={"private_hand": True},
    ),
    Object(e.Blocked, "blocked", {}),
    Object(e.Reshuffled, "reshuffled", {"seat": SEAT, "cards": _SEEN_CARDS}),
    Object(e.RoundEnded, "round_ended", {"result": _RESULT}),
    Object(
        e.Slapped,
        "slapped",
        {"seat": SEAT, "centre": _PLACE, "pair": FLAG},
        omit_if_default={"pair": False},
    ),
    Object(e.PickedUp, "picked_up", {"seat": SEAT, "cards": _SEEN_CARDS}),
    Object(e.Collected, "collected", {"seat": SEAT, "centre": _PLACE}),
    Object(e.Dealt, "dealt", {"round": COUNT, "sides": pair(_SIDE), "private_hands": FLAG}),
    Object(e.Resigned, "resigned", {"seat": SEAT, "forfeit": FLAG}),
    Object(e.MatchEnded, "match_ended", {"outcome": _OUTCOME}),
).named("event", "Something that happened in a match. A card hidden from the recipient is `null`.")

VIEW = Object(
    _build_view,
    "view",
    {
        "seat": Nullable(SEAT),
        "rules": RULES,
        "version": COUNT,
        "table": _TABLE,
        "legal_commands": Array(COMMAND, 0, 128),
        "stuck": FLAG,
    },
    parts=_view_parts,
    key_descriptions={
        "legal_commands": "The commands that the seat may give now. A spectator has none.",
        "stuck": "Whether the seat has no play and no useful move. False for a spectator.",
    },
).named("view", View)

_FACTS = Message(
    Facts,
    None,
    {"case": TEXT},
    {
        "card": CARD,
        "on": CARD,
        "ranks": Array(Choice(RANK_LETTERS, RANK_LETTERS.__getitem__), 0, len(RANK_LETTERS)),
        "colour": Choice(Colour),
        "centre": _PLACE,
        "last_pile": _PILE_INDEX,
        "seat": SEAT,
    },
    omit_if_default={"ranks": ()},
).named("facts")
REFUSAL = Object(
    Refusal,
    "refusal",
    {"code": Choice(RefusalCode).named("refusal_code"), "message": TEXT, "facts": Nullable(_FACTS)},
    omit_if_default={"facts": None},
)
