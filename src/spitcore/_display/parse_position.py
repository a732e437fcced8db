"""Parses the position notation, which docs/notation.md describes."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from spitcore._model.arguments import require
from spitcore._model.cards import DECK, Card, Cards
from spitcore._model.errors import NotationError
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import SEATS
from spitcore._model.spelling import FILLER_WORDS, normalised_name, normalised_words
from spitcore._model.table import (
    Outcome,
    OutcomeReason,
    Phase,
    Pile,
    RoundReason,
    RoundResult,
    Side,
    Table,
)

LONGEST_POSITION = 10_000

T = TypeVar("T")


class Span(NamedTuple):
    """The characters from `start` up to `end` of a source text."""

    source: str
    start: int
    end: int

    @property
    def text(self) -> str:
        """The characters themselves."""
        return self.source[self.start : self.end]

    def find(self, pattern: str) -> Iterator["Span"]:
        """Each match of the pattern within this span."""
        for found in re.compile(pattern).finditer(self.source, self.start, self.end):
            yield Span(self.source, *found.span())

    def split(self, separator: str) -> list["Span"]:
        """The pieces between the matches of a pattern."""
        cuts = list(self.find(separator))
        starts = [self.start, *(cut.end for cut in cuts)]
        ends = [*(cut.start for cut in cuts), self.end]
        return [Span(self.source, start, end) for start, end in zip(starts, ends, strict=True)]

    def error(self, message: str) -> NotationError:
        """An error that shows this span's line, with the span underlined."""
        start = self.start + len(self.text) - len(self.text.lstrip())
        number = self.source.count("\n", 0, start) + 1
        column = start - (self.source.rfind("\n", 0, start) + 1)
        line = self.source.split("\n")[number - 1].rstrip().replace("\t", " ")
        marks = " " * column + "^" * max(1, len(self.text.strip()))
        return NotationError(f"line {number}, column {column + 1}: {message}\n  {line}\n  {marks}")


_Run = list[Card | Span]
"""Cards as written: a span is a `?` or a `...` that has yet to be filled in."""


def parse_position(text: str, rules: Rules) -> Table:
    """The table that the text describes, with the cards that it does not name filled in.

    Cards run from bottom to top, face-down ones in brackets; `|` separates piles; `?` is any card.
    What is left over is buried in the centre piles. [The notation](../notation.md) has the rest.
    Whether the position is sound is for `Game.from_table` to say.

    Raises:
        NotationError: The text has a mistake, which the message points at.

    Examples:
        >>> table = parse_position("A: (? Qd) 6h | 9s; B: Kc; centre: 5c | 2d", Rules.classic())
        >>> print(table.sides[Seat.A].piles[0].top, table.sides[Seat.A].card_count)
        6h 4
    """
    require(text, str, "text", 'a str, such as "A: 6h; B: Kd; centre: 5c | 9s"')
    pile_count = len(require_rules(rules).piles)
    if len(text) > LONGEST_POSITION:
        raise NotationError(f"a position has at most {LONGEST_POSITION:,} characters")
    text = text.removeprefix("\ufeff")
    whole = Span(text, 0, len(text))
    clauses = _clauses(whole)
    blank = Span(text, 0, 0)
    pack = _Pack()
    layouts = [pack.layout(clauses.get(key, blank), pile_count) for key in ("a", "b")]
    spit = [pack.run(clauses.get(key, blank)) for key in ("a spit", "b spit")]
    draw = [pack.run(clauses.get(key, blank)) for key in ("a draw", "b draw")]
    centre = [pack.run(span) for span in _piles(clauses.get("centre", blank), 2, "the centre")]
    unstated = [spit[seat] for seat, key in enumerate(("a spit", "b spit")) if key not in clauses]
    pack.fill(spare_room=[run for run in centre if run] or unstated)
    a, b = (
        Side(
            tuple(Pile(_filled(down), _filled(up)) for down, up in layouts[seat]),
            _filled(spit[seat]),
            _filled(draw[seat]),
        )
        for seat in SEATS
    )
    state = {name: read(clauses[key]) for key, (name, read) in _STATE.items() if key in clauses}
    return Table((a, b), (_filled(centre[0]), _filled(centre[1])), **state)


def _clauses(whole: Span) -> dict[str, Span]:
    """Each clause's value, by its key in lower case."""
    clauses: dict[str, Span] = {}
    for clause in whole.split(r"[;\r\n]"):
        if not clause.text.strip():
            continue
        head, *rest = clause.split(":")
        if len(rest) != 1:
            raise clause.error("write each clause as KEY: VALUE, with ; or a new line between them")
        key = normalised_name(head.text).replace("_", " ")
        if key not in map(str.lower, _KEYS):
            raise head.error(f"there is no such key; the keys are {', '.join(_KEYS)}")
        if key in clauses:
            raise head.error("this key is given twice")
        # Three dots, and a question mark, stand for cards.
        clauses[key] = rest[0].split(r"(?<!\.)[.!]\s*$|(?<=\.\.\.)[.!]\s*$")[0]
    if not clauses:
        raise NotationError('the position is empty: write, say, "A: 6h; B: Kd; centre: 5c | 9s"')
    return clauses


def _piles(value: Span, count: int, owner: str) -> list[Span]:
    piles = value.split(r"\|")
    if len(piles) > count:
        raise piles[count].error(f"{owner} has only {count} piles")
    return piles + [Span(value.source, 0, 0)] * (count - len(piles))


