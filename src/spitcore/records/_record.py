"""The `Record` class: a game with its players' names, its tags and its command times."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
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
from spitcore._model.quick import quick_new
from spitcore._model.rules import Rules

_Names: TypeAlias = tuple[str | None, str | None]

NO_NAMES: _Names = (None, None)


@final
@attrs.frozen
class Record:
    """A game together with its players' names, its tags and the time of each command.

    Use a `Record` in place of a `Game` to save these details with a match. Like a `Game`, it
    contains the hidden cards and the seed, so keep it from the players. To change a name or a tag,
    use `attrs.evolve`.

    To have a `Host` time each command, start with `Record.new`. A plain `Record(game)`, with no
    names, tags or times, stays untimed and is saved in [format 1](../formats.md#saved-matches).

    Raises:
        OutOfRangeError: A name or the tags exceed their limits, or `times` decreases or does not
            have one item for each command.

    Examples:
        >>> game = Game.new().apply(Spit(Seat.A))
        >>> record = Record(game, ("Ann", "Zoë"), {"event": "Final"}, times=(1.5,))
        >>> loads_record(dumps(record)) == record
        True
    """

    game: Game
    """The match, with all its events so far."""
    names: tuple[str | None, str | None] = (None, None)
    """The name of each seat's player, of up to 100 characters, or `None` if it is unknown."""
    tags: Mapping[str, str] = attrs.field(default=MappingProxyType({}), hash=False)
    """Free-form metadata: up to 100 strings, with at most 4,000 characters in keys and values."""
    times: tuple[float | None, ...] | None = attrs.field(default=None, repr=False)
    """The time of each command, in the order of `game.steps()`, in seconds since the match began,
    excluding pauses.

    An item is `None` if its time is unknown. The field itself is `None` if the record does not keep
    times, as when it is loaded from a file in format 1 whose lines have none.
    """
    has_seed: bool = True
    """Whether the record includes its seed.

    If a match was saved without its seed, the loaded game has a new seed, which is never saved.
    """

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
        """Deals a new match and returns it as a `Record`: a game with its players' names, its tags
        (metadata) and the time of each command.

        Pass the result to a `Host`, which then notes when each command is applied.

        Args:
            rules: The rules to play by.
            names: The name of each seat's player, or `None` if it is unknown.
            tags: Free-form metadata to save with the match.
            seed: The seed for every shuffle. The default is a secure random seed.

        Examples:
            >>> Record.new(names=("Ann", "Bo")).times
            ()
        """
        return Record(Game.new(rules, seed=seed), names, tags, times=())

    def __reduce__(self) -> tuple[Callable[..., "Record"], tuple[object, ...]]:
        return Record, (self.game, self.names, dict(self.tags), self.times, self.has_seed)


def as_record(match: Game | Record) -> Record:
    """Returns a `Record` unchanged, or wraps a `Game` in a record with no names, tags or times."""
    if isinstance(match, Record):
        return match
    return Record(require(match, Game, "game", "a Game or a Record, such as Game.new()"))


_new_record = quick_new(Record)


def continued(record: Record, game: Game, times: Iterable[float | None]) -> Record:
    """Returns the record with a later game and all its times, which must already be valid.

    Unlike `attrs.evolve`, this does not validate the whole match again.
    """
    kept = None if record.times is None else tuple(times)
    return _new_record(game, record.names, record.tags, kept, record.has_seed)


def latest_time(times: Sequence[float | None] | None) -> float:
    """Returns the latest known time in a record's times, or 0 if none is known."""
    return next(filter(None, reversed(times or ())), 0.0)


def require_next_time(time: float, latest: float) -> float:
    """Returns a command's time as a float, or raises if it is invalid or before `latest`."""
    if (seconds := require_duration(time, "a time")) < latest:
        raise OutOfRangeError(f"times must not decrease, but {seconds} follows {latest}")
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
            f"times must have one item for each command: {commands}, not {len(checked)}"
        )
    return tuple(checked)


def _require_names(names: _Names) -> _Names:
    names = require_pair(names, "names", '("Ann", None)')
    first, second = (None if name is None else _require_text(name, "a name") for name in names)
    if max(len(first or ""), len(second or "")) > MAX_NAME_LENGTH:
        raise OutOfRangeError(f"a name holds at most {MAX_NAME_LENGTH} characters")
    return first, second


def _require_tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(tags, Mapping):
        raise wrong_type("tags", 'a dict, such as {"event": "Final"}', tags)
    if len(tags) > MAX_TAGS:
        raise OutOfRangeError(f"a record can have at most {MAX_TAGS} tags")
    checked = {_require_text(k, "a tag's key"): _require_text(v, "a tag") for k, v in tags.items()}
    if sum(map(len, [*checked, *checked.values()])) > MAX_TAGS_LENGTH:
        raise OutOfRangeError(f"the tags hold at most {MAX_TAGS_LENGTH:,} characters in all")
    return MappingProxyType(checked)


def _require_text(text: object, name: str) -> str:
    text = require(text, str, name, "a str")
    # A lone surrogate cannot be encoded. It also stands for an invalid UTF-8 byte in a loaded file.
    if re.search("[\ud800-\udfff]", text):
        raise OutOfRangeError(f"{name} has a lone surrogate, or a byte that is not UTF-8")
    return text
