"""Parses the position notation, which docs/notation.md describes."""

import re
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, NamedTuple, TypeVar

from spitcore._model.arguments import require, require_int
from spitcore._model.cards import Card, Cards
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

MAX_POSITION_LENGTH = 10_000

T = TypeVar("T")


class Span(NamedTuple):
    """A slice of the source text that keeps its position, so that errors can point at it."""

    source: str
    start: int
    end: int

    @property
    def text(self) -> str:
        """The text from `start` up to, but not including, `end`."""
        return self.source[self.start : self.end]

    def find(self, pattern: str) -> Iterator["Span"]:
        """Yields a span for each match of a regular expression within this span."""
        for found in re.compile(pattern).finditer(self.source, self.start, self.end):
            yield Span(self.source, *found.span())

    def split(self, separator: str) -> list["Span"]:
        """Splits this span at each match of a regular expression."""
        separators = list(self.find(separator))
        starts = [self.start, *(each.end for each in separators)]
        ends = [*(each.start for each in separators), self.end]
        return [Span(self.source, start, end) for start, end in zip(starts, ends, strict=True)]

    def error(self, message: str) -> NotationError:
        """Returns an error whose message shows the source line with this span underlined."""
        start = self.start + len(self.text) - len(self.text.lstrip())
        number = self.source.count("\n", 0, start) + 1
        column = start - (self.source.rfind("\n", 0, start) + 1)
        line = self.source.split("\n")[number - 1].rstrip().replace("\t", " ")
        marks = " " * column + "^" * max(1, len(self.text.strip()))
        return NotationError(f"line {number}, column {column + 1}: {message}\n  {line}\n  {marks}")


_Run = list[Card | Span]
"""A stack of cards, from bottom to top. A span is a `?` or `...` placeholder to be filled in."""


def parse_position(text: str, rules: Rules, *, seed: int | None = None) -> Table:
    """Parses [position notation](../notation.md) and returns the table that it describes.

    Use this to set up a position (an arrangement of the cards) for a test or a puzzle, naming only
    the cards that matter. Cards are listed from bottom to top, with face-down cards in brackets.
    `|` separates piles, and `?` stands for any card that is not named. By default, the rest of the
    deck goes at the bottom of the centre piles.

    This does not check that a match can be played from the position. `Game.from_table` does that.

    Args:
        text: The position, in at most 10,000 characters.
        rules: The rules, which set the number of piles in each layout.
        seed: Shuffles the cards that are not named, in the same way for the same seed. By default
            they are used in the order of `rules.deck`, so a player can work them out. For a puzzle,
            see [how to keep cards unknown](../notation.md#unknown-cards).

    Raises:
        NotationError: The text is not valid notation. The message points at the mistake.

    Examples:
        >>> table = parse_position("A: (? Qd) 6h | 9s; B: Kc; centre: 5c | 2d", Rules.classic())
        >>> print(table.sides[Seat.A].piles[0].top, table.sides[Seat.A].card_count)
        6h 4
    """
    require(text, str, "text", 'a str, such as "A: 6h; B: Kd; centre: 5c | 9s"')
    pile_count = len(require_rules(rules).piles)
    if len(text) > MAX_POSITION_LENGTH:
        raise NotationError(f"a position must be at most {MAX_POSITION_LENGTH:,} characters long")
    text = text.removeprefix("\ufeff")
    whole = Span(text, 0, len(text))
    clauses = _split_clauses(whole)
    blank = Span(text, 0, 0)
    deck = list(rules.deck)
    if seed is not None:
        Random(require_int(seed, "seed")).shuffle(deck)
    allocator = _CardAllocator(tuple(deck))
    layouts = [allocator.layout(clauses.get(key, blank), pile_count) for key in ("a", "b")]
    spit = [allocator.run(clauses.get(key, blank)) for key in ("a spit", "b spit")]
    draw = [allocator.run(clauses.get(key, blank)) for key in ("a draw", "b draw")]
    centre = [
        allocator.run(span) for span in _split_piles(clauses.get("centre", blank), 2, "the centre")
    ]
    omitted_spit = [
        spit[seat] for seat, key in enumerate(("a spit", "b spit")) if key not in clauses
    ]
    allocator.fill(fallback_runs=[run for run in centre if run] or omitted_spit)
    a, b = (
        Side(
            tuple(Pile(_cards_in(down), _cards_in(up)) for down, up in layouts[seat]),
            _cards_in(spit[seat]),
            _cards_in(draw[seat]),
        )
        for seat in SEATS
    )
    state = {
        name: read(clauses[key]) for key, (name, read) in _STATE_READERS.items() if key in clauses
    }
    return Table((a, b), (_cards_in(centre[0]), _cards_in(centre[1])), **state)


