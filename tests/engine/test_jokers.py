"""Jokers, ruling by ruling, and in each part of the library."""

import copy
import json
import pickle

import hypothesis
import jsonschema
import pytest
from hypothesis import find, given, settings
from pydantic import TypeAdapter

from spitcore import (
    Card,
    Colour,
    Game,
    NotationError,
    OutOfRangeError,
    Phase,
    PositionError,
    Rank,
    Rules,
    RulesError,
    Suit,
    format_position,
    parse_position,
    records,
)
from spitcore import pydantic as fields
from spitcore.bots import GreedyBot, TacticalBot, sample_game
from spitcore.pettingzoo import spit_v1
from spitcore.records import RecordError
from spitcore.testing import check_hidden, check_table, games, rule_sets
from spitcore.words import Words
from tests.helpers import ROOT, SPEED, A, B, after, card, cards, command, listed, position
from tests.match import oracles

WILD = Rules.speed(jokers=True)
JAPANESE = Rules.japanese_speed(jokers=True)
BY_COLOUR = Rules.speed(jokers=True, alternate_colours=True)
RED, BLACK = cards("Xh Xs")


def test_the_jokers_come_last_in_a_deck_of_54():
    assert [str(each) for each in WILD.deck[50:]] == ["Kh", "Ks", "Xh", "Xs"]
    assert SPEED.deck == WILD.deck[:52] == tuple(Card(r, s) for r in Rank for s in Suit)
    assert [each for each in WILD.deck if each.is_joker] == [RED, BLACK]
    assert [(each.colour, each.face) for each in (RED, BLACK)] == [
        (Colour.RED, "X♥"),
        (Colour.BLACK, "X♠"),
    ]


def test_the_joker_is_a_rank_that_iteration_leaves_out():
    assert (len(Rank), [*Rank][-1], next(reversed(Rank))) == (13, Rank.KING, Rank.KING)
    assert Rank(14) is Rank["JOKER"] is Rank.JOKER is RED.rank
    assert Rank.JOKER in Rank
    for value in (Rank.JOKER, RED):
        assert pickle.loads(pickle.dumps(value)) is copy.deepcopy(value) is value


@pytest.mark.parametrize("suit", [Suit.CLUBS, Suit.DIAMONDS])
def test_there_are_only_two_jokers(suit):
    with pytest.raises(OutOfRangeError, match=f"no joker of {suit.name.lower()}"):
        Card(Rank.JOKER, suit)
    with pytest.raises(NotationError, match="is not a card"):
        card(f"X{suit}")


def test_only_the_two_kinds_of_speed_take_jokers():
    assert Rules.HOUSE_RULES["jokers"].rule_sets == ("speed", "japanese_speed")
    with pytest.raises(RulesError, match="'jokers' is not a house rule of classic"):
        Rules.named("classic", jokers=True)


def test_a_joker_fits_on_any_card_and_any_card_on_a_joker():
    game = position("A: Xh | 2c; B: Kd; centre: 7c | Xs", WILD)
    assert listed(game) == ["A play Xh 0", "A play Xh 1", "A play 2c 1", "B play Kd 1"]
    assert "B play Kd 0" in listed(after(game, "A play Xh 0"))


def test_any_card_fits_on_a_joker_that_was_flipped():
    game = position("A: 2c; B: Kd; A spit: Xh; B spit: 7d; centre: 7c | 7s", WILD)
    assert listed(after(game, "A spit", "B spit")) == ["A play 2c 0", "B play Kd 0"]


def test_a_joker_keeps_its_colour():
    game = position("A: Xh | 2c; B: Kd; centre: 7d | Xs", BY_COLOUR)
    assert listed(game) == ["A play Xh 1", "B play Kd 1"]


