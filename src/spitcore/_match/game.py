"""A match, with all its secrets and all its history."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Never, cast, final

import attrs

from spitcore._display.drawing import draw_svg, draw_text
from spitcore._engine import legality, listing, predicates
from spitcore._engine.deal import deal, whole_deck
from spitcore._engine.decide import decide, start
from spitcore._engine.shuffle import SeededShuffler, resolve_seed
from spitcore._engine.validation import require_table
from spitcore._match import history, replay
from spitcore._match.history import Batch, History
from spitcore._match.replay import GameState
from spitcore._match.summary import RoundSummary, summarise
from spitcore._match.view import View, new_view
from spitcore._model.arguments import require, require_int
from spitcore._model.commands import Command
from spitcore._model.errors import NothingToUndo, OutOfRangeError, ReplayError
from spitcore._model.events import Event
from spitcore._model.hiding import hide_table, is_same_for_all_viewers
from spitcore._model.quick import quick_new
from spitcore._model.refusals import Refusal
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import SEATS, A, B, Seat, require_seat, require_viewer
from spitcore._model.table import Outcome, Phase, Table


class _Both:
    """The default of `legal_commands`, which must not be `None`."""

    def __repr__(self) -> str:
        return "<both seats>"


BOTH_SEATS = cast(Seat, _Both())


class _Past:
    """What a game holds beside its fields, out of reach of whatever prints or walks those."""

    __slots__ = ("_history", "_revision", "_shuffler")

    _history: History
    _revision: int
    _shuffler: SeededShuffler


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Game(_Past):
    """A match at one moment. Make one with `new`, `from_table` or `replay`.

    A game never changes: `apply` gives a new one, which shares its history with the old. Games are
    equal when their rules, events and seeds are.

    A game belongs to the host. Its table, events, seed and pickle, and what `check` and `undo` let
    one try out, all give hidden cards away. Players get a [`View`][spitcore.View].

    Examples:
        >>> game = Game.new(Rules.speed()).apply(Spit(Seat.A))
        >>> game.legal_commands()
        (Spit(seat=Seat.B, centre=None, card=None),)
    """

    rules: Rules = attrs.field(init=False)
    """The rules of the match."""
    table: Table = attrs.field(init=False)
    """The position, with every card known."""
    version: int = attrs.field(init=False)
    """How many events there have been."""

    def __init__(self, *_args: Never, **_kwargs: Never) -> None:
        raise TypeError("make a Game with Game.new, Game.from_table or Game.replay")

    @staticmethod
    def new(rules: Rules = Rules.classic(), *, seed: int | None = None) -> "Game":
        """A new match, dealt and waiting for both calls.

        Args:
            rules: The rule set.
            seed: Fixes every shuffle. Leave it out for real play, and it is 128 secret bits. A
                small seed can be guessed from one view in under a second, so it is for tests only.
        """
        seed = resolve_seed(seed)
        packs, _ = SeededShuffler(seed, 0).shuffle(whole_deck(require_rules(rules)))
        sides = deal(packs, rules)
        return game_from_table(Table(sides, ((), ()), Phase.SPIT), rules, seed)

    @staticmethod
    def from_table(table: Table, rules: Rules, *, seed: int | None = None) -> "Game":
        """A match that starts from this position.

        The phase is kept, except that a `PLAY` table with an empty centre is `SPIT`, and one that
        is blocked goes on as the rules say.

        Raises:
            PositionError: The position is not sound. It lists every defect.

        Examples:
            >>> rules = Rules.classic()
            >>> table = parse_position("A: 6h; B: Kd; centre: 5c | 9s", rules)
            >>> Game.from_table(table, rules).legal_commands(Seat.A)[0]
            Play(seat=Seat.A, card=Card.parse('6h'), centre=0)
        """
        rules, seed = require_rules(rules), resolve_seed(seed)
        require_table(table)
        return game_from_table(table, rules, seed)

    @staticmethod
    def replay(events: Iterable[Event], *, seed: int | None = None) -> "Game":
        """The game that these events make, once each has been checked against the rules.

        Past deals are in the events, so `seed` is only for the shuffles still to come. Any order of
        the right cards passes for a shuffle: `records.audit` compares them with the seed.

        Raises:
            ReplayError: An event breaks the rules, is missing, repeated or out of order, or the
                events stop in mid-command. It says which event, and why.

        Examples:
            >>> game = Game.new().apply(Spit(Seat.A)).apply(Spit(Seat.B))
            >>> Game.replay(game.events, seed=game.seed) == game
            True
        """
        batches = history.split(events)
        opening = next(batches, None)
        if opening is None:
            raise ReplayError(0, "there are no events, and a match begins with MatchStarted")
        state = replay.replay_opening(opening, resolve_seed(seed))
        for batch in batches:
            state = replay.replay_command(state, batch)
        return game_from_state(state)

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return self.table.phase

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended; `None` until it has."""
        return self.table.outcome

    @property
    def seed(self) -> int:
        """The secret behind every shuffle. Whoever has it knows every card to come."""
        return self._shuffler.seed

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event so far. Each reading builds the tuple anew; `events_since` costs less."""
        return history.last_events(self._history, self.version)

    def events_since(self, version: int) -> tuple[Event, ...]:
        """The events that came after the game had that version.

        Raises:
            OutOfRangeError: The version is negative, or later than this game's.
        """
        version = require_int(version, "version")
        if not 0 <= version <= self.version:
            raise OutOfRangeError(f"version must be from 0 to {self.version}, this game's own")
        return history.last_events(self._history, self.version - version)

    def steps(self) -> Iterator["Step"]:
        """Each accepted command from the first, with its events and the game after it.

        Examples:
            >>> game = Game.new().apply(Spit(Seat.B))
            >>> [(str(command), after.version) for command, events, after in game.steps()]
            [('spit', 2)]
        """
        opening, *batches = history.oldest_first(self._history)
        state = replay.fold_opening(opening, self.seed, self._revision)
        for batch in batches:
            state = replay.fold_command(state, batch)
            yield Step(history.command_for_event(batch[0]), batch, game_from_state(state))

    def round_summary(self) -> RoundSummary | None:
        """All that a round-end screen needs of the latest round to end in this game's events."""
        return summarise(history.newest_first(self._history), self.rules)

    def legal_commands(self, seat: Seat = BOTH_SEATS) -> tuple[Command, ...]:
        """The commands that the seat may give now, or with no argument A's and then B's.

        Calls or plays come first, by pile from the left and then by place; then moves, by pile and
        then by target. A command is accepted exactly when it is listed, except that `Resign` is
        never listed, and a call may name, or leave out, the place or card that it would get anyway.

        `None` is a `TypeError`, so that a spectator's `None` cannot list a private hand.
        """
        seats = SEATS if seat is BOTH_SEATS else (require_seat(seat),)
        return listing.legal_commands(self.table, self.rules, seats)

    def is_stuck(self, seat: Seat) -> bool:
        """Whether the seat has no play, and no moves that would lead to one or turn up a card.

        This looks at the cards alone, whatever the phase.
        """
        side = self.table.sides[require_seat(seat)]
        return predicates.is_stuck(side, self.table.centre, self.rules)

    def check(self, command: Command) -> Refusal | None:
        """Why the command would be refused, or `None` if it would be accepted.

        Examples:
            >>> Game.new().check(Slap(Seat.A, 0)).code
            RefusalCode.WRONG_PHASE
        """
        return legality.check(self.table, self.rules, command)

    def apply(self, command: Command) -> "Game":
        """The game after the command and all that follows from it.

        Raises:
            IllegalCommand: The command is refused. The error carries the `Refusal`.
        """
        after = decide(self.table, self.rules, command, self._shuffler)
        version, past = self.version + len(after.events), (self._history, after.events)
        return _new_game(self.rules, after.table, version, past, after.shuffler, self._revision)

    def undo(self, seat: Seat | None = None) -> "Game":
        """The game before the last command or, given a seat, before that seat's last command.

        This folds the match again from its start; to search, keep the earlier game instead.

        Raises:
            NothingToUndo: There is no such command.
        """
        require_viewer(seat)
        opening, *batches = history.oldest_first(self._history)
        while batches:
            command = history.command_for_event(batches.pop()[0])
            if seat is None or command.seat is seat:
                return _folded((opening, *batches), self.seed, self._revision)
        raise NothingToUndo(f"{f'{seat} has given no' if seat else 'there is no'} command to undo")

    def view(self, seat: Seat | None) -> View:
        """What the seat may know; `None` gives a spectator's view."""
        table = hide_table(self.table, self.rules, require_viewer(seat))
        return new_view(seat, self.rules, self.version, table)

    def to_svg(self) -> str:
        """The table as an SVG picture, which notebooks show by themselves.

        Face-down cards are face down, but both hands of Speed are shown, and so is a card named in
        a call: draw a view for a player.
        """
        return draw_svg(self.table, self.rules)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self.seed == other.seed and history.same_events(self._history, other._history)

    def __hash__(self) -> int:
        return hash((self.rules, self.version, self.table))

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[object, ...]]:
        return _folded, (history.oldest_first(self._history), self.seed, self._revision)

    def __copy__(self) -> "Game":
        return self

    def __deepcopy__(self, _memo: object) -> "Game":
        return self

    def __repr__(self) -> str:
        return (
            f"<Game of {self.rules!r}: round {self.table.round}, {self.phase.name}, "
            f"version {self.version}>"
        )

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        # Hypothesis would otherwise print an attrs class field by field, hidden cards and all.
        printer.text(repr(self))

    def __str__(self) -> str:
        return draw_text(self.table, self.rules)


