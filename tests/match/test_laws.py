"""A state machine over generated rules and positions, with commands good and bad."""

import random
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
    Drawn,
    Flipped,
    Game,
    IllegalCommand,
    MatchEnded,
    Moved,
    Phase,
    PickedUp,
    Play,
    Played,
    PositionError,
    Reshuffled,
    RoundEnded,
    RoundReason,
    Rules,
    Seat,
    Slap,
    format_position,
)
from spitcore._model.cards import DECK
from spitcore.testing import check_game, check_hidden, check_step, commands, games
from tests.helpers import position
from tests.match import oracles

reached = Counter()


def note_what_was_reached(before, events):
    rules = before.rules
    reached["endgame"] += before.phase is Phase.PLAY and not all(before.table.centre)
    for event in events:
        match event:
            case Called(centre=0 | 1):
                reached["lone flipper"] += 1
            case Flipped(pile=int()):
                reached["flipped from the row"] += 1
            case Moved() if before.phase is Phase.SPIT:
                reached["moved before the flip"] += 1
            case Played(card=card) if card.is_joker:
                reached["played a joker"] += 1
            case Played(centre=place) if before.table.centre[place][-1].is_joker:
                reached["played on a joker"] += 1
            case Played(card=card, centre=place) if (
                card.rank is before.table.centre[place][-1].rank
            ):
                reached["equal rank"] += 1
            case Drawn(private_hand=False):
                reached["open hand"] += 1
            case RoundEnded(result) if result.reason is RoundReason.BLOCKED:
                reached["blocked out"] += 1
            case RoundEnded(result) if isinstance(events[0], Called) and rules.name != "speed":
                reached["won on a flip" if result.winner else "emptied together"] += 1
            case Dealt(sides=sides) if rules.split_colours and not rules.traits.has_slap:
                assert oracles.colours_of(sides) == [{"red"}, {"black"}]
                reached["dealt by colour"] += 1
            case MatchEnded(outcome):
                reached[str(outcome.reason)] += 1
            case Reshuffled() | Dealt() | PickedUp():
                reached[type(event).__name__] += 1


class Match(RuleBasedStateMachine):
    @initialize(game=games(phase=Phase.PLAY, jokers=True) | games(jokers=True))
    def start(self, game):
        self.game = game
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
        if any(isinstance(event, Dealt | Reshuffled | PickedUp) for event in events):
            ours, theirs = oracles.shuffles_aside(ours), oracles.shuffles_aside(theirs)
        assert ours == theirs

    @rule(data=st.data(), viewer=st.sampled_from([*Seat, None]))
    def swapping_hidden_cards_changes_nothing_that_is_seen(self, data, viewer):
        hidden = oracles.hidden_cards(self.game, viewer)
        if len(hidden) > 1:
            pair = data.draw(st.lists(st.sampled_from(hidden), min_size=2, max_size=2))
            self.swap(pair, viewer, data.draw(commands(self.game)))

    def swap(self, pair, viewer, command):
        game = Game.from_table(self.game.table, self.game.rules)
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
        if command.seat is viewer:
            assert twin.check(command) == game.check(command)
            assert twin.legal_commands(viewer) == game.legal_commands(viewer)

    @invariant()
    def a_named_card_is_its_seats_secret(self):
        table = self.game.table
        for viewer in (*Seat, None):
            is_own = viewer is not None and table.called[viewer]
            assert self.game.view(viewer).table.named_card == (table.named_card if is_own else None)

    @invariant()
    def every_card_is_there_once(self):
        assert oracles.every_card_on(self.game.table) == oracles.whole_deck(self.game.rules)

    @invariant()
    def the_plays_are_those_that_fit(self):
        table, rules = self.game.table, self.game.rules
        assert {each for each in self.game.legal_commands() if isinstance(each, Play)} == {
            Play(seat, top, place)
            for seat in Seat
            for top in table.sides[seat].tops
            for place, pile in enumerate(table.centre)
            if top and pile and table.phase is Phase.PLAY and oracles.fits(top, pile[-1], rules)
        }

    @invariant()
    def a_slap_in_play_needs_a_pair(self):
        if self.game.phase is Phase.PLAY:
            slaps = [each for each in self.game.legal_commands() if isinstance(each, Slap)]
            assert len(slaps) == 4 * oracles.pair_to_slap(self.game)

    @invariant()
    def stuck_agrees_with_a_search(self):
        for seat in Seat:
            assert self.game.is_stuck(seat) == oracles.stuck_by_search(self.game, seat)

    def teardown(self):
        if hasattr(self, "game"):
            check_game(self.game)
            for game, events, text in self.older:
                assert (game.events, format_position(game.table)) == (events, text)


