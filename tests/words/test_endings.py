"""Each sentence on how a round or a match ends is held against the engine."""

import attrs
import pytest
from hypothesis import given

from spitcore import Game, Phase, Rules, parse_position
from spitcore.testing import games
from spitcore.words import Words
from tests.helpers import CLASSIC, ROW, SPEED, A, B, after, listed, position

JAPANESE, CHOOSING = Rules.japanese_speed(), Rules.classic(winner_chooses=True)
LAST_CARD = "A: 6h; B: Kd | Kc; centre: 5c | ... 9s"
BLOCKED = "A: Kh; B: Kd | Kc; centre: 5c | ... 9s"
MY_ENDGAME = "A: 6h | Kh; A spit: -; B: 4d; B spit: 2c; centre: - | ... 5c"
DRAWING = "A: 6h; B: Kd | Kc | Ks | Kh | Qc; B draw: 2c 2d; centre: 5c | ... 9s"
NO_FIT = "A: Kh; B: Kd | Kc | Ks | Qc | Qd; B draw: Ac Ad Ah As Qh Qs Jc Jd Jh Js; centre: 5c | 9s"
WIN = "A play 6h 0"


def state(game):
    """The round's winner, then the outcome or who may slap or the cards held, and the scores."""
    table, result = game.table, game.table.last_round
    slappers = "".join(sorted({each[0] for each in listed(game) if "slap" in each}))
    held = "held {} {}".format(*(side.card_count for side in table.sides))
    now = str(game.outcome or (slappers and f"{slappers} may slap") or held)
    return f"{result and (result.winner or result.reason)}, {now}, {table.scores}"


# Each key of `Words.ENGLISH` under `help.`, with rules that show it, a position, its commands and
# what must follow.
CLAIMS = [
    ("round.piles", CLASSIC, LAST_CARD, [WIN], "A, AB may slap, (0, 0)"),
    ("round.row", ROW, LAST_CARD, [WIN], "A, A wins the match (out of cards), (0, 0)"),
    ("round.hand", SPEED, LAST_CARD, [WIN], "A, held 26 26, (2, 0)"),
    ("round.hand.no_draw", Rules.speed(draw_size=0), LAST_CARD, [WIN], "A, held 26 26, (2, 0)"),
    ("no_winner", CLASSIC, BLOCKED, [], "blocked, AB may slap, (0, 0)"),
    ("void_no_fit", SPEED, NO_FIT, [], "void, held 26 26, (0, 0)"),
    (
        "void_last_flip",
        JAPANESE,
        "A: Kh; B: Ks; centre: 5c | 9s",
        ["A spit", "B spit"],
        "void, held 26 26, (0, 0)",
    ),
    ("slap", CLASSIC, LAST_CARD, [WIN, "B slap 0"], "A, held 48 4, (0, 0)"),
    ("slap.blocked", ROW, BLOCKED, ["B slap 0"], "blocked, held 49 3, (0, 0)"),
    ("slap.winner", CHOOSING, LAST_CARD, [WIN], "A, A may slap, (0, 0)"),
    ("nobody_won_chooses", CHOOSING, BLOCKED, [], "blocked, A may slap, (0, 0)"),
    (
        "slap.winner.blocked",
        Rules.four_card_row(winner_chooses=True),
        "A: Kh; B: Kd; centre: 5c | 9s",
        [],
        "blocked, AB may slap, (0, 0)",
    ),
    ("score.held", CLASSIC, LAST_CARD, [WIN, "A slap 0"], "A, held 2 50, (0, 0)"),
    ("score.rounds", Rules.classic(rounds_to_win=2), LAST_CARD, [WIN], "A, AB may slap, (1, 0)"),
    ("score.cards", SPEED, DRAWING, [WIN], "A, held 26 26, (5, 0)"),
    ("score_draw_pile", Rules.speed(score_draw_pile=True), DRAWING, [WIN], "A, held 26 26, (7, 0)"),
    (
        "match.one",
        Rules.speed(target_score=1),
        LAST_CARD,
        [WIN],
        "A, A wins the match (target score), (2, 0)",
    ),
    ("match.one.rounds", JAPANESE, LAST_CARD, [WIN], "A, A wins the match (rounds won), (1, 0)"),
    (
        "match.points",
        Rules.speed(target_score=5),
        DRAWING,
        [WIN],
        "A, A wins the match (target score), (5, 0)",
    ),
    (
        "match.points.rounds",
        Rules.classic(rounds_to_win=2),
        f"{LAST_CARD}; scores: 1 0",
        [WIN],
        "A, A wins the match (rounds won), (2, 0)",
    ),
    ("match.no_cards", CLASSIC, LAST_CARD, [WIN], "A, AB may slap, (0, 0)"),
    (
        "match.no_cards",
        CLASSIC,
        "A: 6h; B: Kd; centre: 5c",
        [WIN],
        "A, A wins the match (out of cards), (0, 0)",
    ),
    ("match.no_cards.row", ROW, LAST_CARD, [WIN], "A, A wins the match (out of cards), (0, 0)"),
    (
        "endgame",
        CLASSIC,
        MY_ENDGAME.replace(" | Kh", ""),
        ["A play 6h 1"],
        "A, A wins the match (out of cards), (0, 0)",
    ),
    ("endgame_lost", CLASSIC, MY_ENDGAME, ["B play 4d 1"], "B, held 51 1, (0, 0)"),
    (
        "endgame_lost",
        CLASSIC,
        MY_ENDGAME.replace("2c", "-"),
        ["B play 4d 1"],
        "B, B wins the match (out of cards), (0, 0)",
    ),
    (
        "endgame_blocked",
        CLASSIC,
        "A: Kh; B: Kd; centre: - | 5c",
        ["A slap 0"],
        "blocked, held 1 51, (0, 0)",
    ),
    (
        "endgame_pair",
        Rules.stress(),
        "A: 6h; B: Kd; centre: 7c | 7s",
        ["A slap 0", "A spit", "B spit"],
        "None, held 1 50, (0, 0)",
    ),
    (
        "endgame_theirs",
        CLASSIC,
        "A: Kh; A spit: 2c; B: 6d; centre: 5c",
        ["B play 6d 0"],
        "B, B wins the match (out of cards), (0, 0)",
    ),
]


