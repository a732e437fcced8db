import types

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spitcore import Game, Move, Phase, Play, Rules, Seat
from spitcore.bots import GreedyBot, RandomBot, TacticalBot, useful_moves
from spitcore.testing import check_bot, games
from tests.helpers import CLASSIC, A, after, calls_made, command, position

BOTS = [RandomBot, GreedyBot, TacticalBot]
BOTH = Rules.classic(stack_matches=True, alternate_colours=True)


def choices(kind, text, rules=CLASSIC):
    view = position(text, rules).view(A)
    return {str(kind(seed=seed).choose(view)) for seed in range(40)}


@pytest.mark.parametrize("kind", BOTS)
@given(game=games(jokers=True) | games(BOTH, phase=Phase.PLAY), seed=st.integers(0, 9))
def test_a_bot_is_legal_and_never_freezes_or_loops(kind, game, seed):
    bot = kind(seed=seed)
    check_bot(bot, game)
    assert bot.choose(game.view(None)) is None
    for seat in Seat if game.phase is Phase.PLAY else ():
        assert (bot.choose(game.view(seat)) is None) == game.is_stuck(seat)


@pytest.mark.parametrize("kind", BOTS)
def test_a_bot_moves_only_towards_a_new_card(kind):
    assert choices(kind, "A: Kc | Qc | Jc | - | (?) Tc; B: 9d; centre: 8s | 5s") == {"move Tc 3"}
    assert choices(kind, "A: Kc | Qc; B: 9d; centre: 8s | 5s") == {"None"}


PLAY_OR_DIG = "A: 6c | (?) Kc | Qc | Jc | -; B: Kd; centre: 5s | 9s"


def test_random_does_anything_useful():
    assert choices(RandomBot, PLAY_OR_DIG) == {"play 6c 0", "move Kc 4"}


def test_greedy_plays_before_it_moves():
    assert choices(GreedyBot, PLAY_OR_DIG) == {"play 6c 0"}


@pytest.mark.parametrize("kind", [GreedyBot, TacticalBot])
def test_the_smaller_pile_is_slapped(kind):
    assert choices(kind, "B: Kd; centre: ... | 5s; phase: slap") == {"slap 1"}
    assert choices(kind, "A: Kc; B: Kd; centre: - | 5s") == {"slap 0"}


@pytest.mark.parametrize(
    ("text", "best"),
    [
        pytest.param("A: 4c | 6c | 7c | 8c; B: Kd", "play 6c 0", id="plays the run"),
        pytest.param("A: 4c | 6c; B: 7d", "play 4c 0", id="denies the opponent"),
        pytest.param("A: (?) 4c | (?*4) 6c | Kc | Kh | Ks; B: Kd", "play 6c 0", id="digs deepest"),
        pytest.param("A: (?) Kc | (?*3) Kh | Ks | 2c; B: 6d", "move Kh 4", id="moves off deepest"),
        pytest.param("A: 6c | (?) Kc | Kh | Ks; B: Kd", "move Kc 4", id="looks while it is safe"),
        pytest.param("A: 6c | (?) Kc | Kh | Ks; B: 4d", "play 6c 0", id="hurries when it is not"),
    ],
)
def test_tactics(text, best):
    assert choices(TacticalBot, f"{text}; centre: 5s | Ts") == {best}


def test_a_lone_flipper_levels_the_piles():
    assert choices(TacticalBot, "A: Kc; B: Kd; A spit: 2c; centre: ... 9s | 5s") == {"spit 1"}


def test_the_search_is_bounded_where_everything_fits():
    rules = Rules.classic(piles=(2,) * 10)
    text = "A: 5c|5d|6c|6d|7c|7d|4c|4d|5h|6h; B: 5s|6s|7h|7s|4h|4s|8c|8d|3c|3d; centre: 8h | 3h"
    view = position(text, rules).view(A)
    # Without a bound, six plays deep with about 20 choices at each would take millions of calls.
    assert calls_made(lambda: TacticalBot().choose(view)) < 100_000


def test_a_bot_is_not_shown_the_game():
    with pytest.raises(TypeError, match=r"view must be a View, such as game.view\(seat\)"):
        GreedyBot().choose(Game.new())


def scripted(choose):
    return types.SimpleNamespace(choose=choose)


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda view: None, "the bot waits"),
        (lambda view: command("A slap 0"), "the bot's slap 0 is refused"),
        (lambda view: view.legal_commands()[-1], "keeps moving cards without making progress"),
    ],
)
def test_check_bot_finds_a_bad_bot(choose, message):
    with pytest.raises(AssertionError, match=message):
        check_bot(scripted(choose), position("A: 6c; B: Kd; centre: 5s | 9s"))


def test_check_bot_lets_a_bot_wait_while_the_other_seat_can_act():
    idle = scripted(lambda view: None)
    check_bot(idle, Game.new())
    with pytest.raises(AssertionError, match="the bot waits"):
        check_bot(idle, after(Game.new(), "A spit"))


@pytest.mark.parametrize("kind", [RandomBot, GreedyBot, TacticalBot])
def test_a_bot_stacks_before_it_calls(kind):
    rules = Rules.classic(piles=(1, 2, 3), stack_matches=True, stack_before_flip=True)
    game = position("A: 7h | (2c) 7d | Kc; B: 9s", rules)
    for seed in range(10):
        bot = kind(seed=seed)
        move = bot.choose(game.view(A))
        assert (str(move), str(bot.choose(game.apply(move).view(A)))) == ("move 7d 0", "spit")


def test_a_move_that_would_cover_the_only_play_is_not_useful():
    rules = Rules.classic(stack_matches=True, alternate_colours=True)
    game = position("A: 8s | 8d | (?) 5d | (?) Qh | (?) Td; B: 5c; centre: Ad | 9h", rules)
    assert [str(move) for move in useful_moves(game.view(A))] == ["move 8s 1"]


@given(st.sampled_from(["classic", "four_card_row"]), st.booleans(), st.data())
def test_useful_moves_never_lead_back_to_a_table(name, colours, data):
    game = data.draw(games(Rules.named(name, stack_matches=True, alternate_colours=colours)))

    def follow(game, seen):
        for move in useful_moves(game.view(A)):
            if (after := game.apply(move)).version == game.version + 1:
                assert after.table not in seen
                follow(after, {*seen, after.table})

    follow(game, {game.table})


@given(games(jokers=True))
def test_candidates_are_legal_and_can_be_followed_through_predictions(game):
    assert TacticalBot.candidates(game.view(None)) == ()
    for view in map(game.view, Seat):
        while True:
            candidates, choice = TacticalBot.candidates(view), TacticalBot(seed=1).choose(view)
            assert set(candidates) <= set(view.legal_commands())
            assert {c for c in view.legal_commands() if isinstance(c, Play)} <= set(candidates)
            assert choice in candidates if candidates else choice is None
            if not isinstance(choice, Play | Move):
                break
            view = view.after(choice)


@pytest.mark.parametrize("layout", ["4d | 6h | 7s | Kh | Kc", "Kh | Kc | 7s | 6h | 4d"])
def test_candidates_put_a_run_before_a_single_play(layout):
    view = position(f"A: {layout}; B: Kd; centre: 5c | Ts").view(A)
    assert [*map(str, TacticalBot.candidates(view))] == ["play 6h 0", "play 4d 0"]
