"""The terminal game, played through Textual's pilot on a clock that only the tests move."""

import asyncio
import functools
import importlib

import pytest
from textual.events import Key

from spitcore import Game, Move, Phase, Play, Reshuffled, Rules, Slap, Spit, records
from spitcore.bots import GreedyBot
from spitcore.records import Record
from tests.helpers import CLASSIC, ROOT, SPEED, STACKING, A, B, card, played_out, position

LONGER_THAN_ANY_REACTION = 100


@pytest.fixture
def terminal(monkeypatch):
    """The script, with its folder on the path as it is when Python runs it."""
    monkeypatch.syspath_prepend(ROOT / "examples" / "terminal")
    return importlib.import_module("play")


class Player:
    """A person in front of the app, at 80 by 24."""

    def __init__(self, terminal, game, level="medium"):
        """The game may be the script's arguments instead."""
        self.now = 0.0
        if isinstance(game, list):
            self.app = terminal.from_arguments([*map(str, game)], clock=lambda: self.now)
        else:
            record = Record(game, times=[None for _ in game.steps()])
            self.app = terminal.Terminal(record, level, seed=1, clock=lambda: self.now)

    async def __aenter__(self):
        self.running = self.app.run_test(size=(80, 24))
        self.pilot = await self.running.__aenter__()
        return self

    async def __aexit__(self, *error):
        await self.running.__aexit__(*error)

    @property
    def view(self):
        return self.app.players[0].view

    @property
    def counting_down(self):
        return self.app.players[0].client.countdown_ends is not None

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def rattle(self, *keys):
        """As `press`, without its 40 ms of sleep for each key, which a whole match cannot spare."""
        for key in keys:
            self.app.post_message(Key(key, None))
        for _ in range(3):  # A key goes down to the screen, and comes back up to the bindings.
            await self.pilot.pause(0)

    def wait(self):
        """Lets time pass until the bot or a countdown does something."""
        before, end = (self.view, self.counting_down), self.now + LONGER_THAN_ANY_REACTION
        while (self.view, self.counting_down) == before and self.now < end:
            self.now += 0.1
            self.app.tick()

    def reads(self, name):
        return str(self.app.query_one(f"#{name}").content)

    def keys_for(self, command):
        if isinstance(command, Spit) and command.card:
            return ["1234567890"[self.view.table.sides[A].tops.index(command.card)], "space"]
        if isinstance(command, Spit | Slap):
            return ["space" if command.centre is None else "zx"[command.centre]]
        pick = "1234567890"[self.view.table.sides[A].tops.index(command.card)]
        if isinstance(command, Play):
            return [pick, ("left", "right")[command.centre]]
        assert isinstance(command, Move)
        return [pick, "1234567890"[command.to]]


def synchronous(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        (Rules.four_piles(), "You win the match, with no cards left"),
        (Rules.speed(target_score=1, draw_size=5), "You win the match on points"),
        (
            Rules.japanese_speed(stack_matches=True, stack_before_flip=True),
            "You win the match on rounds",
        ),
    ],
    ids=["spit", "speed", "japanese"],
)
@synchronous
async def test_a_whole_match_by_keys_and_then_another(terminal, rules, ending):
    hands = GreedyBot(seed=1)
    async with Player(terminal, Game.new(rules, seed=1)) as you:
        for _ in range(1000):
            if you.view.outcome:
                break
            if not you.counting_down and (command := hands.choose(you.view)):
                version = you.view.version
                await you.rattle(*you.keys_for(command))
                assert you.view.version > version or you.counting_down
            else:
                you.wait()
        assert you.reads("prompt") == f"{ending} (ENTER plays again)"
        assert "matches: You 1, Bot 0" in you.reads("title")
        await you.press("enter")
        assert "round 1 · matches: You 1, Bot 0" in you.reads("title")
        assert you.reads("prompt") == "Ready? Call spit (SPACE)"


@synchronous
async def test_the_flip_follows_both_calls_and_a_countdown(terminal):
    async with Player(terminal, Game.new(seed=1)) as you:
        await you.press("space")
        assert you.reads("prompt") == "Waiting for your opponent to call…"
        you.wait()
        assert you.reads("prompt") == "Get ready…"
        await you.press("space", "1")
        assert you.view.table.centre == ((), ())
        you.wait()
        assert you.app.players[0].picked == you.view.table.sides[A].tops[0]
        assert you.reads("table").count("(1)") == 2
        assert you.reads("second") == ""


