"""Writes the text that the web page shows: rules, player names, refusals and results.

The sentences come from `spitcore.words`, so the page needs no knowledge of the rules. room.py uses
this module on the server, and ../in_browser/solo.py uses it in the browser.
"""

import functools
import json

import attrs

from spitcore import Rules, RulesError, Seat, records
from spitcore.live import Host, HostMessage, Rejection, Update, to_json
from spitcore.words import Words

DEFAULT_NAMES = {"seat.A": "Player 1", "seat.B": "Player 2"}


def describe(rules: Rules | RulesError, time_limit: float | None) -> str:
    """Returns the JSON `description` message: how to play `rules`, or why they are invalid."""
    if isinstance(rules, RulesError):
        fields = {"setting": rules.setting, "problem": Words().say(rules)}
        return json.dumps({"type": "description", **fields})
    return json.dumps({"type": "description", **_rules_text(rules, time_limit)})


def _rules_text(rules: Rules, time_limit: float | None) -> dict[str, object]:
    return {"game": Words().say(rules), "help": Words().help(rules, time_limit=time_limit)}


class Narrator:
    """Writes the text of one match for each reader: a seat, or `None` for a spectator."""

    def __init__(self, host: Host, bot: str | None, time_limit: float | None = None) -> None:
        self._host = host
        self._time_limit = None if bot else time_limit
        self.names: list[str | None] = [None, bot and f"{bot.capitalize()} bot"]
        self.rematch_by: Seat | None = None

    @property
    def captions_key(self) -> object:
        """A value that changes whenever the captions do, and is much cheaper to compute."""
        table = self._host.game.table
        ended = table.last_round, table.outcome
        return *self.names, self.rematch_by, table.round, any(table.centre), ended

    def render(self, message: HostMessage, reader: Seat | None) -> str:
        """Returns a host's message as JSON, with any error or refusal reworded for `reader`."""
        match message:
            case Rejection():
                message = attrs.evolve(message, message=self._words(reader).say(message))
            case Update(reply=reply) if reply and reply.refusal:
                refusal = attrs.evolve(
                    reply.refusal, message=self._words(reader).say(reply.refusal)
                )
                message = attrs.evolve(message, reply=attrs.evolve(reply, refusal=refusal))
        return to_json(message)

    def captions(self, reader: Seat | None) -> str:
        """Returns the JSON `captions` message: the rules, names and results, for `reader`."""
        game, words = self._host.game, self._words(reader)
        summary = game.round_summary()
        is_next_round_dealt = summary and summary.result.round < game.table.round
        # The previous round's summary is shown only until the next round's first flip.
        if is_next_round_dealt and any(game.table.centre):
            summary = None
        fields = {
            "names": [words.say(seat) for seat in Seat],
            "round": summary and words.say(summary, game),
            "outcome": game.outcome and words.say(game.outcome),
            "statistics": game.outcome and self._statistics,
            "rematch_by": self.rematch_by and self.rematch_by.name,
        }
        return json.dumps(
            {"type": "captions", **_rules_text(game.rules, self._time_limit), **fields}
        )

    @functools.cached_property
    def _statistics(self) -> dict[str, list[int | None]]:
        tallies = records.statistics(self._host.record).total
        rows: dict[str, list[int | None]] = {
            "Cards played": [each.plays for each in tallies],
            "Cards a minute": [
                None if each.plays_per_minute is None else round(each.plays_per_minute)
                for each in tallies
            ],
            "Longest run": [each.longest_run for each in tallies],
        }
        if self._host.game.rules.traits.has_slap:
            rows["Slaps won"] = [each.slaps_won for each in tallies]
        return rows

    def _words(self, reader: Seat | None) -> Words:
        return Words(self.names, reader=reader, templates=DEFAULT_NAMES)
