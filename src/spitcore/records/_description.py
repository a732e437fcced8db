"""The wire format: every name and shape that is written down, for the codec and the schema alike.

Saved matches and other programs depend on these. None may change, and a new key must be optional,
and left out at its usual value.
"""

import contextlib
import functools
import re

from spitcore._match.view import View
from spitcore._model import commands as c
from spitcore._model import events as e
from spitcore._model import table as t
from spitcore._model.cards import DECK, RANK_LETTERS, Card, Colour, Rank
from spitcore._model.errors import NotationError
from spitcore._model.house_rules import HOUSE_RULES, MOST_PILES, HouseRule
from spitcore._model.refusals import Facts, Refusal, RefusalCode
from spitcore._model.rule_sets import RuleSet
from spitcore._model.rules import Rules, changed_house_rules
from spitcore._model.seats import Seat
from spitcore.records import _constraints
from spitcore.records._objects import Message, Object, Union, keeping_the_last
from spitcore.records._shapes import (
    Array,
    Either,
    Integer,
    Lookup,
    Number,
    OrNull,
    Plain,
    Schema,
    Shape,
    Word,
    expected,
)
from spitcore.records._source import Source
from spitcore.records._views import build_view, view_parts

FORMAT = 2


class _CardName(Word):
    def decode_other(self, data: object) -> Card:
        with contextlib.suppress(NotationError):
            if type(data) is str:
                return Card.parse(data)
        raise expected('a card such as "7h"', data)


class _Seed(Shape):
    """In a string, because JavaScript would round so large a number."""

    PATTERN = "-?[0-9]{1,309}"

    def as_data(self, value: str, source: Source) -> str:
        return f"str({value})"

    def decode(self, data: object) -> int:
        if type(data) is not str or not re.fullmatch(self.PATTERN, data):
            raise expected('a whole number in a string, such as "7"', data)
        return int(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"type": "string", "pattern": f"^{self.PATTERN}$"}


def pair(item: Shape) -> Array:
    """One for each seat, or for each centre place."""
    return Array(item, 2, 2)


@functools.lru_cache(maxsize=64)
def _rule_parts(rules: Rules) -> dict[str, object]:
    written = _ALWAYS_WRITTEN | changed_house_rules(rules).keys()
    return {"name": rules.name} | {k: v for k, v in rules.house_rules.items() if k in written}


def _setting(rule: HouseRule) -> Shape:
    """Only its kind: `Rules` has the better words for a number that is out of bounds."""
    return {"flag": FLAG, "number": _NUMBER, "sizes": Array(_NUMBER, 0, 1000)}[rule.kind]


FLAG = Plain(bool)
TEXT = Plain(str)
_NUMBER = Integer().named("integer", "A whole number that JavaScript holds exactly.")
COUNT = Integer(0).named("count", "A whole number from 0.")
_PLACE = Integer(0, 1).named("place", "A centre place: 0 is A's own, and 1 is B's.")
_PILE = Integer(0, MOST_PILES - 1).named("pile_number", "A pile, from 0 at the left.")
SEAT = Word(Seat).named("seat", "One of the two players.")
CARD = _CardName(DECK).named("card", "One of the 52 cards: its rank, and then its suit.")
_SEEN_CARD = OrNull(CARD).named("seen_card", "A card, or `null` for one that is hidden.")
_SEEN_CARDS = Array(_SEEN_CARD, 0, 52).named("seen_cards", "Cards, of which the last is the top.")

# Any other house rule is left out at its usual value, so that adding one changes no record.
_ALWAYS_WRITTEN = {
    *("piles", "alternate_colours", "stack_matches", "winner_chooses"),
    *("hand_size", "draw_size", "target_score", "score_draw_pile"),
}
RULES = Object(
    Rules,
    "rules",
    {"name": Word(Rules.NAMES)} | {key: _setting(rule) for key, rule in HOUSE_RULES.items()},
    optional=tuple(HOUSE_RULES),
    parts=_rule_parts,
    constraints=_constraints.rules,
    quick_build=functools.lru_cache(maxsize=64)(Rules),
    reuse=keeping_the_last,
)

_HOUSE_RULE = Object(
    HouseRule,
    None,
    {
        "name": TEXT,
        "label": TEXT,
        "description": TEXT,
        "kind": Word(("flag", "number", "sizes")),
        "usual": Either({bool: FLAG, int: COUNT, list: Array(COUNT, 0, MOST_PILES)}),
        "least": COUNT,
        "most": COUNT,
        "needs": OrNull(TEXT),
    },
    about_keys={"kind": HouseRule.kind},
).named("house_rule")
# For menus and help, so it is only ever written.
RULE_SET = Object(
    RuleSet,
    "rule_set",
    {"name": TEXT, "title": TEXT, "description": TEXT, "house_rules": Array(_HOUSE_RULE, 0, 64)},
)

_RESULT = Object(
    t.RoundResult,
    None,
    {
        "round": COUNT,
        "winner": OrNull(SEAT),
        "reason": Word(t.RoundReason).named("round_reason"),
        "centre_sizes": pair(COUNT),
        "cards_left": pair(COUNT),
        "points": pair(COUNT),
    },
).named("round_result")
_OUTCOME = Object(
    t.Outcome, None, {"winner": SEAT, "reason": Word(t.OutcomeReason).named("outcome_reason")}
).named("outcome")
_PILES = Object(
    t.Pile,
    None,
    {"down": _SEEN_CARDS, "up": _SEEN_CARDS},
    quick_build=t.new_pile,
    reuse=functools.lru_cache(maxsize=4096),
).named("pile")
_SIDE = Object(
    t.Side,
    None,
    {"piles": Array(_PILES, 3, MOST_PILES), "spit": _SEEN_CARDS, "draw": _SEEN_CARDS},
    quick_build=t.side_of,
).named("side")
_TABLE = Object(
    t.Table,
    None,
    {
        "sides": pair(_SIDE),
        "centre": pair(Array(CARD, 0, 52)),
        "phase": Word(t.Phase).named("phase"),
        "round": COUNT,
        "scores": pair(COUNT),
        "called": pair(FLAG),
        "chosen_centre": OrNull(_PLACE),
        "last_round": OrNull(_RESULT),
        "outcome": OrNull(_OUTCOME),
        "named_card": _SEEN_CARD,
    },
    added={"named_card": None},
    reuse=keeping_the_last,
).named("table")