def _split_clauses(whole: Span) -> dict[str, Span]:
    """Returns the value of each `KEY: VALUE` clause, by its key in lower case."""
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
        # Drop a closing "." or "!", but keep "..." and "?", which stand for cards.
        clauses[key] = rest[0].split(r"(?<!\.)[.!]\s*$|(?<=\.\.\.)[.!]\s*$")[0]
    if not clauses:
        raise NotationError('the position is empty: an example is "A: 6h; B: Kd; centre: 5c | 9s"')
    return clauses


def _split_piles(value: Span, count: int, owner: str) -> list[Span]:
    piles = value.split(r"\|")
    if len(piles) > count:
        raise piles[count].error(f"{owner} has only {count} piles")
    return piles + [Span(value.source, 0, 0)] * (count - len(piles))


class _CardAllocator:
    """Tracks which cards the text has named, and assigns the others to its placeholders."""

    def __init__(self, deck: Cards) -> None:
        self.deck, self.unnamed = deck, list(deck)
        self.runs: list[_Run] = []

    def layout(self, value: Span, count: int) -> list[tuple[_Run, _Run]]:
        """Parses a layout, and returns the face-down and face-up cards of each pile."""
        piles: list[tuple[_Run, _Run]] = []
        for pile in _split_piles(value, count, "a layout under these rules"):
            parts = pile.split(r"[()]")
            if len(parts) == 1:
                piles.append(([], self.run(pile)))
            elif re.fullmatch(r"\s*\([^()]*\)[^()]*", pile.text):
                piles.append((self.run(parts[1]), self.run(parts[2])))
            else:
                raise pile.error("face-down cards come first, in one pair of brackets: (4c Qd) 6h")
        return piles

    def run(self, value: Span) -> _Run:
        """Parses one stack of cards, and remembers it so that `fill` can complete it."""
        run: _Run = []
        for word in value.find(r"[^\s,]+"):
            if unknown := re.fullmatch(r"\?(?:\*([0-9]{1,2}))?|\.\.\.|…", word.text):
                run += [word] * int(unknown[1] or 1)
            elif value.text.strip() != "-":
                run.append(self._take(word))
        self.runs.append(run)
        return run

    def _take(self, word: Span) -> Card:
        card = _parse_card(word)
        if card not in self.deck:
            raise word.error(f"{card} is a joker, and these rules have no jokers")
        if card not in self.unnamed:
            raise word.error(f"{card} is named twice")
        self.unnamed.remove(card)
        return card

    def fill(self, fallback_runs: list[_Run]) -> None:
        """Replaces each `?` with an unnamed card, and shares the rest among the `...` marks.

        If the text has no `...`, the remaining cards go at the bottom of `fallback_runs`.
        """
        leftover_slots = []
        for run in self.runs:
            for index, item in enumerate(run):
                if isinstance(item, Card):
                    continue
                if not item.text.startswith("?"):
                    leftover_slots.append((run, index))
                elif self.unnamed:
                    run[index] = self.unnamed.pop(0)
                else:
                    raise item.error(f"there are more than {len(self.deck)} cards")
        leftover_slots = leftover_slots or [(run, 0) for run in fallback_runs]
        if self.unnamed and not leftover_slots:
            raise NotationError(
                f"{len(self.unnamed)} cards are left over, and no centre pile can hold them: "
                'write "..." where they should go'
            )
        for share, (run, index) in reversed(list(enumerate(leftover_slots))):
            run[index:index] = self.unnamed[share :: len(leftover_slots)]


