"""The desktop game, played with SDL's dummy driver on a clock that only the tests move."""

import importlib

import pygame
import pytest

from spitcore import Game, Move, Place, Play, Rules, Spit, records
from spitcore.bots import GreedyBot
from spitcore.live import LocalMatch, Status
from tests.helpers import ROOT, SPEED, A, card, position


@pytest.fixture
def desktop(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    # Looking for a font runs another program, and warns if the machine has none.
    monkeypatch.setattr(pygame.font, "SysFont", lambda _names, size: pygame.Font(None, size))
    yield importlib.import_module("desktop")
    pygame.quit()


class Person:
    def __init__(self, desktop, game):
        self.now = 0.0
        self.match = LocalMatch(game, bot="easy", clock=lambda: self.now)
        self.window = desktop.Window(self.match, lambda: self.now)
        self.client, self.texts, write = self.match.client, [], self.window.write
        self.window.write = lambda text, *rest: (self.texts.append(text), write(text, *rest))
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        self.texts.clear()
        self.window.frame()

    def drag(self, source, target=None):
        for kind, place in ((pygame.MOUSEBUTTONDOWN, source), (pygame.MOUSEBUTTONUP, target)):
            where = self.window.at.get(place or source, place)
            self.window.handle(pygame.Event(kind, pos=where, button=1))

    def press(self, key):
        self.window.handle(pygame.Event(pygame.KEYDOWN, key=key))

    def give(self, command):
        tops = self.client.view.table.sides[A].tops
        pile = getattr(command, "card", None) and Place.pile(A, tops.index(command.card))
        match command:
            case Play():
                self.drag(pile, Place.centre(command.centre))
            case Move():
                self.drag(pile, Place.pile(A, command.to))
            case Spit(centre=None):
                self.drag(pile) if pile else self.press(pygame.K_SPACE)
            case _:
                self.drag(Place.centre(command.centre))


@pytest.mark.parametrize("name", Rules.NAMES)
def test_a_whole_match_by_mouse_and_then_another(desktop, name):
    has_rounds = "rounds_to_win" in Rules.named(name).house_rules
    rules = Rules.named(name, **{"rounds_to_win": 1} if has_rounds else {})
    you, hands = Person(desktop, Game.new(rules, seed=1)), GreedyBot(seed=1)
    while not you.client.view.outcome:
        if you.client.legal_commands() and (command := hands.choose(you.client.view)):
            you.give(command)
        you.wait(1.1)
        assert you.window.notice == ""
        assert you.now < 2000
    assert any(text.startswith("You win the match") for text in you.texts)
    you.press(pygame.K_RETURN)
    you.wait(0)
    assert "Ready? Call spit" in you.texts


def test_a_card_flies_to_the_centre_and_a_refusal_is_explained(desktop):
    you = Person(desktop, position("A: 6h | 9c; B: 3d; centre: 5c | 2s"))
    you.drag(Place.pile(A, 0))
    you.wait(0)
    you.wait(desktop.FLIGHT / 2)
    half_way = you.window.at[Place.pile(A, 0)].lerp(you.window.at[Place.centre(0)], 0.5)
    assert you.window.screen.get_at(half_way + pygame.Vector2(0, 30)) == pygame.Color("white")
    you.drag(Place.pile(A, 1), Place.centre(1))
    you.wait(0)
    assert "The 9♣ does not fit on the 2♠: it takes an ace or a 3" in you.texts


def test_a_card_that_is_dropped_on_the_felt_stays(desktop):
    you = Person(desktop, position("A: 6h | 9c; B: Kd; centre: 5c | 2s"))
    you.drag(Place.pile(A, 0), (5, 5))
    assert you.client.view.table.sides[A].tops[0] == card("6h")


def test_the_last_table_of_a_round_stays_for_a_moment(desktop):
    you = Person(desktop, position("A: 6h; B: Kd; centre: 5c | 2s", SPEED))
    you.drag(Place.pile(A, 0))
    you.wait(0)
    assert (you.window.view.table.centre[0][-1], you.client.view.table.round) == (card("6h"), 2)
    you.wait(desktop.ROUND_END)
    assert you.window.view.table.round == 2
    assert any(text.startswith("You win round 1") for text in you.texts)


def test_the_endgame_is_announced(desktop):
    you = Person(desktop, position("A: 6h; A spit: -; B: Kd"))
    assert any(text.startswith("Endgame: you have no spit cards") for text in you.texts)


def test_closing_saves_and_the_next_run_continues(desktop, monkeypatch, tmp_path):
    def run(arguments, *keys):
        events = [pygame.Event(pygame.KEYDOWN, key=key) for key in keys]
        events += [pygame.Event(pygame.NOEVENT), pygame.Event(pygame.QUIT)]
        monkeypatch.setattr(pygame.event, "poll", iter(events).__next__)
        desktop.main(arguments)
        return LocalMatch.load(tmp_path / "spit-speed.jsonl")

    first = run(["speed", "--bot", "hard"], pygame.K_SPACE)
    second = run(["speed"])
    assert (second.bot, second.client.status) == ("hard", Status.PAUSED)
    assert second.client.view.table.called[A]
    assert records.dumps(second.record) == records.dumps(first.record)


def test_a_damaged_save_is_reported_and_kept(desktop, tmp_path, capsys):
    (file := tmp_path / "spit-classic.jsonl").write_text("hello\n")
    with pytest.raises(SystemExit):
        desktop.main([])
    assert "spit-classic.jsonl: line 1" in capsys.readouterr().err
    assert file.read_text() == "hello\n"
