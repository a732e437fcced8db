"""`Words.help` explains everything that happens under its rules, and nothing that cannot."""

import random
import re

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spitcore as s
from spitcore import Game, Rules
from spitcore.testing import rule_sets
from spitcore.words import Words
from tests.helpers import SPEED, position

# Each situation, and words that appear in the help only if it describes that situation.
SITUATIONS = {
    "flip": "Each flip uses one of your spit cards",
    "block": "When nobody can play, call again",
    "card turned up": "The next is turned up",
    "card drawn": "draw pile",
    "row refilled": "refill the row",
    "move": "You may move",
    "centre chosen": "chooses a pile, and flips onto it",
    "flip from the row": "a card of your row to flip",
    "reshuffle": "shuffles one centre pile",
    "pair slapped": "be first to slap either",
    "round won": "wins the round",
    "round blocked": "the round ends with no winner",
    "void with cards in hand": "in the centre, the round is void",
    "void by a flip": "at once, the round is void",
    "race to slap after a win": "two centre piles, be first to slap",
    "race to slap after a block": "(two centre piles|with no winner), be first to slap",
    "winner chooses": "the winner chooses",
    "choice after a block": "fewer cards left to play chooses",
    "endgame": "there is one centre pile",
    "endgame lost": "there is no slap",
    "endgame blocked": "the empty place",
    "match won on rounds": r"to win (a round|\d+ rounds) wins the match",
    "match won on points": "points? wins the match",
    "match won with no cards": "Getting rid of every card|running out of cards",
}
COURT_CARDS = ["Kc", "Ks", "Kh", "Qc", "Qs", "Qh", "Qd", "Jc", "Js", "Jh"]
PLAIN_EVENTS = {
    s.Blocked: "block",
    s.Revealed: "card turned up",
    s.Drawn: "card drawn",
    s.Refilled: "row refilled",
    s.Moved: "move",
    s.Reshuffled: "reshuffle",
}
OUTCOMES = {
    "rounds_won": "match won on rounds",
    "target_score": "match won on points",
    "out_of_cards": "match won with no cards",
}


def explained(rules):
    text = " ".join(Words().help(rules).values())
    return {name for name, words in SITUATIONS.items() if re.search(words, text)}


def simulate(game, seed):
    rng = random.Random(seed)
    while not game.outcome and game.version < 1500:
        game = game.apply(rng.choice(game.legal_commands()))
    return game


def starts(rules, seed):
    """A deal, and some late positions that a random match would take too long to reach."""
    yield Game.new(rules, seed=seed)
    full_row = " | ".join(COURT_CARDS[: len(rules.piles)])
    texts = [
        "A: Kh; B: Kd; centre: 5c | ... 9s",
        f"A: {full_row}; A spit: 2c; B: Kd; centre: 5s | ... 8s",
        "A: 6d; B: Kd; centre: 5c | ... 9s",
    ]
    if rules.traits.has_slap:
        texts.append("A: Kh; B: Kd; centre: 5c")
        if not rules.traits.refills_from_spit:
            texts.append("A: Kh; B: 6d; B spit: 2c; centre: - | ... 5c")
    match_point = max(rules.traits.points_to_win - 1, 0)
    for text in texts:
        table = attrs.evolve(s.parse_position(text, rules), scores=(match_point * (seed % 2), 0))
        yield Game.from_table(table, rules, seed=seed)


def reached(game):
    found, rules, result = set(), game.rules, None
    for event in game.events:
        match event:
            case s.Flipped():
                found.add("flip" if event.pile is None else "flip from the row")
            case s.Called(centre=int()):
                found.add("centre chosen")
            case s.RoundEnded(result):
                found |= in_result(result)
            case s.Slapped(pair=True):
                found.add("pair slapped")
            case s.Slapped() if rules.winner_chooses:
                found.add("winner chooses" if result.winner else "choice after a block")
            case s.Slapped():
                found.add(f"race to slap after a {'win' if result.winner else 'block'}")
            case s.Collected() if result.winner and not all(result.centre_sizes):
                found.add("endgame lost")
            case s.MatchEnded(outcome):
                found.add(OUTCOMES["rounds_won" if rules.rounds_to_win == 1 else outcome.reason])
            case _ if type(event) in PLAIN_EVENTS:
                found.add(PLAIN_EVENTS[type(event)])
    return found


