"""Stress: each ruling in docs/rules.md, and then the layers above the engine."""

import attrs
import pytest

from spitcore import Game, Phase, PickedUp, Place, Refilled, ReplayError, Rules, Slapped, records
from spitcore.bots import GreedyBot, RandomBot, TacticalBot
from spitcore.live import LocalMatch, Status
from spitcore.realtime import Referee
from spitcore.simulation import play_match
from spitcore.words import Words
from tests.helpers import ROW, A, B, after, card, command, events_of, kinds, listed, position
from tests.live.table import Table

STRESS = Rules.stress()
ROWS = "A: 6h | 8h | Kh | Qh; B: 6d | 8d | Kd | Qd; B spit: 2d 3d"
PAIR = position(f"{ROWS}; A spit: 2c 3c; centre: 7c | ... 7s", STRESS)
NEAR = position("A: 7h | Kh | 8h; B: 7d | 8d | 6d | 6s; centre: 6c | ... 7s", STRESS)


def slaps(game):
    return [each for each in listed(game) if "slap" in each]


def test_stress_is_the_four_card_row_with_stacking():
    assert STRESS.house_rules == ROW.house_rules | {"stack_matches": True}
    assert STRESS.traits == attrs.evolve(ROW.traits, slaps_pairs=True)


def test_either_seat_may_slap_either_place_and_the_other_takes_both_piles():
    assert slaps(PAIR) == ["A slap 0", "A slap 1", "B slap 0", "B slap 1"]
    slapped, picked_up = events_of(PAIR, "A slap 1")
    assert (slapped, picked_up.seat) == (Slapped(A, 1, pair=True), B)
    assert {*picked_up.cards} == {*sum(PAIR.table.centre, PAIR.table.sides[B].spit)}
    table = after(PAIR, "A slap 1").table
    assert (table.centre, table.phase, table.round) == (((), ()), Phase.SPIT, 1)
    assert table.sides[A] == PAIR.table.sides[A]
    assert table.sides[B] == attrs.evolve(PAIR.table.sides[B], spit=picked_up.cards)


def test_other_rules_have_no_such_slap():
    game = position(f"{ROWS}; A spit: 2c 3c; centre: 7c | ... 7s", ROW)
    assert (slaps(game), game.check(command("A slap 0")).facts.case) == ([], "wrong_phase.play")


def test_a_flip_or_a_play_makes_a_pair_whatever_the_colours():
    rules = Rules.stress(alternate_colours=True, winner_chooses=True)
    flipped = after(position(f"{ROWS}; A spit: ... 3c", rules), "A spit", "B spit")
    played = after(position("A: 7h | Kh; B: Kd; centre: 6c | ... 7d", rules), "A play 7h 0")
    assert (len(slaps(flipped)), len(slaps(played))) == (4, 4)
    assert kinds(events_of(played, "B slap 0")).startswith("Slapped PickedUp")


def test_the_chance_ends_when_a_play_breaks_the_pair_and_a_slap_then_costs_nothing():
    game = after(PAIR, "A play 6h 0")
    assert (slaps(game), game.check(command("B slap 0")).facts.case) == ([], "wrong_phase.no_pair")


def test_nobody_is_stuck_while_there_is_a_pair():
    game = position("A: Kh; B: Kd; centre: 7c | ... 7s", STRESS)
    assert (game.phase, game.is_stuck(A), game.is_stuck(B)) == (Phase.PLAY, False, False)


def test_the_last_card_wins_even_if_it_makes_a_pair():
    game = after(position("A: 7h; B: Kd; centre: 6c | ... 7s", STRESS), "A play 7h 0")
    assert (str(game.outcome), listed(game)) == ("A wins the match (out of cards)", [])


def test_the_seat_that_took_the_piles_fills_its_spaces_from_the_left():
    _, picked_up, *refills = events_of(
        position("A: Kh; B: - | Kd | - | Qd; centre: 7c | ... 7s", STRESS), "A slap 0"
    )
    assert refills == [Refilled(B, picked_up.cards[-1], 0), Refilled(B, picked_up.cards[-2], 2)]


def test_two_cards_fill_only_two_spaces():
    game = position("A: Kh | Kc | Ks | Qc; A spit: ...; B: Kd; centre: 7c | 7s", STRESS)
    game = after(game, "A slap 0")
    assert [bool(top) for top in game.table.sides[B].tops] == [True, True, True, False]
    assert game.in_endgame(B)


def test_after_a_slap_the_centre_starts_afresh():
    rules = Rules.stress(stack_before_flip=True)
    text = "A: Kh | Kc; B: Kd | Ks | Qd | Qs; B spit: 2d; centre: 7c | ... 7s; chosen: 0"
    game = after(position(text, rules), "A slap 0")
    assert (game.table.chosen_centre, game.in_endgame(A)) == (None, True)
    assert "A move Kh 1" in listed(game)
    assert [len(pile) for pile in after(game, "A spit", "B spit").table.centre] == [0, 1]


def test_one_pile_is_never_a_pair():
    assert slaps(position("A: 6h; B: Kd; centre: ... 7c 7s", STRESS)) == []


