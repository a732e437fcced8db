import subprocess
import sys

import pytest

from tests.helpers import ROOT


def run(script, *arguments):
    command = [sys.executable, ROOT / "examples" / script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_watched_match_is_shown_to_its_end_and_can_be_seen_again():
    first = run("watch_match.py", "--rules", "speed", "--events")
    assert "wins the match (target score)" in first.stdout
    seed = first.stdout.split()[-1]
    assert (
        run("watch_match.py", "--rules", "speed", "--events", "--seed", seed).stdout == first.stdout
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("watch_match.py", "--rules", "speed", "--stack-matches"), "not a house rule of speed"),
        (("tournament.py", "--matches", "0"), "matches must be at least 1"),
    ],
)
def test_a_bad_flag_is_explained(arguments, message):
    result = run(*arguments)
    assert (result.returncode, message in result.stderr) == (2, True)


def test_a_tournament_reports_its_result():
    result = run("tournament.py", "greedy", "random", "--rules", "four_card_row", "--matches", "12")
    assert "of 12 matches" in result.stdout


def test_the_commentator_sees_a_match_out():
    assert run("commentary.py").stdout.endswith("takes the match.\n")


def test_a_match_is_told_in_spanish():
    output = subprocess.check_output([sys.executable, ROOT / "examples/spanish/partida.py"])
    assert "Íñigo canta «spit»" in output.decode()
    assert "la partida" in output.decode().splitlines()[-1]
