"""A match, with what its record says of it besides the events."""

import re
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import TypeAlias, final

import attrs

from spitcore._json.record_lines import MAX_NAME_LENGTH, MAX_TAGS, MAX_TAGS_LENGTH
from spitcore._match import history
from spitcore._match.game import Game, require_game
from spitcore._model.arguments import (
    require,
    require_bool,
    require_duration,
    require_pair,
    wrong_type,
)
from spitcore._model.errors import OutOfRangeError
from spitcore._model.rules import Rules

Names: TypeAlias = tuple[str | None, str | None]

NO_NAMES: Names = (None, None)


@final
@attrs.frozen
class Record:
    """A game with its players' names, its tags and its times. Like a game, it holds secrets.

    With none of them it is written in [format 1](../formats.md#saved-matches), and gains no times
    as it goes on. To change a name or a tag, use `attrs.evolve`.

    Raises:
        OutOfRangeError: A text is too long, or the times do not suit the game.

    Examples:
        >>> game = Game.new().apply(Spit(Seat.A))
        >>> record = Record(game, ("Ann", "Zoë"), {"event": "Final"}, times=(1.5,))
        >>> loads_record(dumps(record)) == record
        True
    """

    game: Game
    """The match."""
    names: tuple[str | None, str | None] = (None, None)
    """Each seat's player, in any text of up to 100 characters; `None` if it is not known."""
    tags: Mapping[str, str] = attrs.field(default=MappingProxyType({}), hash=False)
    """Whatever else you would keep: up to 100 texts, of 4,000 characters in all with their keys."""
    times: tuple[float | None, ...] | None = attrs.field(default=None, repr=False)
    """For each of `game.steps()`, the seconds since the match began, pauses left out, or `None` if
    that is not known. In format 1 the whole is `None`."""
    has_seed: bool = True
    """False if it was saved without its seed. The game then has a fresh one, which is not saved."""

    def __attrs_post_init__(self) -> None:
        require_game(self.game)
        object.__setattr__(self, "names", _require_names(self.names))
        object.__setattr__(self, "tags", _require_tags(self.tags))
        require_bool(self.has_seed, "has_seed")
        if self.times is not None:
            object.__setattr__(self, "times", _require_times(self.times, self.game))
        elif self.names != NO_NAMES or self.tags:
            object.__setattr__(self, "times", (None,) * _count_commands(self.game))

    @staticmethod
    def new(
        rules: Rules = Rules.classic(),
        *,
        names: tuple[str | None, str | None] = (None, None),
        tags: Mapping[str, str] = MappingProxyType({}),
        seed: int | None = None,
    ) -> "Record":
        """The record of a `Game.new`, which keeps times even if it has no names or tags."""
        return Record(Game.new(rules, seed=seed), names, tags, times=())

    def __reduce__(self) -> tuple[Callable[..., "Record"], tuple[object, ...]]:
        return Record, (self.game, self.names, dict(self.tags), self.times, self.has_seed)


def as_record(match: Game | Record) -> Record:
    """The record, or that of a bare game."""
    if isinstance(match, Record):
        return match
    return Record(require(match, Game, "game", "a Game or a Record, such as Game.new()"))


def latest_time(times: Iterable[float | None] | None) -> float:
    """The last of a record's times that is known, or 0."""
    return max(filter(None, times or ()), default=0.0)


def require_next_time(time: float, latest: float) -> float:
    """A command's time, which is not before that of any earlier command."""
    if (seconds := require_duration(time, "a time")) < latest:
        raise OutOfRangeError(f"the times run backwards, from {latest} to {seconds}")
    return seconds


def _count_commands(game: Game) -> int:
    return len(history.oldest_first(game._history)) - 1


def _require_times(times: Iterable[float | None], game: Game) -> tuple[float | None, ...]:
    if not isinstance(times, Iterable):
        raise wrong_type("times", "a list of seconds, with one for each command", times)
    checked: list[float | None] = []
    latest = 0.0
    for time in times:
        if time is not None:
            time = latest = require_next_time(time, latest)
        checked.append(time)
    if len(checked) != (commands := _count_commands(game)):
        raise OutOfRangeError(
            f"there must be a time or None for each command: {commands}, not {len(checked)}"
        )
    return tuple(checked)


def _require_names(names: Names) -> Names:
    names = require_pair(names, "names", '("Ann", None)')
    first, second = (None if name is None else _require_text(name, "a name") for name in names)
    if max(len(first or ""), len(second or "")) > MAX_NAME_LENGTH:
        raise OutOfRangeError(f"a name holds at most {MAX_NAME_LENGTH} characters")
    return first, second


def _require_tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(tags, Mapping):
        raise wrong_type("tags", 'a dict, such as {"event": "Final"}', tags)
    if len(tags) > MAX_TAGS:
        raise OutOfRangeError(f"there are at most {MAX_TAGS} tags")
    own = {_require_text(k, "a tag's key"): _require_text(v, "a tag") for k, v in tags.items()}
    if sum(map(len, [*own, *own.values()])) > MAX_TAGS_LENGTH:
        raise OutOfRangeError(f"the tags hold at most {MAX_TAGS_LENGTH:,} characters in all")
    return MappingProxyType(own)


def _require_text(text: object, name: str) -> str:
    text = require(text, str, name, "a str")
    # No encoding can write a lone surrogate, and reading turns a byte that is not UTF-8 into one.
    if re.search("[\ud800-\udfff]", text):
        raise OutOfRangeError(f"{name} has a lone surrogate, or a byte that is not UTF-8")
    return text