# A command's numbers are any integers: out of range, they are for the rules to refuse.
MOVE = Object(c.Move, "move", {"seat": SEAT, "card": CARD, "to": _NUMBER})
COMMAND = Union(
    Object(
        c.Spit,
        "spit",
        {"seat": SEAT, "centre": OrNull(_NUMBER), "card": _SEEN_CARD},
        optional=("centre",),
        added={"card": None},
    ),
    Object(c.Play, "play", {"seat": SEAT, "card": CARD, "centre": _NUMBER}),
    MOVE,
    Object(c.Slap, "slap", {"seat": SEAT, "centre": _NUMBER}),
    Object(c.Resign, "resign", {"seat": SEAT, "forfeit": FLAG}, optional=("forfeit",)),
    few=True,
).named("command", "What a seat asks to do.")

EVENT = Union(
    Object(e.MatchStarted, "match_started", {"rules": RULES, "table": _TABLE}),
    Object(
        e.Called,
        "called",
        {"seat": SEAT, "centre": OrNull(_PLACE), "card": _SEEN_CARD},
        added={"card": None},
    ),
    Object(
        e.Flipped,
        "flipped",
        {"seat": SEAT, "card": CARD, "centre": _PLACE, "pile": OrNull(_PILE)},
        added={"pile": None},
    ),
    Object(e.PlayOpened, "play_opened", {}),
    Object(e.Played, "played", {"seat": SEAT, "card": CARD, "pile": _PILE, "centre": _PLACE}),
    Object(e.Moved, "moved", {"seat": SEAT, "card": CARD, "pile": _PILE, "to": _PILE}),
    Object(e.Revealed, "revealed", {"seat": SEAT, "card": CARD, "pile": _PILE}),
    Object(e.Refilled, "refilled", {"seat": SEAT, "card": CARD, "pile": _PILE}),
    Object(
        e.Drawn,
        "drawn",
        {"seat": SEAT, "card": _SEEN_CARD, "pile": _PILE, "private_hand": FLAG},
        added={"private_hand": True},
    ),
    Object(e.Blocked, "blocked", {}),
    Object(e.Reshuffled, "reshuffled", {"seat": SEAT, "cards": _SEEN_CARDS}),
    Object(e.RoundEnded, "round_ended", {"result": _RESULT}),
    Object(e.Slapped, "slapped", {"seat": SEAT, "centre": _PLACE}),
    Object(e.Collected, "collected", {"seat": SEAT, "centre": _PLACE}),
    Object(e.Dealt, "dealt", {"round": COUNT, "sides": pair(_SIDE), "private_hands": FLAG}),
    Object(e.Resigned, "resigned", {"seat": SEAT, "forfeit": FLAG}),
    Object(e.MatchEnded, "match_ended", {"outcome": _OUTCOME}),
).named("event", "One thing that has happened. As a seat sees it, a hidden card is `null`.")

VIEW = Object(
    build_view,
    "view",
    {
        "seat": OrNull(SEAT),
        "rules": RULES,
        "version": COUNT,
        "table": _TABLE,
        "legal_commands": Array(COMMAND, 0, 128),
        "stuck": FLAG,
    },
    parts=view_parts,
    about_keys={"legal_commands": View.legal_commands, "stuck": View.is_stuck},
    constraints=_constraints.view,
).named("view", View)

_FACTS = Message(
    Facts,
    None,
    {"case": TEXT},
    {
        "card": CARD,
        "on": CARD,
        "ranks": Array(Word(Rank, RANK_LETTERS.__getitem__), 0, len(Rank)),
        "colour": Word(Colour),
        "centre": _PLACE,
        "last_pile": _PILE,
        "seat": SEAT,
    },
    added={"ranks": ()},
).named("facts")
REFUSAL = Object(
    Refusal,
    "refusal",
    {"code": Word(RefusalCode).named("refusal_code"), "message": TEXT, "facts": OrNull(_FACTS)},
    added={"facts": None},
)

LINE = Array(EVENT, 1, 32).named("record_line", "The events of one accepted command.")

TIMED_LINE = Object(
    dict,
    None,
    {"time": Number(0), "events": LINE},
    parts=dict,
    about_keys={"time": "Seconds since the match began, pauses left out.", "events": LINE.about},
).named("timed_line", "A line of a record in format 2.")

HEADER = Object(
    dict,
    "spitcore_match",
    {
        "format": Integer(1, FORMAT),
        "revision": Integer(1),
        "seed": _Seed(),
        "names": pair(OrNull(TEXT)),
        "tags": Lookup(TEXT),
        "events": LINE,
    },
    optional=("seed",),
    added={"names": (None, None), "tags": {}},
    parts=dict,
    about_keys={
        "format": "The version of the record's format.",
        "revision": "The revision of the rules when the match began.",
        "seed": "The secret behind every shuffle.",
        "names": "Each seat's player.",
        "tags": "Any other texts.",
        "events": "`match_started`, and what followed from it before any command.",
    },
    constraints=_constraints.header,
).named("record_header", "The first line of a record.")