def few_cards_left(rules, chance):
    """Rows of one or two cards with nothing behind them, so that a round soon ends."""
    cards = chance.sample(DECK, 6)
    a, b = (" | ".join(map(str, cards[at : at + chance.randint(1, 2)])) for at in (0, 2))
    return position(f"A: {a}; B: {b}; centre: {cards[4]} | {cards[5]}", rules)


def dealt(rules, chance):
    return Game.new(rules, seed=chance.getrandbits(64))


def endgame(rules, chance):
    """One centre pile, which only B can flip onto."""
    cards = chance.sample(DECK, 5)
    a, b = (" | ".join(map(str, cards[at : at + 2])) for at in (0, 2))
    return position(f"A: {a}; B: {b}; B spit: ?*9; centre: - | {cards[4]}", rules)


def one_seat_with_spit_cards(rules, chance):
    cards = chance.sample(DECK, 4)
    text = "A: {}; B: {}; B spit: ?*3; centre: {} | {}".format(*cards)
    return position(text, rules)


def near_a_pair(rules, chance):
    return position(f"A: 7h | 9d; B: {chance.choice(['7d', 'Kd'])}; centre: 6c | 7s", rules)


@pytest.mark.slow
def test_the_laws_hold():
    examples = max(120, settings().max_examples)
    run_state_machine_as_test(
        Match, settings=settings(max_examples=examples, stateful_step_count=20)
    )


EARLY = {"stack_matches": True, "stack_before_flip": True}
RAREST = [
    (Rules.classic(), endgame, ["endgame"]),
    (Rules.classic(), one_seat_with_spit_cards, ["lone flipper"]),
    (Rules.classic(), few_cards_left, ["blocked out", "Dealt", "refusal", "swap"]),
    (Rules.four_card_row(), few_cards_left, ["out_of_cards"]),
    (Rules.stress(stack_before_flip=True), near_a_pair, ["PickedUp"]),
    (Rules.classic(rounds_to_win=1), few_cards_left, ["rounds_won"]),
    (Rules.speed(target_score=1), few_cards_left, ["Reshuffled", "target_score"]),
    (Rules.classic(equal_ranks=True), dealt, ["equal rank"]),
    (Rules.speed(open_hands=True), dealt, ["open hand"]),
    (Rules.speed(jokers=True), dealt, ["played a joker", "played on a joker"]),
    (Rules.japanese_speed(jokers=True, alternate_colours=True), dealt, ["played a joker"]),
    (Rules.classic(**EARLY), dealt, ["moved before the flip"]),
    (Rules.japanese_speed(**EARLY), dealt, ["moved before the flip"]),
    (
        Rules.japanese_speed(rounds_to_win=2),
        few_cards_left,
        ["flipped from the row", "won on a flip", "emptied together", "dealt by colour"],
    ),
]


@pytest.mark.parametrize(("rules", "start", "cases"), RAREST, ids=[repr(r[0]) for r in RAREST])
def test_the_machine_is_steered_to_the_rarest_cases(rules, start, cases):
    """By a seeded walk, since Hypothesis would come upon these in some versions and not others."""
    reached.clear()
    chance = random.Random(1)
    for _ in range(40):
        machine = Match()
        machine.start(start(rules, chance))
        for _ in range(5):
            machine.give_legal_commands([chance.randrange(100)])
            machine.give(attempt := Play(chance.choice([*Seat]), chance.choice(DECK), 0))
            if len(hidden := oracles.hidden_cards(machine.game, attempt.seat)) > 1:
                machine.swap(chance.sample(hidden, 2), attempt.seat, attempt)
            machine.a_named_card_is_its_seats_secret()
            machine.every_card_is_there_once()
            machine.the_plays_are_those_that_fit()
            machine.a_slap_in_play_needs_a_pair()
            machine.stuck_agrees_with_a_search()
        machine.teardown()
    assert {case: reached[case] for case in cases if reached[case] < 3} == {}
