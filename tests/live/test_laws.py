"""The six laws of a live match, in seeded storms; and faults planted to show that they bite."""

import os
from collections import Counter

import attrs
import pytest

from spitcore import Drawn
from spitcore.live import Client, Host, Line, Submit, _bots, _updates
from spitcore.live._clock import Clock
from spitcore.live._command_gate import AnswerCache
from spitcore.live._connections import Connections
from spitcore.live._identity import Identity
from spitcore.live._live_match import LiveMatch
from spitcore.realtime._clocks import Clocks
from tests.live.world import LawBroken, World

STORMS = 5000 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 40

FORFEIT_TABLE = {
    "away: ran out",
    "away: refilled when the match moves on",
    "away: not refilled by coming back",
    "away: told to the seat",
    "away: told to the other",
    "away: told to a watcher",
    "holding up: ran out",
    "holding up: refilled when the match moves on",
    "holding up: refilled when the other seat leaves",
    "holding up: told to the seat",
    "holding up: told to the other",
    "holding up: told to a watcher",
    "holding up: not told",
    "a tie",
}
RARE_CASES = {
    *("a run", "taken back", "too_late", "does_not_fit", "wrong_phase", "dropped", "paused"),
    *("copied", "restarted from a snapshot", "restarted from the record"),
    *("a rematch", "heard from an old connection", "a bot failed", "downtime", "caught up"),
}


@pytest.mark.slow
def test_the_laws_hold_and_every_row_of_the_forfeit_table_is_reached():
    reached = Counter()
    for seed in range(STORMS):
        World(seed, reached).run()
    print(*(f"{count:>9,} {case}" for case, count in sorted(reached.items())), sep="\n")
    assert {case for case in FORFEIT_TABLE | RARE_CASES if not reached[case]} == set()


def changing(change):
    """A fault that changes what a method gives."""
    return lambda real: lambda *args, **kwargs: change(real(*args, **kwargs))


def giving(value):
    """A fault that makes a method do nothing but give this."""
    return lambda _real: lambda *_args, **_kwargs: value


def lines_last(outputs):
    return sorted(outputs, key=lambda output: isinstance(output, Line))


def as_if_both_were_present(real):
    return lambda clocks, game, _present, *rest: real(clocks, game, (True, True), *rest)


def never_resending(real):
    def greet(client, update):
        real(client, update)
        client._outgoing = [each for each in client._outgoing if not isinstance(each, Submit)]

    return greet


def refusals_to_everyone(real):
    def send(connections, connection, message):
        is_refusal = getattr(message, "reply", None) and message.reply.refusal
        for each in connections.links if is_refusal else [connection]:
            real(connections, each, message)

    return send


def with_no_horizon(real):
    return lambda answers, *rest: real(attrs.evolve(answers, horizon=0), *rest)


FAULTS = {
    "a drawn card is shown": (1, Drawn, "seen_by", lambda _real: lambda event, _seat: event),
    "a refusal goes to everyone": (1, Connections, "send", refusals_to_everyone),
    "messages come before their line": (2, Host, "advance", changing(lines_last)),
    "answers are forgotten": (2, AnswerCache, "find", giving(None)),
    "a new host trusts old commands": (2, AnswerCache, "is_unsafe_to_apply", with_no_horizon),
    "nothing is sent again": (3, Client, "_on_welcome", never_resending),
    "the clocks ignore absence": (4, Clocks, "run", as_if_both_were_present),
    "leaving does not refill the other": (4, Clocks, "on_leave", giving(None)),
    "a hidden hand's clock is told": (4, _updates, "_may_see_opponents_clock", giving(True)),
    "downtime goes unnoticed": (4, Clock, "was_down", giving(False)),
    "heartbeats time out in downtime": (4, Connections, "skip", giving(None)),
    "a snapshot lacks held commands": (5, Host, "snapshot", changing(lambda s: s | {"held": []})),
    "every run has the same key": (3, Identity, "stream_key", giving("same")),
    "a failed bot is never asked again": (6, _bots, "later_than", giving(1e9)),
    "a pause never ends": (6, LiveMatch, "resume", giving(None)),
}


@pytest.mark.slow
@pytest.mark.parametrize(("law", "owner", "name", "fault"), FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_caught(monkeypatch, law, owner, name, fault):
    monkeypatch.setattr(owner, name, fault(getattr(owner, name)))
    with pytest.raises(LawBroken, match=f"law {law}"):  # noqa: PT012
        for seed in range(4 * STORMS):
            World(seed, Counter()).run()
