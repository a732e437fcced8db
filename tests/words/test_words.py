import json
import re
import typing

import pytest
from babel import Locale
from hypothesis import given, settings
from hypothesis import strategies as st

import spitcore as s
from spitcore import NotationError, Rules, RulesError, Seat
from spitcore.live import Rejection
from spitcore.testing import check_hidden, commands, games
from spitcore.words import Words
from tests.helpers import ROOT, SPEED, A, B, after, card, command, position
from tests.live.table import Table
from tests.records.stored import stored_games

NAMES = ("Ann", "Bo")
SPANISH = json.loads((ROOT / "examples/spanish/templates.json").read_bytes())
TEN = card("Th")
DRAW_PILE_LEFT = "A: 6h; B: Kd | Kc | Kh | Ks | Qd; B draw: 2c; centre: 5c | 9s"
FOR_A_LOG = re.compile(
    r"[{}_]|\bB\b|\bA [a-z]+s\b|[Cc]entre \d|\b[A2-9TJQK][cdhs]\b|\b1 cards|None"
)


def result(winner=A, reason="layout_empty", points=(0, 0)):
    return s.RoundResult(2, winner, s.RoundReason(reason), (5, 9), (0, 4), points)


@pytest.mark.parametrize(
    ("thing", "to_ann", "to_bo"),
    [
        (TEN, "10♥", "10♥"),
        (A, "You", "Ann"),
        (s.Played(A, TEN, 0, 1), "You play the 10♥", "Ann plays the 10♥"),
        (s.Called(A), "You call spit", "Ann calls spit"),
        (
            s.Called(A, 0),
            "You call spit and choose the left pile",
            "Ann calls spit and chooses the left pile",
        ),
        (s.Called(A, card=TEN), "You call spit and will flip the 10♥", "Ann calls spit"),
        (s.Drawn(A, TEN, 0), "You draw the 10♥", "Ann draws a card"),
        (s.Collected(A, 1), "You take the right pile", "Ann takes the right pile"),
        (s.Resigned(A, forfeit=True), "You forfeit", "Ann forfeits"),
        (result(), "You win round 2", "Ann wins round 2"),
        (result(points=(3, 0)), "You win round 2 and score 3", "Ann wins round 2 and scores 3"),
        (
            result(None, "void"),
            *["Round 2 is void: no card in either hand fitted any centre card"] * 2,
        ),
        (
            s.RoundResult(2, None, s.RoundReason.VOID, (26, 26), (0, 0), (0, 0)),
            *["Round 2 is void: both players flipped their last card at once"] * 2,
        ),
        (
            s.Outcome(A, s.OutcomeReason.RESIGNED),
            "You win the match: Bo resigned",
            "Ann wins the match: you resigned",
        ),
        (Rejection("paused", "?"), *["The match is paused"] * 2),
        (Rejection("paused", "Wait for the countdown"), *["The match is paused"] * 2),
        (Rejection("paused.countdown", "?"), *["Wait for the countdown"] * 2),
        (Rejection("full", "No room"), "No room", "No room"),
        (s.Refusal(s.RefusalCode.TOO_LATE, "From an old host"), *["From an old host"] * 2),
        (Rules.four_piles(), "Four piles", "Four piles"),
        (
            Rules.classic(piles=(1, 2, 3), equal_ranks=True, ace_wraps=False),
            *["Classic Spit (Cards in each pile: 1 2 3, Equal ranks fit, King and ace fit: no)"]
            * 2,
        ),
    ],
)
def test_it_is_said_for_its_reader(thing, to_ann, to_bo):
    assert [Words(NAMES, reader=seat).say(thing) for seat in Seat] == [to_ann, to_bo]


def test_a_player_with_no_name_is_not_a_letter_unless_that_is_asked_for():
    played = s.Played(B, TEN, 0, 1)
    assert Words(reader=A).say(played) == "Your opponent plays the 10♥"
    assert Words().say(played) == "The second player plays the 10♥"
    assert Words(("A", "B")).say(played) == "B plays the 10♥"