@pytest.mark.parametrize(
    ("key", "rules", "text", "commands", "expected"), CLAIMS, ids=[each[0] for each in CLAIMS]
)
def test_the_engine_does_what_the_help_says(key, rules, text, commands, expected):
    assert "★" in " ".join(Words(templates={f"help.{key}": "★"}).help(rules).values())
    assert state(after(position(text, rules), *commands)) == expected


def test_every_such_sentence_has_a_claim():
    topics = ("round", "slap", "score", "match", "endgame", "void", "no_winner", "nobody")
    keys = {key.removeprefix("help.") for key in Words.ENGLISH if key.startswith("help.")}
    assert {key for key in keys if key.startswith(topics)} == {each[0] for each in CLAIMS}


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        ("A: 6h; A spit: -; B: Kd", CLASSIC, [True, False]),
        ("A: 6h; A spit: 2c; B: 4d; centre: 5c", CLASSIC, [False, True]),
        ("A: 6h; B: 4d; centre: 5c", ROW, [False, True]),
        ("A: 6h; B: 4d; B spit: 2c; centre: 5c | 9s", CLASSIC, [False, False]),
        ("A: 6h; A spit: -; B: Kd", SPEED, [False, False]),
    ],
)
def test_a_seat_is_in_the_endgame_if_it_has_had_nothing_to_flip(text, rules, expected):
    game = position(text, rules)
    for each in (game, game.view(A), game.view(None)):
        assert [each.in_endgame(seat) for seat in (A, B)] == expected


def test_the_endgame_is_explained_to_each_reader():
    game = position(MY_ENDGAME)
    assert [Words(("Ann", "Bo"), reader=each).endgame(game) for each in (A, B, None)] == [
        "Endgame: you have no spit cards, so there is one centre pile. "
        "Win this round to win the match. Lose it, and you take the pile, if they have cards left",
        "Endgame: Ann has no spit cards, so there is one centre pile. "
        "Losing this round loses the match. Win it, and they take the pile",
        "Endgame: Ann has no spit cards, so there is one centre pile. "
        "If Ann wins this round, that wins the match",
    ]
    lost = after(game, "B play 4d 1")
    assert "there is no slap. You take 49 cards" in Words(reader=A).say(lost.round_summary())
    assert Words().endgame(position(LAST_CARD)) is None
    assert Words().endgame(position("A: Kh; B: Kd; centre: 5c")) is None
    with pytest.raises(TypeError, match="a View or a Game"):
        Words().endgame(game.table)


@pytest.mark.parametrize(
    ("rules", "text", "scores"),
    [
        (CLASSIC, MY_ENDGAME.replace("2c", "-"), (0, 0)),
        (Rules.classic(rounds_to_win=2), MY_ENDGAME, (0, 1)),
        (ROW, MY_ENDGAME.replace("4d", "4d | Kc | Kd | Ks"), (0, 0)),
    ],
)
def test_the_stakes_change_when_either_seat_would_win_the_match(rules, text, scores):
    game = Game.from_table(attrs.evolve(parse_position(text, rules), scores=scores), rules)
    assert Words(reader=A).endgame(game).endswith("Whoever wins this round wins the match")


@given(games())
def test_in_play_there_is_an_endgame_exactly_when_there_is_one_centre_pile(game):
    if game.phase is Phase.PLAY:
        assert any(map(game.in_endgame, (A, B))) == (not all(game.table.centre))