def test_a_joker_stacks_only_on_the_other_joker():
    rules = Rules.japanese_speed(jokers=True, stack_matches=True)
    game = position("A: Xh | Xs | Kc | Ac; B: Kd; centre: 7d | 7s", rules)
    assert [each for each in listed(game) if "A move" in each] == ["A move Xh 1", "A move Xs 0"]


def test_a_joker_keeps_its_holder_from_being_stuck_and_may_be_its_last_card():
    game = position("A: Xh; B: Xs | 2d; centre: 7c | 7d", WILD)
    assert (game.phase, game.is_stuck(A)) == (Phase.PLAY, False)
    assert after(game, "A play Xh 0").table.scores == (2, 0)  # The loser's joker is one point.


@pytest.mark.parametrize(
    ("rules", "draw", "spit"),
    [(WILD, 15, 7), (Rules.speed(jokers=True, draw_size=16), 16, 6), (JAPANESE, 0, 23)],
)
def test_each_seat_is_dealt_27_cards(rules, draw, spit):
    sides = Game.new(rules, seed=1).table.sides
    assert [(s.card_count, len(s.draw), len(s.spit)) for s in sides] == [(27, draw, spit)] * 2


def test_with_split_colours_each_seat_has_the_joker_of_its_colour():
    assert oracles.colours_of(Game.new(JAPANESE).table.sides) == [{"red"}, {"black"}]


def test_a_joker_that_is_not_in_play_fits_nothing_and_cannot_be_played():
    assert (SPEED.fits(RED, card("7c")), SPEED.fits(card("7c"), RED)) == (False, False)
    game = position("A: 6c; B: Kd; centre: 5c", SPEED)
    assert str(game.check(command("A play Xh 0"))) == "Xh is not in your hand"


def test_a_position_with_the_wrong_deck_is_a_clear_error():
    with pytest.raises(NotationError, match="Xh is a joker, and these rules have no jokers"):
        parse_position("A: Xh; B: Kd; centre: 5c", SPEED)
    with pytest.raises(PositionError, match="the rules have no jokers, but the table has Xh Xs"):
        Game.from_table(Game.new(WILD).table, SPEED)
    with pytest.raises(PositionError, match="missing Xh Xs"):
        Game.from_table(Game.new(SPEED).table, WILD)
    text = format_position(position("A: Xh; B: Xs; centre: 5c", WILD).table)
    assert text.startswith("A: Xh | - | - | - | -; B: Xs")


@pytest.mark.parametrize(
    ("rules", "old", "new", "words"),
    [
        (WILD, ',"jokers":true', "", "the rules have no jokers, but the table has Xh Xs"),
        (WILD, '"Xs"', '"Xh"', "more than one of Xh; missing Xs"),
        (SPEED, '"7c"', '"Xs"', "the rules have no jokers, but the table has Xs; missing 7c"),
    ],
)
def test_a_record_with_the_wrong_deck_is_a_clear_error(rules, old, new, words):
    with pytest.raises(RecordError, match=f"line 1: .*{words}"):
        records.loads(records.dumps(Game.new(rules, seed=1)).replace(old, new))


def test_a_view_that_shows_a_joker_under_rules_without_them_is_refused():
    text = json.dumps(records.encode(position("A: 6c; B: Kd; centre: 5c", SPEED).view(None)))
    with pytest.raises(RecordError, match="the rules have no jokers"):
        records.decode_view(json.loads(text.replace('"5c"', '"Xh"')))


def test_jokers_are_in_the_schema_and_in_pydantic():
    view = position("A: Xh; B: Kd; centre: ... Xs", WILD).view(A)
    jsonschema.validate(records.encode(view), records.schema())
    adapter = TypeAdapter(fields.View)
    assert adapter.validate_json(adapter.dump_json(view)) == view
    assert TypeAdapter(fields.Card).validate_python("Xs") is BLACK


def test_a_joker_is_drawn():
    view = position("A: Xh; B: Kd; centre: Xs", WILD).view(A)
    assert ("[Xh]" in str(view), "[Xs] x" in str(view)) == (True, True)
    assert view.to_svg().count(">Joker<") == 2