@pytest.mark.parametrize(
    ("centre", "slap", "told"),
    [
        ("5c | ... 9s", 0, ["the smaller pile", "the smaller pile", "the larger pile"]),
        ("?*23 5c | ?*24 9s", 1, ["the right pile", "the right pile", "the left pile"]),
    ],
)
def test_with_a_view_a_pile_is_known_by_its_size(centre, slap, told):
    game = after(position(f"A: 6h; B: Kd | Kc; centre: {centre}"), "A play 6h 0", f"B slap {slap}")
    events = [each for each in game.events if isinstance(each, s.Slapped | s.Collected)]
    for view in (game, game.view(B)):
        assert [Words(NAMES).say(each, view).split(" ", 2)[2] for each in events] == told


@pytest.mark.parametrize(
    ("game", "told"),
    [
        (
            after(position("A: 6h; B: (?) Kd | Kc; centre: 5c | ... 9s"), "A play 6h 0"),
            "You win round 1. Bo had 3 cards left to play",
        ),
        (
            after(position("A: 6h; B: Kd; centre: 5c | ... 9s"), "A play 6h 0", "B slap 0"),
            "You win round 1. Bo slaps the smaller pile. You take 49 cards and now hold 49. "
            "Bo takes 2 cards and now holds 3",
        ),
        (
            after(position("A: Kh; B: Kd; centre: 5c"), "B slap 1"),
            "Round 1 ends with no winner: nobody can play. Bo slaps the empty place. "
            "You take 50 cards and now hold 51",
        ),
        (
            after(position("A: Kh; B: Kd; centre: 5c"), "A slap 0"),
            "Round 1 ends with no winner: nobody can play. You slap the centre pile. "
            "You take 50 cards and now hold 51",
        ),
        (
            after(position("A: 6h; A spit: ?*21; B: Kd; centre: 5c | 9s", SPEED), "A play 6h 0"),
            "You win round 1 and score 1. Bo had 1 card left to play",
        ),
        (
            after(position(DRAW_PILE_LEFT, SPEED), "A play 6h 0"),
            "You win round 1 and score 5. Bo had 5 cards in hand, and 1 more to draw",
        ),
        (
            after(position(DRAW_PILE_LEFT, Rules.speed(score_draw_pile=True)), "A play 6h 0"),
            "You win round 1 and score 6. Bo had 6 cards left to play",
        ),
        (
            after(position(DRAW_PILE_LEFT, Rules.speed(rounds_to_win=2)), "A play 6h 0"),
            "You win round 1. Bo had 6 cards left to play",
        ),
        (
            after(
                position("A: 6h; B: Kd; centre: 5c | 9s", Rules.speed(rounds_to_win=2)),
                "A play 6h 0",
            ),
            "You win round 1. Bo had 1 card left to play",
        ),
    ],
)
def test_a_rounds_end_is_summed_up(game, told):
    assert Words(NAMES, reader=A).say(game.round_summary(), game) == told


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        (Rules.classic(), "a 7 or a 9"),
        (Rules.classic(equal_ranks=True), "a 7, an 8 or a 9"),
        (Rules.classic(alternate_colours=True), "a 7 or a 9, in red"),
    ],
)
def test_a_misfit_is_told_what_would_fit(rules, wanted):
    game = position("A: Th | 7h; B: Kd; centre: 8c | 2s", rules)
    told = Words().say(game.check(command("A play Th 0")))
    assert told == f"The 10♥ does not fit on the 8♣: it takes {wanted}"


@pytest.mark.parametrize("templates", [{}, SPANISH], ids=["English", "Spanish"])
def test_every_event_is_told_to_a_player_and_hides_what_it_must(templates):
    kinds = set()
    for game in stored_games():
        words = Words(reader=B, templates=templates)
        steps = [(game.events[:1], game), *((each.events, each.game) for each in game.steps())]
        for events, then in steps:
            told = [words.say(event, then) for event in events]
            kinds |= set(map(type, events))
            assert not FOR_A_LOG.search(" ".join(told))
            check_hidden(told, then, B, since=then.version - len(events))
    assert kinds == set(typing.get_args(s.Event))


@given(games(jokers=True), st.data())
@settings(max_examples=60)
def test_a_refusals_facts_and_words_name_no_hidden_card(game, data):
    for given_command in data.draw(st.lists(commands(game), min_size=8, max_size=8)):
        seat = given_command.seat
        if refusal := game.check(given_command):
            told = Words(reader=seat).say(refusal)
            assert not FOR_A_LOG.search(told)
            assert refusal.facts == game.view(seat).check(given_command).facts
            check_hidden([refusal.facts, told], game, seat)