_new_game = quick_new(Game, "_history", "_shuffler", "_revision")


@final
class Step(NamedTuple):
    """One accepted command, as `Game.steps` yields it."""

    command: Command
    """The command, spelled as `legal_commands` listed it."""
    events: tuple[Event, ...]
    """All that came of it."""
    game: Game
    """The game after it."""


def game_from_table(table: Table, rules: Rules, seed: int) -> Game:
    """`Game.from_table`, for arguments that are known to have the right types."""
    opening = start(table, rules, SeededShuffler(seed, 1))
    version, past = len(opening.events), (None, opening.events)
    return _new_game(rules, opening.table, version, past, opening.shuffler, replay.RULES_REVISION)


def game_from_state(state: GameState) -> Game:
    """The game that holds this."""
    return _new_game(*state)


def state_of(game: Game) -> GameState:
    """What the game holds, to fold more events onto."""
    return GameState(
        game.rules, game.table, game.version, game._history, game._shuffler, game._revision
    )


def initial_game(game: Game) -> Game:
    """The same match before its first command."""
    return _folded(history.oldest_first(game._history)[:1], game.seed, game._revision)


def require_game(value: object) -> Game:
    """The value, if it is a game."""
    return require(value, Game, "game", "a Game, such as Game.new()")


def _folded(batches: Iterable[Batch], seed: int, revision: int) -> Game:
    return game_from_state(replay.fold(batches, seed, revision))


def both_views(game: Game) -> tuple[View, View]:
    """Each seat's view. Where they see the same, the two have the one table."""
    first = game.view(A)
    if is_same_for_all_viewers(game.table, game.rules):
        return first, new_view(B, game.rules, game.version, first.table)
    return first, game.view(B)


def latest_events(game: Game) -> history.Batch:
    """What came of the last command, or of the opening if there has been none."""
    return game._history[1]


def batches_with_versions(game: Game) -> Iterator[tuple[history.Batch, int]]:
    """Each command's events and the version after them, without the cost of making the games."""
    opening, *batches = history.oldest_first(game._history)
    version = len(opening)
    for batch in batches:
        version += len(batch)
        yield batch, version