@synchronous
async def test_a_refusal_gives_its_reason_until_the_next_pick(terminal):
    async with Player(terminal, position("A: 9h | 5c; B: Kd; centre: 4c | 7s")) as you:
        await you.press("left")
        assert you.reads("second") == "Pick a card first, by its key"
        await you.press("1", "left")
        assert you.reads("second") == "The 9♥ does not fit on the 4♣: it takes a 3 or a 5"
        await you.press("9")
        assert you.reads("second") == "You have no card at 9"
        await you.press("1", "2")
        assert you.reads("second") == ""
        assert you.app.players[0].picked == card("5c")
        await you.press("escape")
        assert you.app.players[0].picked is None
        assert you.reads("prompt") == "Play a card (its key, then ← or →)"


@synchronous
async def test_two_numbers_move_a_card(terminal):
    game = position("A: (2d 5h) 9h | 9c; B: Kd; centre: 4c | 7s", STACKING)
    async with Player(terminal, game) as you:
        assert you.reads("prompt") == "No card fits: move one (its key, then another pile's)"
        await you.press("1", "2")
        assert you.view.table.sides[A].tops[:2] == (card("5h"), card("9h"))
        assert you.reads("table").splitlines()[14].split() == ["+1", "♣"]


@synchronous
async def test_the_bot_wins_a_race_and_a_round_and_an_arrow_does_not_slap(terminal):
    async with Player(terminal, position("A: 5h; B: 5d; centre: 4c | 7s")) as you:
        await you.press("1")
        you.wait()
        assert you.reads("news") == "Bot wins round 1. You had 1 card left to play"
        assert you.reads("prompt") == "Slap the smaller pile! (Z or X)"
        await you.press("left")
        assert you.view.phase is Phase.SLAP
        await you.press("x")
        assert [side.card_count for side in you.view.table.sides] == [26, 26]
        assert "round 2" in you.reads("title")


@synchronous
async def test_the_loser_of_a_round_is_told_when_the_slap_is_not_its_own(terminal):
    game = position("A: Kh; B: 5d; centre: 4c | 7s", Rules.classic(winner_chooses=True))
    async with Player(terminal, game) as you:
        assert you.reads("prompt") == "You are stuck: watch the centre"
        you.wait()
        assert you.reads("prompt") == "Your opponent chooses a pile…"
        await you.press("z")
        assert you.reads("second") == "Bot has fewer layout cards left, and so chooses a pile"


@synchronous
async def test_a_reshuffle_is_not_hidden_by_the_last_rounds_summary(terminal):
    def is_late_reshuffle(step):
        return step.game.table.round > 1 and isinstance(step.events[-1], Reshuffled)

    step = next(filter(is_late_reshuffle, played_out(SPEED).steps()))
    async with Player(terminal, step.game.undo(), level=None) as you:
        you.now += 2
        you.app.tick()
        you.app.give(step.command)
        for _ in range(2):
            you.app.tick()
            you.now += 1
        assert "to make new spit cards" in you.reads("news")


@synchronous
async def test_the_lone_flipper_chooses_a_pile(terminal):
    async with Player(terminal, position("A: Kh; B: Kd; A spit: 2c Qs; centre: 4c | 7s")) as you:
        assert you.reads("prompt") == "Only you flip: choose a centre pile (Z or X)"
        await you.press("x")
        you.wait()
        you.wait()
        assert you.view.table.centre[1][-1] == card("Qs")


@synchronous
async def test_a_seat_with_no_spit_cards_picks_the_card_to_flip(terminal):
    game = position("A: 3h | 9d; B: Ks | Kc; centre: Jh | 7s", Rules.japanese_speed())
    async with Player(terminal, game) as you:
        assert you.reads("prompt") == "Choose a card to flip (its key, then SPACE)"
        await you.press("space", "2", "space")
        assert you.reads("prompt") == "You will flip the 9♦ when your opponent calls…"
        you.wait()
        you.wait()
        assert you.view.table.centre[0][-1] == card("9d")