def in_result(result):
    if result.reason == "void":
        return {"void with cards in hand" if any(result.cards_left) else "void by a flip"}
    found = {"round won" if result.winner else "round blocked"}
    if not all(result.centre_sizes):
        found |= {"endgame"} if result.winner else {"endgame", "endgame blocked"}
    return found


def check_help(rules):
    """Simulates matches until they have reached every situation that the help describes."""
    described = explained(rules)
    # This needs a position that depends on the sizes of the hands, so it has a test of its own.
    found = described & {"void with cards in hand"}
    for seed in range(60):
        for game in starts(rules, seed):
            found |= reached(simulate(game, seed))
        if found >= described:
            break
    assert found == described


@pytest.mark.parametrize("name", Rules.NAMES)
@given(data=st.data())
@settings(max_examples=8)
def test_help_describes_just_the_situations_that_matches_reach(name, data):
    check_help(data.draw(rule_sets(jokers=True).filter(lambda rules: rules.name == name)))


@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.named, Rules.NAMES),
        Rules.classic(rounds_to_win=1),
        Rules.classic(rounds_to_win=1, winner_chooses=True),
        Rules.classic(piles=(1, 1, 1), winner_chooses=True),
        Rules.four_card_row(winner_chooses=True),
        Rules.speed(draw_size=0, score_draw_pile=True),
    ],
    ids=repr,
)
def test_so_it_does_under_the_rules_that_leave_a_situation_out(rules):
    check_help(rules)


def test_a_round_of_speed_is_void_only_if_draw_piles_can_hold_the_cards_that_would_fit():
    draw = "Ac Ad Ah As Qh Qs Jc Jd Jh Js"
    text = f"A: Kh; B: Kd | Kc | Ks | Qc | Qd; B draw: {draw}; centre: 5c | 9s"
    game = position(text, SPEED)
    assert "void with cards in hand" in reached(game) & explained(SPEED)
    assert "void with cards in hand" not in explained(Rules.speed(draw_size=0))


@pytest.mark.parametrize("name", Rules.NAMES)
def test_the_first_four_paragraphs_are_short_and_teach_a_whole_round(name):
    first_screen = " ".join([*Words().help(Rules.named(name)).values()][:4])
    assert len(first_screen.split()) <= (155 if name == "stress" else 110)  # It has two more rules.
    assert "wins the round" in first_screen


def test_the_endgame_begins_at_the_size_of_the_layout():
    assert "with 10 cards or fewer" in Words().help(Rules.four_piles())["The endgame"]


@given(rule_sets(jokers=True))
@settings(max_examples=30)
def test_a_translation_changes_no_sentence_but_its_own(rules):
    start = Words.ENGLISH["help.start"]
    expected = {topic: text.replace(start, "¿?") for topic, text in Words().help(rules).items()}
    assert Words(templates={"help.start": "¿?"}).help(rules) == expected


@pytest.mark.parametrize(
    ("rules", "present", "absent"),
    [
        (Rules.classic(), ["your piles", "first to slap", "fewer", "with both"], ["point", "120"]),
        (Rules.speed(), ["your hand", "first to 25 points", "other hand"], ["slap", "space"]),
        (Rules.japanese_speed(), ["your row to flip", "first to win a round"], ["slap"]),
        (
            Rules.four_piles(ace_wraps=False, winner_chooses=True, rounds_to_win=3),
            ["The ace is low", "the winner chooses", "win 3 rounds", "running out"],
            ["be first to slap", "point"],
        ),
        (Rules.classic(stack_matches=True, equal_ranks=True), ["onto another", "own rank"], []),
        (Rules.japanese_speed(), ["red cards"], ["see"]),
        (Rules.speed(), ["Only you can see"], ["red cards", "both hands"]),
        (Rules.speed(open_hands=True), ["both hands"], ["Only you can see"]),
    ],
    ids=lambda value: repr(value) if isinstance(value, Rules) else "",
)
def test_help_is_about_the_rules_being_played(rules, present, absent):
    text = " ".join(Words().help(rules).values())
    assert [words for words in present + absent if words in text] == present


@given(rule_sets(jokers=True))
@settings(max_examples=30)
def test_any_rules_have_help(rules):
    paragraphs = Words().help(rules, time_limit=120)
    assert "for 120 seconds" in paragraphs["The time limit"]
    assert not re.search("[{}_]", " ".join([Words().say(rules), *paragraphs.values()]))
