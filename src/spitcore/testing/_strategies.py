"""Hypothesis strategies that generate rules, games, positions and commands."""

import contextlib
from random import Random

from spitcore._match.game import Game
from spitcore._model.arguments import require_bool
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.errors import RulesError
from spitcore._model.house_rules import MAX_LAYOUT_CARDS, HouseRule
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import SEATS
from spitcore._model.table import Phase, Table
from spitcore.testing._positions import random_position

try:
    from hypothesis import assume
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    error.add_note("spitcore.testing needs Hypothesis: install spitcore with its `testing` extra")
    raise

_MAX_STEPS = 400
_MAX_RULE_VALUE = 25  # With higher targets, few matches played for points would end.
_SEEDS = st.integers(0, 2**32)


def rule_sets(*, jokers: bool = False) -> st.SearchStrategy[Rules]:
    """Returns a Hypothesis strategy that generates valid `Rules`.

    Use it to test code that must work under any rules. It covers every rule set, with any valid
    combination of house rules, layout and hand size. Target scores and round counts are at most 25.

    Args:
        jokers: Whether some of the rules have jokers. By default none do.

    Examples:
        >>> from hypothesis import given
        >>> @given(rule_sets())
        ... def test_a_new_game_has_a_command(rules):
        ...     assert Game.new(rules).legal_commands()
        >>> test_a_new_game_has_a_command()
    """
    require_bool(jokers, "jokers")
    return st.sampled_from(Rules.NAMES).flatmap(lambda name: _rules(name, jokers))


def games(
    rules: Rules | None = None, *, phase: Phase | None = None, jokers: bool = False
) -> st.SearchStrategy[Game]:
    """Returns a Hypothesis strategy that generates games.

    Each game is played at random, either from a new deal or from an arrangement of the cards late
    in a round. Use it to test your code on rare situations, such as an endgame with a single centre
    pile.

    Args:
        rules: The rules of the games. By default they are drawn from `rule_sets()`.
        phase: The phase that the games must be in. By default, any phase.
        jokers: Whether some of the drawn rules have jokers. It is ignored if you pass `rules`.

    Raises:
        RulesError: `phase` is `Phase.SLAP`, but `rules` has no slap phase.

    Examples:
        >>> from hypothesis import given
        >>> @given(games(phase=Phase.SLAP))
        ... def test_someone_may_slap(game):
        ...     assert game.legal_commands()
        >>> test_someone_may_slap()
    """

    def has_phase(rules: Rules) -> bool:
        return phase is not Phase.SLAP or rules.traits.has_slap

    if rules is None:
        return _games(rule_sets(jokers=jokers).filter(has_phase), phase)
    if not has_phase(require_rules(rules)):
        raise RulesError(f"{rules.name} has no slap")
    return _games(st.just(rules), phase)


def positions(rules: Rules, *, phase: Phase | None = None) -> st.SearchStrategy[Table]:
    """Returns a Hypothesis strategy that generates valid tables (arrangements of the cards).

    Use it instead of `games` when your test needs only a `Table`.

    Args:
        rules: The rules under which the tables are valid.
        phase: The phase that the tables must be in. By default, any phase.

    Raises:
        RulesError: `phase` is `Phase.SLAP`, but `rules` has no slap phase.
    """
    return games(require_rules(rules), phase=phase).map(lambda game: game.table)


def commands(game: Game) -> st.SearchStrategy[Command]:
    """Returns a Hypothesis strategy that generates legal and illegal commands for a game.

    Use it to test how your code handles any command from either seat. The illegal commands range
    from almost legal to out of range. `Resign` is never generated, because it would end most tests
    early.

    Examples:
        >>> from hypothesis import given
        >>> game = Game.new()
        >>> @given(commands(game))
        ... def test_only_a_call_can_start_a_match(command):
        ...     assert isinstance(command, Spit) or game.check(command)
        >>> test_only_a_call_can_start_a_match()
    """
    seats, places, piles = st.sampled_from(SEATS), st.integers(-1, 2), st.integers(-1, 10)
    shown = [card for side in game.table.sides for pile in side.piles for card in pile.up]
    cards = st.sampled_from([*shown * 10, *game.rules.deck])
    arbitrary: st.SearchStrategy[Command] = st.one_of(
        st.builds(Spit, seats, st.none() | places),
        st.builds(Spit, seats, card=cards),
        st.builds(Play, seats, cards, places),
        st.builds(Move, seats, cards, piles),
        st.builds(Slap, seats, places),
    )
    legal = game.legal_commands()
    if not legal:
        return arbitrary
    return st.booleans().flatmap(
        lambda use_arbitrary: arbitrary if use_arbitrary else st.sampled_from(legal)
    )


@st.composite
def _rules(draw: st.DrawFn, name: str, jokers: bool) -> Rules:
    settings = [
        (rule.name, draw(_house_rule_values(rule)))
        for rule in Rules.SETS[name].house_rules
        if jokers or rule.name != "jokers"
    ]
    rules = Rules(name)
    # Skip settings that conflict. Try each twice, as a later one may make an earlier one valid.
    for key, value in settings * 2:
        with contextlib.suppress(RulesError):
            rules = Rules(name, **rules.house_rules | {key: value})
    return rules


def _house_rule_values(rule: HouseRule) -> st.SearchStrategy[object]:
    if rule.kind == "flag":
        return st.booleans()
    if rule.kind == "number":
        return st.just(rule.usual) | st.integers(rule.least, min(rule.most, _MAX_RULE_VALUE))
    return st.just(rule.usual) | _layouts(rule)


@st.composite
def _layouts(draw: st.DrawFn, rule: HouseRule) -> list[int]:
    sizes = [1] * draw(st.integers(rule.least, rule.most))
    max_extra_cards = MAX_LAYOUT_CARDS - len(sizes)
    for pile in draw(st.lists(st.integers(0, len(sizes) - 1), max_size=max_extra_cards)):
        sizes[pile] += 1
    return sizes


@st.composite
def _games(draw: st.DrawFn, rule_sets: st.SearchStrategy[Rules], phase: Phase | None) -> Game:
    rules, seed = draw(rule_sets), draw(_SEEDS)
    rng = Random(seed)
    if draw(st.integers(0, 3)):
        game = Game.from_table(random_position(rules, rng), rules, seed=seed)
    else:
        game = Game.new(rules, seed=seed)
    steps = draw(st.integers(0, 3) | st.integers(0, 60))
    found = None
    for step in range(_MAX_STEPS):
        if phase in (None, game.phase):
            found = game
        if game.outcome or (found and step >= steps):
            break
        game = game.apply(rng.choice(game.legal_commands()))
    if phase is Phase.OVER and not game.outcome:
        return game.apply(Resign(rng.choice(SEATS), forfeit=draw(st.booleans())))
    assume(found)
    return found or game
