"""The words round the table, so that a page need not make a sentence of its own."""

import functools
import json

import attrs

from spitcore import Rules, RulesError, Seat, records
from spitcore.live import Host, HostMessage, Rejection, Update, to_json
from spitcore.words import Words

UNNAMED = {"seat.A": "Player 1", "seat.B": "Player 2"}


def describe(rules: Rules | RulesError, time_limit: float | None) -> str:
    """What a start screen says of the chosen rules: how they are played, or what is wrong."""
    if isinstance(rules, RulesError):
        said = {"setting": rules.setting, "problem": Words().say(rules)}
        return json.dumps({"type": "description", **said})
    return json.dumps({"type": "description", **_lesson(rules, time_limit)})


def _lesson(rules: Rules, time_limit: float | None) -> dict[str, object]:
    return {"game": Words().say(rules), "help": Words().help(rules, time_limit=time_limit)}


class Narrator:
    """Tells one match to each of its readers."""

    def __init__(self, host: Host, bot: str | None, time_limit: float | None = None) -> None:
        self._host = host
        self._time_limit = None if bot else time_limit
        self.names: list[str | None] = [None, bot and f"{bot.capitalize()} bot"]
        self.rematch_by: Seat | None = None

    @property
    def stage(self) -> object:
        """Changes whenever the captions do, and is far quicker to work out."""
        table = self._host.game.table
        ended = table.last_round, table.outcome
        return *self.names, self.rematch_by, table.round, any(table.centre), ended

    def retell(self, message: HostMessage, reader: Seat | None) -> str:
        """A host's message as JSON, with a refusal that has its facts in the reader's words."""
        match message:
            case Rejection():
                message = attrs.evolve(message, message=self._words(reader).say(message))
            case Update(reply=reply) if reply and reply.refusal:
                said = attrs.evolve(reply.refusal, message=self._words(reader).say(reply.refusal))
                message = attrs.evolve(message, reply=attrs.evolve(reply, refusal=said))
        return to_json(message)

    def captions(self, reader: Seat | None) -> str:
        game, words = self._host.game, self._words(reader)
        summary = game.round_summary()
        has_been_dealt_since = summary and summary.result.round < game.table.round
        if has_been_dealt_since and any(game.table.centre):  # After the next flip it is old news.
            summary = None
        said = {
            "names": [words.say(seat) for seat in Seat],
            "round": summary and words.say(summary, game),
            "outcome": game.outcome and words.say(game.outcome),
            "statistics": game.outcome and self._statistics,
            "rematch_by": self.rematch_by and self.rematch_by.name,
        }
        return json.dumps({"type": "captions", **_lesson(game.rules, self._time_limit), **said})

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
        return Words(self.names, reader=reader, templates=UNNAMED)