def test_each_code_has_a_template_and_the_spanish_example_has_every_sentence():
    cases = {key.split(".")[1] for key in Words.ENGLISH if key.startswith("refusal.")}
    assert cases == set(s.RefusalCode)
    worded = {k for k, text in Words.ENGLISH.items() if re.search(r"(?<![{\w])[a-z]+\b", text)}
    assert worded - SPANISH.keys() == {"setting.off"}  # It is the same in Spanish.


def test_a_language_may_have_forms_for_the_readers_opponent():
    outcome = s.Outcome(A, s.OutcomeReason.RESIGNED)
    assert [Words(NAMES, reader=r, templates=SPANISH).say(outcome) for r in (A, B, None)] == [
        "Ganas la partida: Bo abandonó",
        "Ann gana la partida: abandonaste",
        "Ann gana la partida: Bo abandonó",
    ]


@pytest.mark.parametrize(
    "name", ["{card}", "{0.__class__} %s", "<b>[red]x", "\\1 \\g<0>", "ann", "👨‍🔧"]
)
def test_a_name_stays_text(name):
    game = after(position("A: 6h; B: Kd; centre: 5c | ... 9s"), "A play 6h 0", "A slap 0")
    told = Words((name, None), reader=B).say(game.round_summary())
    assert told.startswith(f"{name} wins round 1. {name} slaps the smaller pile")


def test_a_name_cannot_drive_a_terminal_or_turn_a_sentence_round():
    assert Words(("\x1b[2JAnn\n\u202e", None)).say(A) == "\ufffd[2JAnn\ufffd\ufffd"


def test_a_placeholder_that_a_sentence_has_no_value_for_stays():
    assert Words(templates={"blocked": "Stuck on {card}"}).say(s.Blocked()) == "Stuck on {card}"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Words(templates={"plaid": ""}), NotationError, "there is no template 'plaid'"),
        (
            lambda: Words(templates={"played": "{crad}"}),
            NotationError,
            "played has an unknown placeholder, {crad}",
        ),
        (lambda: Words(templates={"played": None}), TypeError, "the template played must be"),
        (lambda: Words(templates=["played"]), TypeError, "templates must be a dict"),
        (lambda: Words("AB"), TypeError, "names must be a pair"),
        (lambda: Words((1, 2)), TypeError, "a name must be a str"),
        (lambda: Words().say("7h"), TypeError, "thing must be an event"),
        (lambda: Words().say(TEN, A), TypeError, "view must be a View or a Game"),
        (lambda: Words().help(SPEED, time_limit=0), s.OutOfRangeError, "time_limit"),
    ],
)
def test_a_mistake_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    ("name", "house_rules", "facts", "told"),
    [
        ("speed", {"hand_size": 2}, ("hand_size", 3, 10), "Cards in a hand: choose from 3 to 10"),
        (
            "speed",
            {"hand_size": 9},
            ("draw_size", 0, 13),
            "Cards in a draw pile: choose 13",
        ),
        ("classic", {"piles": [1]}, ("piles", 3, 10), "Cards in each pile: give from 3 to 10 num"),
        ("classic", {"piles": [0] * 3}, ("piles", None, None), "Cards in each pile: give a whole"),
        ("classic", {"piles": [9] * 3}, ("piles", None, 20), "Cards in each pile: they may add up"),
        (
            "classic",
            {"stack_before_flip": True},
            ("stack_before_flip", None, None),
            'Stack before the first flip: this needs "Stack cards of one rank" too',
        ),
        (
            "speed",
            {"rounds_to_win": 2, "target_score": 3},
            ("rounds_to_win", None, None),
            "Rounds to win: this takes the place of points",
        ),
        ("classic", {"hand_size": 4}, ("hand_size", None, None), "Cards in a hand: this game has"),
        (
            "speed",
            {"open_hands": True, "Open hands": True},
            ("open_hands", None, None),
            "Open hands: this is given twice",
        ),
        ("snap", {}, ("name", None, None), "there is no rule set 'snap'"),
    ],
)
def test_a_bad_setting_is_named_as_data_and_as_a_menu_names_it(name, house_rules, facts, told):
    with pytest.raises(RulesError) as caught:
        Rules.named(name, **house_rules)
    assert (caught.value.setting, caught.value.least, caught.value.most) == facts
    assert Words().say(caught.value).startswith(told)