def test_a_blocked_round_ends_as_in_the_four_card_row():
    game = position("A: Kh; B: Kd; centre: 5c | ... 9s", STRESS)
    assert kinds(events_of(game, "A slap 0")) == "Slapped Collected Collected Dealt"


def test_the_shuffle_is_hidden_recorded_and_verified():
    game = after(PAIR, "A slap 1")
    *earlier, picked_up = game.events
    assert {picked_up.seen_by(each) for each in (A, B, None)} == {PickedUp(B, (None,) * 42)}
    assert records.loads(records.dumps(game)) == game
    forged = PickedUp(B, (card("6h"), *picked_up.cards[1:]))
    with pytest.raises(ReplayError, match="not the cards that were to be shuffled"):
        Game.replay([*earlier, forged])


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_bots_slap_and_the_match_passes_an_audit(level):
    games = [play_match(level, level, STRESS, seed=seed) for seed in range(5)]
    pairs = [sum(isinstance(each, PickedUp) for each in game.events) for game in games]
    assert all(game.outcome and records.audit(game) for game in games)
    assert any(pairs)
    assert all(
        sum(each.slaps_won for each in records.statistics(game).total) >= count
        for game, count in zip(games, pairs, strict=True)
    )


@pytest.mark.parametrize("bot", [GreedyBot(), TacticalBot()], ids=["greedy", "tactical"])
def test_a_bot_slaps_unless_it_can_win(bot):
    assert str(bot.choose(PAIR.view(A))) == "slap 0"
    last_card = position("A: 6h; B: Kd; centre: 7c | ... 7s", STRESS)
    assert str(bot.choose(last_card.view(A))).startswith("play 6h")


def test_a_pair_does_not_change_the_last_rounds_summary():
    text = "A: Kh; B: Kd; centre: ?*24 5c | ... 9s"
    ended = after(position(text, STRESS), "B slap 0")
    starts = [Game.replay(ended.events, seed=seed) for seed in range(20)]
    games = [play_match(RandomBot, "hard", each, seed=each.seed, max_rounds=1) for each in starts]
    steps = [step for game in games for step in game.steps()]
    after_a_pair = [step.game for step in steps if "PickedUp" in kinds(step.events)]
    assert {game.round_summary() for game in after_a_pair} == {ended.round_summary()}


def test_the_loser_of_the_race_is_too_late():
    table = Table(PAIR).give("A slap 0").give("B slap 1", seen=1)
    assert (table.answers("A"), table.answers("B")) == (["ok"], ["too_late"])


def test_a_slap_that_was_sent_before_the_pair_appeared_is_refused():
    table = Table(NEAR).give("A play 7h 0").give("B slap 0", seen=1)
    assert table.latest["B"].reply.refusal.facts.case == "wrong_phase.before_pair"
    assert table.give("B move 6d 3").give("B slap 0", seen=2).answers("B")[1:] == ["ok", "ok"]


def test_a_slap_that_was_sent_before_the_flip_is_refused():
    table = (
        Table(position(f"{ROWS}; A spit: ... 3c", STRESS))
        .give("A spit")
        .give("B spit")
        .give("A slap 0", seen=2)
    )
    assert table.latest["A"].reply.refusal.facts.case == "wrong_phase.before_pair"


def test_a_player_may_slap_the_pair_that_their_own_unconfirmed_play_made():
    table = Table(NEAR).give("A play 7h 0").give("A slap 0", seen=1)
    assert table.answers("A") == ["ok", "ok"]


def test_a_slap_does_not_count_for_a_later_pair():
    table = Table(NEAR).give("B play 7d 0")
    table.give("B play 6d 0").give("B play 6s 1").give("A slap 0", seen=2)
    assert table.answers("A")[-1] == "too_late"


def test_a_play_that_keeps_the_pair_spoils_no_slap():
    rules = Rules.stress(equal_ranks=True)
    table = Table(position("A: 7h | Kh; B: Kd; centre: 7c | ... 7s", rules))
    assert table.give("A play 7h 0").give("B slap 0", seen=1).answers("B") == ["ok"]


def test_a_referee_refuses_a_slap_that_arrived_before_the_flip():
    referee = Referee(after(position(f"{ROWS}; A spit: ... 3c", STRESS), "A spit"))
    referee.submit(command("B spit"), now=0)
    referee.submit(command("B slap 0"), now=0)
    assert [bool(each.refusal) for each in referee.advance(0)] == [False, True]


def test_a_front_end_has_a_status_a_gesture_motions_and_words():
    match, words = LocalMatch(NEAR, bot=None), Words(reader=A)
    client = match.client
    assert client.command_for(Place.centre(1)) == command("A slap 1")
    match.give(command("A play 7h 0"))
    assert (client.status, words.say(client.status)) == (Status.SLAP_PAIR, "A pair: slap it!")
    match.advance()
    match.give(command("A slap 1"))
    news = match.advance()[-1]
    assert [*map(words.say, news.events)] == ["You slap the pair", "Your opponent takes both piles"]
    assert [each.target for each in news.motions] == [Place.spit(B)] * 46
