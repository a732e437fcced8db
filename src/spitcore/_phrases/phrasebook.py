"""Filling templates in, for one reader."""

import functools
import re
from collections.abc import Mapping, Sequence

import attrs

from spitcore._model.cards import CARD_NAMES, RANK_LETTERS, Card
from spitcore._model.refusals import Facts
from spitcore._model.seats import Seat

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class _Name(str):
    """A player's own name, whose capitals are left alone."""

    __slots__ = ()


@attrs.frozen
class Phrasebook:
    """The templates, and who is who."""

    templates: Mapping[str, str]
    names: Sequence[str | None]
    reader: Seat | None

    def fill(self, key: str, seat: Seat | None = None, **values: object) -> str:
        """The template with these values. `seat` is whom it is about."""
        if seat is not None:
            values |= {"seat": self.seat(seat), "other": self.seat(seat.other)}
            if self.reader is not None:
                key = self._variant(key, "you" if seat is self.reader else "other")
        # In one pass, so that braces in a name are never taken for a placeholder.
        return PLACEHOLDER.sub(lambda found: _value(found[1], values), self.templates[key])

    def join(self, how: str, parts: Sequence[str]) -> str:
        """The parts, as a list, as choices or as sentences."""
        return functools.reduce(lambda a, b: self.fill(f"join.{how}", first=a, second=b), parts)

    def seat(self, seat: Seat, *, capital: bool = False) -> str:
        """What the reader calls a player."""
        if capital:
            return _value("Seat", {"seat": self.seat(seat)})
        if seat is self.reader:
            return self.fill("seat.reader")
        if name := self.names[seat]:
            return _Name(name)
        return self.fill(f"seat.{seat}" if self.reader is None else "seat.opponent")

    def card(self, card: Card) -> str:
        """A card by itself: 10♥."""
        rank, suit = CARD_NAMES[card][0], CARD_NAMES[card][1]
        return self.fill("card", rank=self.fill(f"rank.{rank}"), suit=self.fill(f"suit.{suit}"))

    def the_card(self, card: Card | None) -> str | None:
        """A card in a sentence: the 10♥."""
        return card and self.fill("the_card", card=self.card(card))

    def centre(self, place: int | None) -> str | None:
        """A centre place, by where it lies."""
        return None if place is None else self.fill(f"centre.{place}")

    def cards(self, count: int) -> str:
        """A number of cards."""
        return self.fill("cards.one" if count == 1 else "cards", count=count)

    def refusal(self, facts: Facts, **more: object) -> str:
        """Why a command was refused."""
        ranks = [self.fill(f"any.{RANK_LETTERS[rank]}") for rank in facts.ranks]
        if len(ranks) > 2:
            ranks = [self.join("list", ranks[:-1]), ranks[-1]]
        values = {
            "card": self.the_card(facts.card),
            "on": self.the_card(facts.on),
            "ranks": self.join("or", ranks) if ranks else None,
            "centre": self.centre(facts.centre),
            "last_pile": facts.last_pile,
        }
        return self.fill(f"refusal.{facts.case}", facts.seat, **values | more)

    def _variant(self, key: str, suffix: str) -> str:
        return f"{key}.{suffix}" if f"{key}.{suffix}" in self.templates else key


def _value(name: str, values: Mapping[str, object]) -> str:
    """What a placeholder stands for. With a capital it gives one, and with no value it stays."""
    value = values.get(name.lower())
    if value is None:
        return f"{{{name}}}"
    text = str(value)
    return text[:1].upper() + text[1:] if name[0].isupper() and type(value) is not _Name else text