def _cards_in(run: _Run) -> Cards:
    return tuple(item for item in run if isinstance(item, Card))


def _significant_words(value: Span, count: int, example: str, *, name_at: int = 0) -> list[Span]:
    """Returns exactly `count` words of a value, ignoring filler words, or raises `NotationError`.

    If `name_at` is not 0, the word at that index may be a name written with spaces instead of
    underscores, so any extra words are joined to it.
    """
    words = [word for word in value.find(r"[^\s,()]+") if not _is_filler(word)]
    if name_at and (extra := len(words) - count) > 0:
        first, last = words[name_at], words[name_at + extra]
        words[name_at : name_at + extra + 1] = [Span(value.source, first.start, last.end)]
    if len(words) != count:
        raise value.error(f"expected something like {example}")
    return words


def _is_filler(word: Span) -> bool:
    return any(each in FILLER_WORDS for each in normalised_words(word.text)[:1])


def _parse_card(word: Span) -> Card:
    try:
        return Card.parse(word.text)
    except NotationError as error:
        raise word.error(str(error)) from None


def _parse_number(word: Span) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", word.text):
        raise word.error("expected a whole number")
    return int(word.text)


def _parse_choice(word: Span, options: Mapping[str, T]) -> T:
    for name, option in options.items():
        if name == word.text or normalised_name(name) == normalised_name(word.text) != "":
            return option
    raise word.error(f"expected one of {', '.join(options)}")


_SEATS = {str(seat): seat for seat in SEATS}


def _read_phase(value: Span) -> Phase:
    return _parse_choice(
        _significant_words(value, 1, "spit")[0], {phase.value: phase for phase in Phase}
    )


def _read_number(value: Span) -> int:
    return _parse_number(_significant_words(value, 1, "1")[0])


def _read_card(value: Span) -> Card:
    return _parse_card(_significant_words(value, 1, "9h")[0])


def _read_scores(value: Span) -> tuple[int, ...]:
    return tuple(map(_parse_number, _significant_words(value, 2, "12 0")))


def _read_called(value: Span) -> tuple[bool, ...]:
    called = [_parse_choice(word, _SEATS) for word in value.find(r"[^\s,]+")]
    return tuple(seat in called for seat in SEATS)


def _read_result(value: Span) -> RoundResult:
    number, winner, reason, *rest = _significant_words(
        value, 9, "1 A layout_empty 20 17 6 9 0 0", name_at=2
    )
    counts = [_parse_number(word) for word in rest]
    return RoundResult(
        _parse_number(number),
        _parse_choice(winner, {**_SEATS, "-": None}),
        _parse_choice(reason, {member.value: member for member in RoundReason}),
        (counts[0], counts[1]),
        (counts[2], counts[3]),
        (counts[4], counts[5]),
    )


def _read_outcome(value: Span) -> Outcome:
    winner, reason = _significant_words(value, 2, "A resigned", name_at=1)
    seat = _parse_choice(winner, _SEATS)
    # An outcome prints as "A wins the match (B resigned)", so skip the loser's name.
    reason = reason.split(rf"(?i)\b{seat.other}\s")[-1]
    return Outcome(seat, _parse_choice(reason, {member.value: member for member in OutcomeReason}))


_STATE_READERS: dict[str, tuple[str, Callable[[Span], Any]]] = {
    "phase": ("phase", _read_phase),
    "round": ("round", _read_number),
    "scores": ("scores", _read_scores),
    "called": ("called", _read_called),
    "chosen": ("chosen_centre", _read_number),
    "named": ("named_card", _read_card),
    "last round": ("last_round", _read_result),
    "outcome": ("outcome", _read_outcome),
}
_KEYS = ("A", "B", "A spit", "B spit", "A draw", "B draw", "centre", *_STATE_READERS)
