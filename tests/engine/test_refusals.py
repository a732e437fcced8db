import pytest

from spitcore import Colour, Facts, IllegalCommand, Play, Rank, Refusal, RefusalCode, Rules
from tests.helpers import SPEED, STACKING, A, after, card, command, position

TEXT = "A: 9h | (3d) 5h | 9d; B: Kd; A spit: 2c; B spit: 2d; centre: 4c | 7s"
PLAY = position(TEXT)
SPIT = position("A: Kc; B: Kd; A spit: 2c; B spit: 2d; centre: 4c | 7s; phase: spit; called: B")
SLAP = position("B: Kd; centre: 4c | 7s; phase: slap", Rules.classic(winner_chooses=True))
SINGLE = position("A: 5h; B: Kd; centre: 4c")
HAND = position("A: 5h; B: Kd; centre: 4c | 7s", SPEED)
OVER = after(PLAY, "A resign")

NO_CENTRE = "no_such_centre", "There is no such centre place: the places are 0 and 1"
NO_PILE = "no_such_pile", "There is no such pile: yours are 0 to 4"
ONLY_SPACE = "cannot_move_there", "9h can only move into a space"


@pytest.mark.parametrize(
    ("game", "text", "code", "message"),
    [
        (PLAY, "A play 9h 0", "does_not_fit", "9h does not fit on 4c: it takes a 3 or a 5"),
        (PLAY, "A play 3d 0", "card_not_available", "3d is not on top of one of your piles"),
        (PLAY, "A play Kd 0", "card_not_available", "Kd is not on top of one of your piles"),
        (PLAY, "A move 2c 4", "card_not_available", "2c is not on top of one of your piles"),
        (HAND, "A play Kd 0", "card_not_available", "Kd is not in your hand"),
        (PLAY, "A play 5h 2", *NO_CENTRE),
        (PLAY, "A play 5h -1", *NO_CENTRE),
        (SPIT, "A spit 2", *NO_CENTRE),
        (SLAP, "A slap -1", *NO_CENTRE),
        (PLAY, "A move 5h 5", *NO_PILE),
        (PLAY, "A move 5h -1", *NO_PILE),
        (PLAY, "A move 9h 0", *ONLY_SPACE),
        (PLAY, "A move 9h 2", *ONLY_SPACE),
        *(
            (
                position(TEXT, STACKING),
                f"A move 9h {pile}",
                "cannot_move_there",
                "9h can only move into a space or onto another card of its rank",
            )
            for pile in (0, 1)
        ),
        (HAND, "A move 5h 1", "cannot_move_there", "5h cannot be moved, only played"),
        (SINGLE, "A play 5h 1", "empty_centre", "Centre 1 has no pile to play on"),
        (SPIT, "B spit", "already_called", "You have already called"),
        (SPIT, "A spit 1", "wrong_centre", "Your place in this round is centre 0"),
        (
            SLAP,
            "B slap 0",
            "not_your_choice",
            "A has fewer layout cards left, and so chooses a pile",
        ),
        (PLAY, "A slap 0", "wrong_phase", "Play is open: a player can still act"),
        (
            SPIT,
            "A move Kc 1",
            "wrong_phase",
            "Wait for the flip, which follows both players' calls",
        ),
        (SLAP, "B play Kd 0", "wrong_phase", "The round is over: a pile must be slapped"),
        *(
            (OVER, text, "match_over", "The match is over")
            for text in ("A spit", "A play 5h 0", "A move 5h 4", "A slap 0", "B resign")
        ),
    ],
)
def test_a_refusal_has_a_code_and_tells_the_player_why(game, text, code, message):
    refusal = Refusal(RefusalCode(code), message)
    assert game.check(command(text)) == refusal
    with pytest.raises(IllegalCommand) as caught:
        game.apply(command(text))
    assert (caught.value.refusal, str(caught.value)) == (refusal, message)


@pytest.mark.parametrize(
    ("top", "colours", "wanted"),
    [
        ("Ac", False, "a king or a 2"),
        ("Kc", False, "a queen or an ace"),
        ("2c", False, "an ace or a 3"),
        ("9c", False, "an 8 or a 10"),
        ("Tc", False, "a 9 or a jack"),
        ("Kc", True, "a queen or an ace, in red"),
    ],
)
def test_a_misfit_is_told_what_would_fit(top, colours, wanted):
    rules = Rules.classic(alternate_colours=colours)
    game = position(f"A: (?) 6h; B: 6d; centre: {top} | 4s", rules)
    assert game.check(command("A play 6h 0")).message.endswith(f"on {top}: it takes {wanted}")


def test_a_number_too_large_to_print_is_still_a_refusal():
    assert PLAY.check(Play(A, card("5h"), 10**5000)).code is RefusalCode.NO_SUCH_CENTRE


def test_a_refusal_has_its_facts_as_data():
    game = position(TEXT, Rules.classic(alternate_colours=True))
    assert game.check(command("A play 9h 0")).facts == Facts(
        "does_not_fit.red",
        card=card("9h"),
        on=card("4c"),
        ranks=(Rank.THREE, Rank.FIVE),
        colour=Colour.RED,
        centre=0,
    )
    assert SLAP.check(command("B slap 0")).facts == Facts("not_your_choice", seat=A)
    assert PLAY.check(command("A move 5h 5")).facts == Facts("no_such_pile", last_pile=4)


def test_its_facts_name_a_card_only_if_the_seat_can_see_it():
    assert PLAY.check(command("A play Kd 0")).facts.card == card("Kd")
    assert PLAY.check(command("A play 3d 0")).facts == Facts("card_not_available")
    assert HAND.check(command("A play Kd 0")).facts == Facts("card_not_available.hand")