class _Pack:
    """The 52 cards, as a text uses them up."""

    def __init__(self) -> None:
        self.unnamed = list(DECK)
        self.runs: list[_Run] = []

    def layout(self, value: Span, count: int) -> list[tuple[_Run, _Run]]:
        """Each pile's face-down and face-up cards."""
        piles: list[tuple[_Run, _Run]] = []
        for pile in _piles(value, count, "a layout under these rules"):
            parts = pile.split(r"[()]")
            if len(parts) == 1:
                piles.append(([], self.run(pile)))
            elif re.fullmatch(r"\s*\([^()]*\)[^()]*", pile.text):
                piles.append((self.run(parts[1]), self.run(parts[2])))
            else:
                raise pile.error("face-down cards come first, in one pair of brackets: (4c Qd) 6h")
        return piles

    def run(self, value: Span) -> _Run:
        """Cards that lie one on another."""
        run: _Run = []
        for word in value.find(r"[^\s,]+"):
            if unknown := re.fullmatch(r"\?(?:\*([0-9]{1,2}))?|\.\.\.|…", word.text):
                run += [word] * int(unknown[1] or 1)
            elif value.text.strip() != "-":
                run.append(self._take(word))
        self.runs.append(run)
        return run

    def _take(self, word: Span) -> Card:
        card = _card(word)
        if card not in self.unnamed:
            raise word.error(f"{card} is named twice")
        self.unnamed.remove(card)
        return card

    def fill(self, spare_room: list[_Run]) -> None:
        """Gives each `?` a card, and shares the rest among the `...` or else the spare room."""
        rest_goes = []
        for run in self.runs:
            for index, item in enumerate(run):
                if isinstance(item, Card):
                    continue
                if not item.text.startswith("?"):
                    rest_goes.append((run, index))
                elif self.unnamed:
                    run[index] = self.unnamed.pop(0)
                else:
                    raise item.error("there are more than 52 cards")
        rest_goes = rest_goes or [(run, 0) for run in spare_room]
        if self.unnamed and not rest_goes:
            raise NotationError(
                f"{len(self.unnamed)} cards are left over, with no centre pile to bury them in: "
                "write ... where they go"
            )
        for share, (run, index) in reversed(list(enumerate(rest_goes))):
            run[index:index] = self.unnamed[share :: len(rest_goes)]


def _filled(run: _Run) -> Cards:
    return tuple(item for item in run if isinstance(item, Card))


def _words(value: Span, count: int, example: str, *, name_at: int = 0) -> list[Span]:
    """The words that matter. The one at `name_at` may be a name with spaces for its underscores."""
    words = [word for word in value.find(r"[^\s,()]+") if not _is_small(word)]
    if name_at and (spare := len(words) - count) > 0:
        first, last = words[name_at], words[name_at + spare]
        words[name_at : name_at + spare + 1] = [Span(value.source, first.start, last.end)]
    if len(words) != count:
        raise value.error(f"expected something like {example}")
    return words


def _is_small(word: Span) -> bool:
    return any(each in FILLER_WORDS for each in normalised_words(word.text)[:1])


def _card(word: Span) -> Card:
    try:
        return Card.parse(word.text)
    except NotationError as error:
        raise word.error(str(error)) from None


def _number(word: Span) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", word.text):
        raise word.error("expected a whole number")
    return int(word.text)


def _choice(word: Span, options: Mapping[str, T]) -> T:
    for name, option in options.items():
        if name == word.text or normalised_name(name) == normalised_name(word.text) != "":
            return option
    raise word.error(f"expected one of {', '.join(options)}")


_SEATS = {str(seat): seat for seat in SEATS}


def _read_phase(value: Span) -> Phase:
    return _choice(_words(value, 1, "spit")[0], {phase.value: phase for phase in Phase})


def _read_number(value: Span) -> int:
    return _number(_words(value, 1, "1")[0])


def _read_card(value: Span) -> Card:
    return _card(_words(value, 1, "9h")[0])


def _read_scores(value: Span) -> tuple[int, ...]:
    return tuple(map(_number, _words(value, 2, "12 0")))


def _read_called(value: Span) -> tuple[bool, ...]:
    called = [_choice(word, _SEATS) for word in value.find(r"[^\s,]+")]
    return tuple(seat in called for seat in SEATS)


def _read_result(value: Span) -> RoundResult:
    number, winner, reason, *rest = _words(value, 9, "1 A layout_empty 20 17 6 9 0 0", name_at=2)
    counts = [_number(word) for word in rest]
    return RoundResult(
        _number(number),
        _choice(winner, {**_SEATS, "-": None}),
        _choice(reason, {member.value: member for member in RoundReason}),
        (counts[0], counts[1]),
        (counts[2], counts[3]),
        (counts[4], counts[5]),
    )


def _read_outcome(value: Span) -> Outcome:
    winner, reason = _words(value, 2, "A resigned", name_at=1)
    seat = _choice(winner, _SEATS)
    # An outcome prints as "A wins the match (B resigned)".
    reason = reason.split(rf"(?i)\b{seat.other}\s")[-1]
    return Outcome(seat, _choice(reason, {member.value: member for member in OutcomeReason}))


_STATE: dict[str, tuple[str, Callable[[Span], Any]]] = {
    "phase": ("phase", _read_phase),
    "round": ("round", _read_number),
    "scores": ("scores", _read_scores),
    "called": ("called", _read_called),
    "chosen": ("chosen_centre", _read_number),
    "named": ("named_card", _read_card),
    "last round": ("last_round", _read_result),
    "outcome": ("outcome", _read_outcome),
}
_KEYS = ("A", "B", "A spit", "B spit", "A draw", "B draw", "centre", *_STATE)
