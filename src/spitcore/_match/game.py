"""`Game`: the full state of a match, including its hidden cards and its history."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Never, cast, final

import attrs

from spitcore._display.drawing import draw_svg, draw_text
from spitcore._engine import legality, listing, predicates
from spitcore._engine.deal import deal, whole_deck
from spitcore._engine.decide import decide, start
from spitcore._engine.evolve import evolve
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
from spitcore._model.events import Dealt, Event
from spitcore._model.hiding import hide_table, is_same_for_all_viewers
from spitcore._model.quick import quick_new
from spitcore._model.refusals import Refusal
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import SEATS, A, B, Seat, require_seat, require_viewer
from spitcore._model.table import Outcome, Phase, Table


class _BothSeats:
    """The type of the default `seat` in `Game.legal_commands`, where `None` must be an error."""

    def __repr__(self) -> str:
        return "<both seats>"


BOTH_SEATS = cast(Seat, _BothSeats())


class _PrivateState:
    """Holds a game's history and seed outside its attrs fields.

    This hides them from tools that print or traverse those fields.
    """

    __slots__ = ("_history", "_revision", "_shuffler")

    _history: History
    _revision: int
    _shuffler: SeededShuffler


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Game(_PrivateState):
    """The full state of a match at one moment.

    Create a game with `Game.new`, `Game.from_table` or `Game.replay`. A game is immutable: `apply`
    returns a new game, which shares its history with the old one. Two games are equal if their
    rules, events and seeds are equal.

    Keep a game on the host, and send each player a [`View`][spitcore.View] instead. A game's table,
    events, seed and pickle all reveal hidden cards, and so does access to `check` or `undo`.

    Examples:
        >>> game = Game.new(Rules.speed()).apply(Spit(Seat.A))
        >>> game.legal_commands()
        (Spit(seat=Seat.B, centre=None, card=None),)
    """

    rules: Rules = attrs.field(init=False)
    """The rules of the match."""
    table: Table = attrs.field(init=False)
    """The current arrangement of the cards, including those that are hidden from the players."""
    version: int = attrs.field(init=False)
    """The number of events in the match so far."""

    def __init__(self, *_args: Never, **_kwargs: Never) -> None:
        raise TypeError("make a Game with Game.new, Game.from_table or Game.replay")

    @staticmethod
    def new(rules: Rules = Rules.classic(), *, seed: int | None = None) -> "Game":
        """Returns a new match, with the cards dealt and both seats still to call "spit".

        Args:
            rules: The rule set and its house rules.
            seed: Determines every shuffle of the match. Omit it for real play, to get a secure
                random 128-bit seed. Use small seeds only in tests: a player can find one from a
                single view in under a second.

        Raises:
            OutOfRangeError: `seed` has more than 1,024 bits.

        Examples:
            >>> Game.new(Rules.speed(), seed=7) == Game.new(Rules.speed(), seed=7)
            True
        """
        seed = resolve_seed(seed)
        packs, _ = SeededShuffler(seed, 0).shuffle(whole_deck(require_rules(rules)))
        sides = deal(packs, rules)
        return game_from_table(Table(sides, ((), ()), Phase.SPIT), rules, seed)

    @staticmethod
    def from_table(table: Table, rules: Rules, *, seed: int | None = None) -> "Game":
        """Returns a match that starts from a given arrangement of the cards, such as a test case or
        a puzzle.

        The match starts in the table's phase, with two exceptions for `PLAY`. If the centre is
        empty, the phase becomes `SPIT`. If both seats are stuck, the game emits `Blocked` and
        continues as the rules say.

        Args:
            table: The cards and the state of the match, with no card hidden. `parse_position`
                builds one from text.
            rules: The rules of the match.
            seed: Determines the shuffles that follow. The default is a secure random seed.

        Raises:
            PositionError: `table` is not valid under `rules`. The error lists every defect.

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
        """Rebuilds a game from its events, and verifies each event against the rules.

        Each shuffle must contain the right cards, but their order is not checked. To check that the
        order came from the seed, use `records.audit`.

        Args:
            events: All the events of the match, from `MatchStarted` on, with no cards hidden.
            seed: Determines future shuffles only, because past ones are in the events. The default
                is a secure random seed.

        Raises:
            ReplayError: An event breaks the rules or is missing, repeated or out of order, or the
                events end in the middle of a command. The error says which event, and why.

        Examples:
            >>> game = Game.new().apply(Spit(Seat.A)).apply(Spit(Seat.B))
            >>> Game.replay(game.events, seed=game.seed) == game
            True
        """
        batches = history.split(events)
        opening = next(batches, None)
        if opening is None:
            raise ReplayError(0, "there are no events; a match must begin with MatchStarted")
        state = replay.replay_opening(opening, resolve_seed(seed))
        for batch in batches:
            state = replay.replay_command(state, batch)
        return game_from_state(state)

    @property
    def phase(self) -> Phase:
        """The current phase, which determines the kinds of command that are legal."""
        return self.table.phase

    @property
    def outcome(self) -> Outcome | None:
        """The winner of the match and the reason, or `None` if the match is not over."""
        return self.table.outcome

    @property
    def seed(self) -> int:
        """The seed of the match's shuffles. Keep it secret: it reveals every future card."""
        return self._shuffler.seed

    @property
    def events(self) -> tuple[Event, ...]:
        """All the events of the match so far, oldest first.

        Each access builds a new tuple. If you need only recent events, `events_since` is faster.
        """
        return history.last_events(self._history, self.version)

    def events_since(self, version: int) -> tuple[Event, ...]:
        """Returns the events after an earlier version of this game, oldest first.

        Use this after `apply` to find out what to animate or to send to the players.

        Args:
            version: The `version` of the earlier game, or 0 for all events.

        Raises:
            OutOfRangeError: `version` is negative or greater than this game's version.

        Examples:
            >>> before = Game.new()
            >>> after = before.apply(Spit(Seat.A))
            >>> [type(event).__name__ for event in after.events_since(before.version)]
            ['Called']
        """
        version = require_int(version, "version")
        if not 0 <= version <= self.version:
            raise OutOfRangeError(f"version must be from 0 to {self.version}, the game's version")
        return history.last_events(self._history, self.version - version)

    def steps(self) -> Iterator["Step"]:
        """Yields a `Step` for each command applied so far, oldest first.

        A step holds the command, its events and the game after it. Use this to review a match one
        command at a time.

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
        """Returns a summary of the most recently ended round, for a round-end screen.

        The result is `None` if no round has ended in this game's events.
        """
        return summarise(history.newest_first(self._history), self.rules)

    def legal_commands(self, seat: Seat = BOTH_SEATS) -> tuple[Command, ...]:
        """Returns the commands that are legal at this point in the match.

        Use this to offer choices to a player or a bot. A seat's calls of "spit", or its plays (of a
        card onto a centre pile), come first, ordered by pile from the left and then by centre
        place. Its moves (of a card between its own piles) follow, ordered by source pile and then
        by target pile. In Stress, its slaps come last.

        `apply` accepts every listed command, and two kinds that are not listed. One is `Resign`.
        The other is a `Spit` that means the same as a listed one, with the default `centre` or
        `card` written out or left as `None`. For example, at the start of a match
        `Spit(Seat.A, centre=0)` is accepted for the listed `Spit(Seat.A)`.

        Args:
            seat: The seat whose commands to list. Omit it to get A's commands and then B's.

        Raises:
            TypeError: `seat` is `None`. A spectator's seat is `None`, and listing both seats'
                commands for a spectator would reveal private hands.

        Examples:
            >>> Game.new().legal_commands(Seat.A)
            (Spit(seat=Seat.A, centre=None, card=None),)
        """
        seats = SEATS if seat is BOTH_SEATS else (require_seat(seat),)
        return listing.legal_commands(self.table, self.rules, seats)

    def is_stuck(self, seat: Seat) -> bool:
        """Returns whether a seat is stuck: it has no card to play onto the centre, and moving cards
        between its own piles cannot lead to a play or turn up a card. In Stress, no seat is stuck
        while there is a pair to slap.

        The result depends only on the cards, not on the phase.
        """
        side = self.table.sides[require_seat(seat)]
        return predicates.is_stuck(side, self.table.centre, self.rules)

    def in_endgame(self, seat: Seat) -> bool:
        """Returns whether a seat is in the [endgame](../rules.md#the-endgame), as `View` does.

        It is if it has had no spit cards to flip since the centre was last empty, in rules with a
        slap.
        """
        return predicates.in_endgame(self.table, self.rules, require_seat(seat))

    def check(self, command: Command) -> Refusal | None:
        """Returns the reason why a command would be refused, or `None` if it is legal.

        Use this to test a command without applying it or catching an exception.

        Examples:
            >>> Game.new().check(Slap(Seat.A, 0)).code
            RefusalCode.WRONG_PHASE
        """
        return legality.check(self.table, self.rules, command)

    def apply(self, command: Command) -> "Game":
        """Applies a command and returns the resulting game. This game is unchanged.

        The result includes every automatic consequence, such as a card being turned up or the next
        round being dealt. `events_since` lists what happened.

        Raises:
            IllegalCommand: The command is not legal. The error's `refusal` says why.

        Examples:
            >>> Game.new().apply(Spit(Seat.A)).table.called
            (True, False)
        """
        after = decide(self.table, self.rules, command, self._shuffler)
        version, new_history = self.version + len(after.events), (self._history, after.events)
        return _new_game(
            self.rules, after.table, version, new_history, after.shuffler, self._revision
        )

    def undo(self, seat: Seat | None = None) -> "Game":
        """Returns the game as it was before the last command.

        This rebuilds the match from its first event. In a search, it is faster to keep a reference
        to the earlier game.

        Args:
            seat: If given, the seat whose last command to undo. Any later commands of the other
                seat are undone too.

        Raises:
            NothingToUndo: No command has been applied, or none by `seat`.

        Examples:
            >>> game = Game.new()
            >>> game.apply(Spit(Seat.A)).apply(Spit(Seat.B)).undo(Seat.A) == game
            True
        """
        require_viewer(seat)
        opening, *batches = history.oldest_first(self._history)
        while batches:
            command = history.command_for_event(batches.pop()[0])
            if seat is None or command.seat is seat:
                return _folded((opening, *batches), self.seed, self._revision)
        raise NothingToUndo(f"{f'{seat} has given no' if seat else 'there is no'} command to undo")

    def view(self, seat: Seat | None) -> View:
        """Returns the part of the game that a seat may see, which is safe to send to that player.

        Args:
            seat: The seat, or `None` for a spectator.

        Examples:
            >>> Game.new().view(Seat.A).table.sides[Seat.A].piles[1].down
            (None,)
        """
        table = hide_table(self.table, self.rules, require_viewer(seat))
        return new_view(seat, self.rules, self.version, table)

    def to_svg(self) -> str:
        """Returns the table as an SVG image. Notebooks display a game this way automatically.

        Do not show this image to a player, because it reveals private information: both hands in
        the game Speed, and any card that a seat chose when it called "spit". Use `View.to_svg` for
        a player. Face-down cards are drawn face down.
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
        # Hypothesis would otherwise print an attrs class field by field, including hidden cards.
        printer.text(repr(self))

    def __str__(self) -> str:
        return draw_text(self.table, self.rules)


_new_game = quick_new(Game, "_history", "_shuffler", "_revision")


@final
class Step(NamedTuple):
    """One command in a game's history, with its results. `Game.steps` yields these."""

    command: Command
    """The command, in the form in which `Game.legal_commands` listed it."""
    events: tuple[Event, ...]
    """The events that the command caused, in order."""
    game: Game
    """The game after the command was applied."""


def game_from_table(table: Table, rules: Rules, seed: int) -> Game:
    """Starts a match from a position, like `Game.from_table` but without checking types."""
    opening = start(table, rules, SeededShuffler(seed, 1))
    version, new_history = len(opening.events), (None, opening.events)
    return _new_game(
        rules, opening.table, version, new_history, opening.shuffler, replay.RULES_REVISION
    )


def game_from_state(state: GameState) -> Game:
    """Wraps a `GameState` in a `Game`."""
    return _new_game(*state)


def state_of(game: Game) -> GameState:
    """Returns a game's contents as a `GameState`, to which more events can be applied."""
    return GameState(
        game.rules, game.table, game.version, game._history, game._shuffler, game._revision
    )


def initial_game(game: Game) -> Game:
    """Returns the game as it was before its first command."""
    return _folded(history.oldest_first(game._history)[:1], game.seed, game._revision)


def require_game(value: object) -> Game:
    """Returns `value`, or raises a `TypeError` if it is not a `Game`."""
    return require(value, Game, "game", "a Game, such as Game.new()")


def _folded(batches: Iterable[Batch], seed: int, revision: int) -> Game:
    return game_from_state(replay.fold(batches, seed, revision))


def both_views(game: Game) -> tuple[View, View]:
    """Returns A's view and B's view. They share one table object if both see the same cards."""
    first = game.view(A)
    if is_same_for_all_viewers(game.table, game.rules):
        return first, new_view(B, game.rules, game.version, first.table)
    return first, game.view(B)


def latest_events(game: Game) -> history.Batch:
    """Returns the events of the last command, or the opening events if there is no command yet."""
    return game._history[1]


def recent_commands(game: Game) -> Iterator[tuple[Batch, int]]:
    """Yields each command's events and the version after them, from the newest backwards."""
    (earlier, batch), version = game._history, game.version
    while earlier is not None:
        yield batch, version
        version -= len(batch)
        earlier, batch = earlier


def cards_at(game: Game, version: int) -> Table:
    """Returns the table at an earlier version, but with the current scores and last round.

    It folds only the events since the deal before that version, so its cost does not grow with the
    match. The result is good for checking a command, because no check reads the scores.
    """
    events: list[Event] = []
    for event in itertools.islice(
        history.newest_first(game._history), game.version - version, None
    ):
        events.append(event)
        if isinstance(event, Dealt):
            break
    return functools.reduce(evolve, reversed(events), game.table)
