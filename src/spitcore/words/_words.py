"""Words, as their caller sees them."""

import re
import reprlib
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar, final

from spitcore._match.game import Game
from spitcore._match.messages import Rejection
from spitcore._match.summary import RoundSummary
from spitcore._match.view import View
from spitcore._model.arguments import require, require_duration, require_pair, wrong_type
from spitcore._model.cards import Card
from spitcore._model.errors import NotationError, RulesError
from spitcore._model.events import Event, SeenEvent
from spitcore._model.refusals import Refusal
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import Seat, require_viewer
from spitcore._model.table import Outcome, RoundResult
from spitcore._phrases.english import ENGLISH
from spitcore._phrases.phrasebook import PLACEHOLDER, Phrasebook
from spitcore.words import _help, _sentences

_PLACEHOLDERS = {name.lower() for text in ENGLISH.values() for name in PLACEHOLDER.findall(text)}
_PLACEHOLDERS.add("last_pile")
# These would move a terminal's cursor, break a line, or turn the rest of the sentence round.
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@final
class Words:
    """Puts what happens into words for one reader.

    The result is plain text, with each name as it was given but for control characters. Show it as
    text, and never as markup.

    Examples:
        >>> played = Played(Seat.A, Card.parse("Th"), pile=2, centre=0)
        >>> Words(reader=Seat.A).say(played), Words(("Ann", "Bo")).say(played)
        ('You play the 10♥', 'Ann plays the 10♥')
    """

    ENGLISH: ClassVar[Mapping[str, str]] = ENGLISH
    """Every template, by its key. `json.dumps(dict(Words.ENGLISH))` gives them to a page."""

    def __init__(
        self,
        names: Sequence[str | None] = (None, None),
        *,
        reader: Seat | None = None,
        templates: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        """Words for a player or a spectator.

        Args:
            names: Each seat's player. One with no name is "your opponent" or "the first player".
            reader: The seat that is "you"; `None` for a spectator.
            templates: Any to take the place of the English ones.

        Raises:
            NotationError: A template has a key or a placeholder that does not exist.
        """
        names = require_pair(names, "names", '("Ann", None)')
        shown = [None if name is None else _as_text(name) for name in names]
        self._book = Phrasebook({**ENGLISH, **_checked(templates)}, shown, require_viewer(reader))

    def say(
        self,
        thing: SeenEvent
        | Refusal
        | Rejection
        | RoundResult
        | RoundSummary
        | Outcome
        | Card
        | Seat
        | Rules
        | RulesError,
        view: View | Game | None = None,
    ) -> str:
        """It in words. An event is told as the reader may see it, so no hidden card is named.

        Args:
            thing: What to say. A refusal with no facts gives its own message, in English.
            view: The match after it, by which a pile is "the smaller" and not just "the left".
        """
        book = self._book
        if not isinstance(view, View | Game | None):
            raise wrong_type("view", "a View or a Game", view)
        match thing:
            case Card():
                return book.card(thing)
            case Seat():
                return book.seat(thing, capital=True)
            case Refusal(facts=facts) if facts and f"refusal.{facts.case}" in book.templates:
                return book.refusal(facts)
            case Rejection(code=code) if f"error.{code}" in book.templates:
                return book.fill(f"error.{code}")
            case Refusal() | Rejection():
                return thing.message
            case Rules():
                return _help.title(book, thing)
            case RulesError():
                return _sentences.rules_error(book, thing)
            case RoundResult():
                return _sentences.result(book, thing, view)
            case RoundSummary():
                return _sentences.summary(book, thing, view)
            case Outcome():
                return _sentences.outcome(book, thing)
        if not isinstance(thing, Event):
            raise wrong_type(
                "thing", "an event, refusal, result, outcome, card, seat or rules", thing
            )
        return _sentences.event(book, thing.seen_by(book.reader), view)

    def help(self, rules: Rules, *, time_limit: float | None = None) -> dict[str, str]:
        """How to play by these rules, for a beginner: a few headings, each with a paragraph.

        Args:
            rules: The rules being played.
            time_limit: The host's, if it has one.
        """
        if time_limit is not None:
            time_limit = require_duration(time_limit, "time_limit", zero=False)
        return _help.paragraphs(self._book, require_rules(rules), time_limit)


def _as_text(name: str) -> str:
    return _CONTROLS.sub("\ufffd", require(name, str, "a name", "a str or None"))


def _checked(templates: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(templates, Mapping):
        raise wrong_type("templates", 'a dict, such as {"blocked": "Stuck!"}', templates)
    for key, text in templates.items():
        stem = re.sub(r"\.(you|other)$", "", require(key, str, "a template's key", "a str"))
        # A server's own errors may have templates too.
        if stem not in ENGLISH and not key.startswith("error."):
            raise NotationError(f"there is no template {reprlib.repr(key)}: see Words.ENGLISH")
        for name in PLACEHOLDER.findall(require(text, str, f"the template {key}", "a str")):
            if name.lower() not in _PLACEHOLDERS:
                raise NotationError(f"the template {key} has {{{name}}}, which is no placeholder")
    return templates