@synchronous
async def test_cards_can_be_stacked_before_the_flip(terminal):
    rules = Rules.classic(stack_matches=True, stack_before_flip=True)
    async with Player(terminal, position("A: 7h | (2c) 7d; B: Ks", rules)) as you:
        assert you.reads("prompt").startswith("You may move cards before you call spit")
        await you.press("2", "1")
        assert you.reads("prompt") == "Ready? Call spit (SPACE)"


@synchronous
async def test_level_and_resigning(terminal):
    async with Player(terminal, Game.new(seed=1)) as you:
        await you.press("l", "enter")
        assert you.reads("title") == "Classic Spit · hard · round 1 · matches: You 0, Bot 0"
        you.wait()
        assert you.view.table.called[B]
        await you.press("ctrl+r")
        assert you.reads("prompt").startswith("Bot wins the match: you resigned")
        assert you.reads("title").endswith("You 0, Bot 1")


@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.named, Rules.NAMES),
        Rules.classic(piles=[2] * 10),
        Rules.speed(hand_size=10, draw_size=12, target_score=1_000_000),
    ],
    ids=repr,
)
@synchronous
async def test_everything_fits_in_80_by_24(terminal, rules):
    async with Player(terminal, Game.new(rules, seed=1)) as you:
        you.wait()
        for widget in you.app.query("Static"):
            lines = str(widget.content).splitlines()
            assert you.app.screen.region.contains_region(widget.region)
            assert len(lines) <= widget.size.height
            assert all(len(line) <= widget.size.width for line in lines)
        assert f"[{len(rules.piles) % 10}]" in you.reads("table")


@pytest.mark.parametrize(("rules", "faces"), [(CLASSIC, 10), (SPEED, 5)])
@synchronous
async def test_only_the_cards_that_the_player_may_see_have_faces(terminal, rules, faces):
    async with Player(terminal, Game.new(rules, seed=1)) as you:
        assert sum(map(you.reads("table").count, "♣♦♥♠")) == faces


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        ("", CLASSIC),
        ("--piles 3 2 1 --stack-matches", Rules.classic(piles=(3, 2, 1), stack_matches=True)),
        (
            "--rules japanese_speed --no-split-colours --rounds-to-win 2",
            Rules.japanese_speed(split_colours=False, rounds_to_win=2),
        ),
        ("--rules speed --hand-size 4 --target-score 1", Rules.speed(hand_size=4, target_score=1)),
    ],
)
def test_flags_choose_the_rules(terminal, arguments, rules):
    assert terminal.from_arguments(arguments.split()).players[0].view.rules == rules


def test_a_house_rule_of_another_rule_set_is_a_usage_error(terminal, capsys):
    with pytest.raises(SystemExit):
        terminal.from_arguments(["--rules", "speed", "--stack-matches"])
    assert "'stack_matches' is not a house rule of speed" in capsys.readouterr().err


@synchronous
async def test_a_pause_stops_the_bot_and_the_player_and_ends_with_a_countdown(terminal):
    async with Player(terminal, position("A: 5h | Kc; B: 8d | Kd; centre: 4c | 7s")) as you:
        await you.press("ctrl+p", "1", "left")
        you.wait()
        assert (you.view.version, you.reads("prompt")) == (1, "Paused (CTRL+P goes on)")
        await you.press("ctrl+p")
        assert (you.reads("prompt"), you.reads("second")) == ("Get ready…", "")
        you.wait()
        you.wait()
        assert you.reads("news").startswith("Bot plays the 8♦")