SPANISH = json.loads((ROOT / "examples/spanish/templates.json").read_text(encoding="utf-8"))


def test_a_joker_is_named_by_its_colour():
    game = position("A: Xh | 2c; B: Kd; centre: 7d | Xs", BY_COLOUR)
    played = after(game, "A play Xh 1").events_since(game.version)[0]
    assert Words(reader=A).say(played) == "You play the red joker"
    assert "el comodín rojo" in Words(templates=SPANISH).say(played)
    assert "two jokers" in Words().help(WILD)["Playing"]
    assert "joker" not in str(Words().help(SPEED))


@pytest.mark.parametrize(
    ("given_command", "message", "told"),
    [
        (
            "A play Xh 0",
            "Xh does not fit on 7d: it takes a 6, an 8 or a joker, in black",
            "The red joker does not fit on the 7♦: it takes a 6, an 8 or a joker, in black",
        ),
        (
            "A play 2c 1",
            "2c does not fit on Xs: it takes any red card",
            "The 2♣ does not fit on the black joker: it takes any red card",
        ),
    ],
)
def test_a_refusal_knows_of_jokers(given_command, message, told):
    game = position("A: Xh | 2c; B: Kd; centre: 7d | Xs", BY_COLOUR)
    refusal = game.check(command(given_command))
    assert (str(refusal), Words().say(refusal)) == (message, told)
    assert records.decode_refusal(records.encode(refusal, facts=True)).facts == refusal.facts


@pytest.mark.parametrize("leak", [BLACK, "Xs", '["X\\u2660"]', "Bo holds the black joker"])
def test_check_hidden_finds_a_joker(leak):
    game = position("A: Xh; B: Xs; centre: 5c", WILD)
    check_hidden("Xh, the red joker", game, A)
    with pytest.raises(AssertionError, match="A may not see Xs"):
        check_hidden(leak, game, A)
    check_hidden(leak, Game.new(SPEED), A)


def test_check_table_counts_54_cards():
    table = Game.new(WILD).view(None).table
    check_table(table)
    with pytest.raises(AssertionError, match="54 cards are hidden where 52 are not shown"):
        check_table(table, SPEED)


@given(rule_sets(), games())
def test_the_strategies_give_no_jokers_unasked(rules, game):
    assert (rules.jokers, game.rules.jokers) == (False, False)


def test_the_strategies_give_jokers_when_asked():
    quick = settings(max_examples=500, phases=[hypothesis.Phase.generate])
    assert find(games(jokers=True), lambda game: game.rules.jokers, settings=quick)


def test_a_sampled_game_has_the_jokers_and_no_blocked_hand_holds_one():
    view = position("A: 2c; B: Kd; A spit: ?*3; B spit: Xh Xs; centre: 7c | 7s", WILD).view(A)
    for seed in range(20):
        table = sample_game(view, seed=seed).table
        assert oracles.every_card_on(table) == oracles.whole_deck(WILD)
        assert not table.sides[B].tops[0].is_joker


def test_the_tactical_bot_keeps_its_joker_while_it_has_another_play():
    view = position("A: Xh | 6c | Kd; B: 2d; centre: 7c | Ts", WILD).view(A)
    assert TacticalBot(seed=1).choose(view) == command("A play 6c 0")


@pytest.mark.parametrize(
    "use",
    [
        spit_v1.parallel_env,
        spit_v1.env,
        lambda rules: spit_v1.gym_env(GreedyBot, rules),
        lambda rules: spit_v1.to_observation(Game.new(rules).view(A)),
        lambda rules: spit_v1.PolicyBot(max).choose(Game.new(rules).view(A)),
    ],
)
def test_the_environments_refuse_jokers(use):
    with pytest.raises(RulesError, match="does not support jokers"):
        use(WILD)
