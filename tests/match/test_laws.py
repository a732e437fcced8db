"""A state machine over generated rules and positions, with commands good and bad."""

from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from spitcore import (
    Called,
    Dealt,
    Game,
    IllegalCommand,
    MatchEnded,
    Phase,
    PositionError,
    Reshuffled,
    RoundEnded,
    RoundReason,
    Rules,
    Seat,
    format_position,
)
from spitcore.testing import check_game, check_hidden, check_step, commands, games
from tests.match import oracles

reached = Counter()


def note_what_was_reached(before, events):
    reached["endgame"] += before.phase is Phase.PLAY and not all(before.table.centre)
    for event in events:
        match event:
            case Called(centre=0 | 1):
                reached["lone flipper"] += 1
            case RoundEnded(result) if result.reason is RoundReason.BLOCKED:
                reached["blocked out"] += 1
            case Reshuffled() | Dealt() | MatchEnded():
                reached[type(event).__name__] += 1


class Match(RuleBasedStateMachine):
    starts = games(phase=Phase.PLAY) | games()

    @initialize(data=st.data())
    def start(self, data):
        self.game = data.draw(self.starts)
        self.older = []

    @rule(data=st.data())
    def give_any_command(self, data):
        self.give(data.draw(commands(self.game)))

    @rule(picks=st.lists(st.integers(0, 99), min_size=1, max_size=4))
    def give_legal_commands(self, picks):
        for pick in picks:
            if legal := self.game.legal_commands():
                self.give(legal[pick % len(legal)])

    def give(self, command):
        before = self.game
        self.older.append((before, before.events, format_position(before.table)))
        mirror = Game.from_table(oracles.mirrored_table(before.table), before.rules)
        mirrored = oracles.mirrored_command(command)
        if refusal := before.check(command):
            reached["refusal"] += 1
            with pytest.raises(IllegalCommand) as caught:
                before.apply(command)
            assert caught.value.refusal == refusal
            assert mirror.check(mirrored).code is refusal.code
            return
        self.game = before.apply(command)
        check_step(before, self.game)
        events = self.game.events_since(before.version)
        note_what_was_reached(before, events)
        ours, theirs = oracles.mirrored_table(self.game.table), mirror.apply(mirrored).table
        if any(isinstance(event, Dealt | Reshuffled) for event in events):
            ours, theirs = oracles.shuffles_aside(ours), oracles.shuffles_aside(theirs)
        assert ours == theirs

    @rule(data=st.data(), viewer=st.sampled_from([*Seat, None]))
    def swapping_hidden_cards_changes_nothing_that_is_seen(self, data, viewer):
        game = Game.from_table(self.game.table, self.game.rules)
        hidden = oracles.hidden_cards(game, viewer)
        if len(hidden) < 2:
            return
        pair = data.draw(st.lists(st.sampled_from(hidden), min_size=2, max_size=2))
        table = oracles.with_cards_swapped(game.table, *pair)
        try:
            twin = Game.from_table(table, game.rules)
        except PositionError:
            twin = None
        if twin is None or twin.table != table:  # The swap has changed the phase.
            assert game.rules.name == "speed"
            return
        reached["swap"] += 1
        assert twin.view(viewer) == game.view(viewer)
        assert twin.events[0].seen_by(viewer) == game.events[0].seen_by(viewer)
        check_hidden(repr(game.view(viewer)), twin, viewer)
        command = data.draw(commands(game))
        if command.seat is viewer:
            assert twin.check(command) == game.check(command)
            assert twin.legal_commands(viewer) == game.legal_commands(viewer)

    @invariant()
    def stuck_agrees_with_a_search(self):
        for seat in Seat:
            assert self.game.is_stuck(seat) == oracles.stuck_by_search(self.game, seat)

    def teardown(self):
        if hasattr(self, "game"):
            check_game(self.game)
            for game, events, text in self.older:
                assert (game.events, format_position(game.table)) == (events, text)


def late_in(*rule_sets):
    return st.sampled_from(rule_sets).flatmap(lambda rules: games(rules, phase=Phase.SPIT))


# Where the machine starts, how often, and what it must reach from there.
RUNS = {
    "any rules": (
        Match.starts,
        120,
        ["endgame", "lone flipper", "blocked out", "Dealt", "MatchEnded", "refusal", "swap"],
    ),
    "speed": (late_in(Rules.speed(hand_size=3, alternate_colours=True)), 20, ["Reshuffled"]),
}


@pytest.mark.slow
@pytest.mark.parametrize(("starts", "examples", "cases"), RUNS.values(), ids=RUNS)
def test_the_laws_hold_and_the_rare_cases_are_reached(monkeypatch, starts, examples, cases):
    monkeypatch.setattr(Match, "starts", starts)
    reached.clear()
    examples *= max(1, settings().max_examples // 100)
    run_state_machine_as_test(
        Match, settings=settings(max_examples=examples, stateful_step_count=20)
    )
    assert {case: reached[case] for case in cases if reached[case] < 3} == {}
