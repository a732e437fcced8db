"""Fills in message templates from the point of view of one reader."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence

import attrs

from spitcore._model.cards import CARD_NAMES, RANK_LETTERS, Card
from spitcore._model.refusals import Facts
from spitcore._model.seats import Seat

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class _Name(str):
    """Marks a player's name, so that its capitalisation is never changed."""

    __slots__ = ()


def english_plural(number: float) -> str:
    """Returns the CLDR plural category of a number in English."""
    return "one" if number == 1 else "other"


@attrs.frozen
class Phrasebook:
    """A set of templates, with the players' names and the reader's seat (`None`: a spectator)."""

    templates: Mapping[str, str]
    names: Sequence[str | None]
    reader: Seat | None
    plural: Callable[[float], str] = english_plural

    def fill(self, key: str, seat: Seat | None = None, **values: object) -> str:
        """Returns the template `key` with its placeholders replaced by `values`.

        `seat` is the player that the text is about, and supplies `{seat}` and `{other}`. If the
        reader is that player or the opponent, the template `key.you` or `key.other`, respectively,
        is used where it exists. So is that template's plural form for `count`, such as `key.one`.
        """
        if seat is not None:
            values |= {"seat": self.seat(seat), "other": self.seat(seat.other)}
            if self.reader is not None:
                key = self._variant(key, "you" if seat is self.reader else "other")
        if isinstance(count := values.get("count"), int | float):
            # In a sentence about a player, `.other` means the opponent and is not a plural form.
            if (category := self.plural(count)) != "other" or seat is None:
                key = self._variant(key, category)
            values["count"] = f"{count:g}" if isinstance(count, float) else count
        # A single pass ensures that braces in a player's name are never read as a placeholder.
        return PLACEHOLDER.sub(
            lambda match: _placeholder_text(match[1], values), self.templates[key]
        )

    def join(self, style: str, parts: Sequence[str]) -> str:
        """Joins `parts` with the template `join.<style>`, such as `join.list` or `join.or`."""
        return functools.reduce(lambda a, b: self.fill(f"join.{style}", first=a, second=b), parts)

    def seat(self, seat: Seat, *, capital: bool = False) -> str:
        """Returns the reader's term for a player, such as "you", "your opponent" or a name."""
        if capital:
            return _placeholder_text("Seat", {"seat": self.seat(seat)})
        if seat is self.reader:
            return self.fill("seat.reader")
        if name := self.names[seat]:
            return _Name(self.fill("name", name=_Name(name)))
        return self.fill(f"seat.{seat}" if self.reader is None else "seat.opponent")

    def card(self, card: Card) -> str:
        """Returns a card's label, such as "10♥" or "red joker"."""
        if card.is_joker:
            return self.fill(f"joker.{card.colour}")
        rank, suit = CARD_NAMES[card][0], CARD_NAMES[card][1]
        return self.fill("card", rank=self.fill(f"rank.{rank}"), suit=self.fill(f"suit.{suit}"))

    def the_card(self, card: Card | None) -> str | None:
        """Returns a card as it is written in a sentence, such as "the 10♥"."""
        return card and self.fill("the_card", card=self.card(card))

    def centre(self, place: int | None) -> str | None:
        """Returns the name of a centre place, such as "the left pile"."""
        return None if place is None else self.fill(f"centre.{place}")

    def cards(self, count: int) -> str:
        """Returns a number of cards as text, such as "1 card" or "3 cards"."""
        return self.fill("cards", count=count)

    def refusal(self, facts: Facts, **overrides: object) -> str:
        """Returns the message for a refusal. `overrides` replace values taken from `facts`."""
        ranks = [self.fill(f"any.{RANK_LETTERS[rank]}") for rank in facts.ranks]
        if len(ranks) > 2:
            ranks = [self.join("list", ranks[:-1]), ranks[-1]]
        values = {
            "card": self.the_card(facts.card),
            "on": self.the_card(facts.on),
            "ranks": self.join("or", ranks) if ranks else None,
            "centre": self.centre(facts.centre),
            "last_pile": None if facts.last_pile is None else facts.last_pile + 1,
        }
        return self.fill(f"refusal.{facts.case}", facts.seat, **values | overrides)

    def _variant(self, key: str, suffix: str) -> str:
        return f"{key}.{suffix}" if f"{key}.{suffix}" in self.templates else key


def _placeholder_text(name: str, values: Mapping[str, object]) -> str:
    """Returns the text that replaces a placeholder.

    A capitalised placeholder, such as `{Card}`, capitalises its value, unless that is a player's
    name. A placeholder with no value is left unchanged.
    """
    value = values.get(name.lower())
    if value is None:
        return f"{{{name}}}"
    text = str(value)
    return text[:1].upper() + text[1:] if name[0].isupper() and type(value) is not _Name else text