@pytest.mark.parametrize("against", [["--level", "hard"], ["--friend"]], ids=str)
@synchronous
async def test_a_saved_match_goes_on_against_the_same_opponent(
    terminal, against, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    async with Player(terminal, ["--rules", "speed", *against]) as you:
        await you.press("space", "d", "ctrl+s")
        [file] = tmp_path.iterdir()
        assert you.reads("second") == f"Saved as {file.name}, for --resume or --replay"
        table, title = you.reads("table"), you.reads("title")
    async with Player(terminal, ["--resume", file]) as you:
        assert (you.reads("table"), you.reads("title")) == (table, title)
        assert you.reads("prompt").startswith("Paused")
        await you.press("ctrl+p")
        you.wait()
        await you.press("up")
        you.wait()
        you.wait()
        await you.press("ctrl+s")
    assert [*tmp_path.iterdir()] == [file]
    assert all(records.load(file).table.centre)


@synchronous
async def test_a_match_that_cannot_be_saved_says_why_and_is_not_lost(terminal, tmp_path):
    async with Player(terminal, Game.new(seed=1)) as you:
        you.app.file = tmp_path / "gone" / "match.jsonl"
        await you.press("ctrl+s")
        assert you.reads("second").startswith("Not saved: No such file or directory")
        assert you.reads("prompt").startswith("Paused")


@synchronous
async def test_two_people_each_have_keys_and_a_line_of_their_own(terminal):
    game = position("A: 5h | Kc; B: 8d | 6d; centre: 4c | ... 7s")
    async with Player(terminal, game, level=None) as you:
        await you.press("2", "6", "a")
        assert you.reads("prompt") == "Top: Play a card (its key, then ← or →)"
        assert you.reads("second").startswith("Bottom: The K♣ does not fit on the 4♣")
        await you.press("right", "1", "a", "7", "left")
        assert you.reads("prompt") == "Top: Slap the smaller pile! (N or M)"
        await you.press("z", "d", "up")
        assert you.reads("news").startswith("Top wins round 1. Bottom slaps the smaller pile")
        assert you.reads("second") == "Bottom: Get ready…"
        assert all(len(line) <= 80 for line in you.reads("help").splitlines())


@pytest.mark.parametrize(("times", "first", "second"), [([2, 7], 2, 7), (None, 0.5, 1)])
@synchronous
async def test_a_replay_keeps_the_records_own_time(terminal, tmp_path, times, first, second):
    start = position("A: 5h | Kc; B: 8d | 9d; centre: 4c | 7s")
    game = start.apply(Play(A, card("5h"), 0)).apply(Play(B, card("8d"), 1))
    records.save(Record(game, names=("[b]Ann", "Bo"), times=times), tmp_path / "match")
    async with Player(terminal, ["--replay", tmp_path / "match"]) as you:

        def news_after(seconds):
            you.now += seconds
            you.app.tick()
            return you.reads("news").partition(". ")[0]

        assert news_after(first - 0.01) == ""
        assert news_after(0.02) == "[b]Ann plays the 5♥"
        await you.press("ctrl+p")
        assert news_after(100) == "[b]Ann plays the 5♥"
        await you.press("ctrl+p")
        assert news_after(second - first - 0.02) == "[b]Ann plays the 5♥"
        assert news_after(0.02) == "Bo plays the 8♦"
        assert you.reads("prompt") == "The record ends here"


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("--resume none.jsonl", "No such file"),
        ("--replay README.md", "line 1"),
        ("--resume none.jsonl --rules speed", "a saved match keeps its own rules"),
        ("--friend --rules speed --no-open-hands", "need open hands"),
    ],
)
def test_flags_that_cannot_work_are_usage_errors(terminal, capsys, monkeypatch, arguments, error):
    monkeypatch.chdir(ROOT)
    with pytest.raises(SystemExit):
        terminal.from_arguments(arguments.split())
    assert error in capsys.readouterr().err


@synchronous
async def test_a_file_from_elsewhere_keeps_its_names(terminal, tmp_path):
    named, bare = tmp_path / "named", tmp_path / "bare"
    named.write_text(records.dumps(Record.new(names=("Ann", "Bo"))) + '{"time":1,"eve')
    records.save(Game.new(), bare)
    async with Player(terminal, ["--resume", named, "--friend"]) as you:
        assert you.reads("title").endswith("Ann 0, Bo 0")
    async with Player(terminal, ["--resume", bare]) as you:
        await you.press("ctrl+s", "ctrl+r")
        assert you.reads("second") == ""
    assert records.load_record(bare).tags["bot"] == "adaptive"


@synchronous
async def test_the_endgame_is_marked_and_explained(terminal):
    async with Player(terminal, position("A: 9h; A spit: -; B: Kd; B spit: ...")) as you:
        assert you.reads("news").startswith("Endgame: you have no spit cards")
        assert you.reads("table").splitlines()[-1].rstrip().endswith("ENDGAME")


def test_a_joker_is_drawn_as_one(terminal):
    rows = importlib.import_module("drawing")._draw_top_card([card("Xh")])
    assert [row.plain for row in rows] == ["*    ", "JOKER", "    *"]
