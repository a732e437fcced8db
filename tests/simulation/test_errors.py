"""A bot's fault can be found again from its error."""

import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import pytest

from spitcore import IllegalCommand, Phase, Slap
from spitcore.bots import GreedyBot
from spitcore.simulation import play_match, tournament


class Slapper(GreedyBot):
    def choose(self, view):
        return Slap(view.seat, 1) if view.phase is Phase.PLAY else super().choose(view)


def test_an_illegal_command_is_named_with_its_player_and_a_seed_that_repeats_it():
    with pytest.raises(IllegalCommand) as caught:
        tournament(GreedyBot, Slapper, seed=1)
    chose, bot, seats = caught.value.__notes__
    assert chose == "The bot chose Slap(seat=Seat.B, centre=1)."
    seed = re.fullmatch(r"The bot was Slapper, in seat B, at version \d+ .* seed (\d+)\.", bot)[1]
    assert seats == "In that match the tournament's first player had seat A."
    with pytest.raises(IllegalCommand) as again:
        play_match(GreedyBot, Slapper, seed=int(seed))
    assert again.value.__notes__ == [chose, bot]


def test_a_bots_own_error_keeps_its_type_and_its_notes_across_processes():
    with (
        ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as executor,
        pytest.raises(TypeError, match="The bot was SimpleNamespace, in seat A"),
    ):
        tournament(SimpleNamespace(choose=len), GreedyBot, matches=1, executor=executor)