@pytest.mark.parametrize(
    ("given_command", "label"),
    [
        (s.Spit(A), "Spit"),
        (s.Spit(A, 0), "Spit left"),
        (s.Spit(A, card=TEN), "Spit 10♥"),
        (s.Play(A, TEN, 1), "Play 10♥ right"),
        (s.Play(A, TEN, 7), "Play 10♥ 7"),
        (s.Move(A, TEN, 0), "Move 10♥ to pile #1"),
        (s.Slap(A, 0), "Slap left"),
        (s.Resign(A), "Resign"),
        (s.Resign(A, forfeit=True), "Forfeit"),
    ],
)
def test_a_command_has_a_short_label_that_can_be_typed_back(given_command, label):
    assert Words().say(given_command) == Words(reader=A).say(given_command) == label
    assert s.parse_command(label, A) == given_command
    assert "{" not in Words(templates=SPANISH).say(given_command)


def test_a_commands_label_can_be_replaced():
    words = Words(templates={"command.play": "{card} {place}", "place.0": "←"})
    assert [words.say(s.Play(A, each, 0)) for each in (TEN, card("Xh"))] == ["10♥ ←", "red joker ←"]


def test_a_language_has_its_own_plural_forms():
    polish = {"cards": "{count} kart", "cards.one": "{count} karta", "cards.few": "{count} karty"}
    polish |= {"reshuffled": "{cards}", "round.scored.you.few": "{count} punkty"}
    polish |= {"round.scored.you": "{count} punktów", "round.scored.other": "Rywal: {count}"}
    words = Words(reader=A, templates=polish, plural=Locale("pl").plural_form)
    told = [words.say(s.Reshuffled(B, (None,) * count)) for count in (1, 2, 5, 22)]
    assert told == ["1 karta", "2 karty", "5 kart", "22 karty"]
    told = [words.say(result(seat, points=(n, n))) for seat, n in ((A, 3), (A, 5), (B, 3))]
    assert told == ["3 punkty", "5 punktów", "Rywal: 3"]


def test_other_is_a_plural_form_only_where_it_cannot_mean_the_opponent():
    words = Words(templates={"cards.other": "{count} naipes", "round.scored.other": "Rival"})
    assert "2 naipes" in words.say(s.Reshuffled(B, (None, None)))
    assert words.say(result(points=(2, 0))) == "The first player wins round 2 and scores 2"


def test_only_a_template_with_a_count_has_plural_forms():
    with pytest.raises(s.NotationError, match=r"no template 'blocked\.few'"):
        Words(templates={"blocked.few": "Stuck"})
    with pytest.raises(TypeError, match="plural must be a function"):
        Words(plural="pl")


@pytest.mark.parametrize(("seconds", "text"), [(1, "1 second,"), (1.5, "1.5 seconds,")])
def test_the_time_limit_agrees_with_its_number(seconds, text):
    assert text in Words().help(s.Rules.classic(), time_limit=seconds)["The time limit"]


def test_a_countdown_is_not_called_a_pause():
    table = Table(countdown=3).do("pause").give("A play 6c 0").do("resume").give("A play 6c 0")
    errors = [each for each in table.take("A") if isinstance(each, Rejection)]
    assert [*map(Words().say, errors)] == ["The match is paused", "Wait for the countdown"]


def test_a_special_case_that_a_translation_lacks_stays_in_english():
    words = Words(templates={"help.time": "{count} s", "summary.unplayed": "Quedan {cards}"})
    told = [words.help(s.Rules.classic(), time_limit=n)["The time limit"] for n in (2, 1)]
    assert told == ["2 s", "If you are away, or hold the match up, for 1 second, you lose it."]
    game = after(position(DRAW_PILE_LEFT, SPEED), "A play 6h 0")
    assert words.say(game.round_summary(), game).endswith("more to draw")


def test_one_template_wraps_every_name():
    words = Words(("ann", "{name}"), templates={"name": "\u2068{name}\u2069"})
    told = words.say(s.Outcome(A, s.OutcomeReason.RESIGNED))
    assert told == "\u2068ann\u2069 wins the match: \u2068{name}\u2069 resigned"


@pytest.mark.parametrize(
    "name", ["", "  ", "\t\n", "\xa0\u200b", "\u2068\u2069", "\u3164", "\ufe0f"]
)
def test_a_name_that_shows_nothing_is_no_name(name):
    assert Words((name, None), reader=B).say(A) == "Your opponent"
