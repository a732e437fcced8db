"""The JavaScript client does what the Python one does, at every step of the seeded simulation."""

import contextlib
import json
import os
import shutil
import subprocess
from collections import Counter

import pytest

from spitcore import Move, Rules, RulesError, Seat
from spitcore.live import Client, to_json
from spitcore.records import encode
from tests.helpers import ROOT
from tests.live.world import World

PACKAGE = ROOT / "src" / "spitcore" / "js"
SEEDS = 1200 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 90


def data_of(message):
    return json.loads(to_json(message))


class RecordingClient:
    """A Python client that records each call, and what it then shows, as JSON data."""

    def __init__(self, silence, reached):
        self.client, self.silence, self.reached = Client(silence=silence), silence, reached
        self.calls, self.shown = [], []

    def __getattr__(self, name):
        return getattr(self.client, name)

    def receive(self, message, now):
        text = message if isinstance(message, str) else to_json(message)
        news = self.client.receive(text, now)
        refusal = news.refusal and (
            data_of(news.refusal)
            if hasattr(news.refusal, "id")
            else encode(news.refusal, facts=True)
        )
        result = {
            "events": [*map(encode, news.events)],
            "takenBack": [*map(encode, news.taken_back)],
            "answered": news.answered and encode(news.answered),
            "refusal": refusal,
        }
        self.record(["receive", text, now], result)
        return news

    def give(self, command):
        self.client.give(command)
        self.record(["give", encode(command)], None)
        view = self.client.view
        if view != self.client.confirmed:
            self.reached[f"predicted in {view.rules.name}"] += 1
            self.reached["predicted before the flip"] += view.phase == "spit"
            self.reached["predicted with jokers"] += view.rules.jokers

    def outgoing(self):
        messages = self.client.outgoing()
        self.record(["outgoing"], [*map(data_of, messages)])
        return messages

    def timed_out(self, now):
        self.record(["timedOut", now], result := self.client.timed_out(now))
        return result

    def record(self, call, result):
        client, summary = self.client, self.client.round_summary
        self.calls.append(call)
        self.shown.append(
            {
                "result": result,
                "view": client.view and encode(client.view),
                "confirmedVersion": client.confirmed and client.confirmed.version,
                "legalCommands": [*map(encode, client.legal_commands())],
                "unanswered": [*map(encode, client.unanswered)],
                "roundSummary": summary
                and {
                    "result": encode(client.confirmed)["table"]["last_round"],
                    "unplayed": [*summary.unplayed],
                    "slappedBy": summary.slapped_by and summary.slapped_by.name,
                    "takenBy": [seat and seat.name for seat in summary.taken_by],
                },
                "times": [client.countdown_ends, *map(client.forfeit_at, Seat)],
                "hints": [
                    encode(each)
                    for each in client.hints()
                    if client.view is client.confirmed or not isinstance(each, Move)
                ],
            }
        )
        if client.view is not client.confirmed:  # Only the host's search knows who is stuck.
            self.shown[-1]["view"]["stuck"] = False


class WorldWithAnyRules(World):
    def __init__(self, seed, reached):
        self.first_name = Rules.NAMES[seed % len(Rules.NAMES)]
        super().__init__(seed, reached)
        for person in self.people:
            person.client = RecordingClient(person.silence, reached)

    def choose_rules(self):
        name, self.first_name = self.first_name, self.chance.choice(Rules.NAMES)
        rules = Rules.named(name)
        for rule in Rules.SETS[name].house_rules:
            value = {
                "flag": self.chance.random() < (0.8 if rule.needs else 0.5),
                "number": self.chance.randint(rule.least, min(rule.most, 8)),
                "sizes": [self.chance.randint(1, 3) for _ in range(self.chance.randint(3, 6))],
            }[rule.kind]
            with contextlib.suppress(RulesError):
                rules = Rules.named(name, **rules.house_rules | {rule.name: value})
        return rules


def recordings(seed, reached):
    world = WorldWithAnyRules(seed, reached)
    world.run()
    return [person.client for person in world.people]


def first_difference(package, reached):
    """Returns the first step at which the clients differ, or `None` if there is none."""
    command = ["node", ROOT / "tests" / "js" / "replay.js", package]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as node:
        for seed in range(SEEDS):
            for each in recordings(seed, reached):
                recording = {"key": each._key, "silence": each.silence, "calls": each.calls}
                print(json.dumps(recording), file=node.stdin, flush=True)
                steps = zip(each.calls, each.shown, json.loads(node.stdout.readline()), strict=True)
                for call, python, javascript in steps:
                    reached["steps"] += 1
                    for key in python:
                        if python[key] != javascript[key]:
                            return key, seed, call, python[key], javascript[key]
    return None


def test_the_two_clients_agree_at_every_step():
    reached = Counter()
    assert first_difference(PACKAGE, reached) is None
    print(f"{reached['steps']:,} steps")
    cases = [
        *(f"predicted in {name}" for name in Rules.NAMES),
        *("predicted before the flip", "predicted with jokers", "taken back", "too_late"),
        *("a rematch", "heard from an old connection", "dropped", "paused"),
        *("restarted from a snapshot", "restarted from the record"),
    ]
    assert [case for case in cases if not reached[case]] == []


FAULTS = {
    "no refill from the spit cards": ("prediction.js", "? side.spit : []", "? [] : []"),
    "suits are ignored": ("prediction.js", "[0, 1].every", "[0].every"),
    "an unknown card is a space": ("prediction.js", "up.length === 0 ?", "!up.at(-1) ?"),
    "nothing is sent again": ("client.js", ", ...this.#retries()];", "];"),
    "stale updates are applied": ("client.js", "step < 0", "false"),
    "old connections are trusted": (
        "client.js",
        "update.stream_key === this.#latest.stream_key &&",
        "",
    ),
    "a rematch keeps old commands": ("client.js", "?? new Map()", "?? this.#pending"),
    "nothing is taken back": ("client.js", "takenBack.push(command)", ""),
}


@pytest.mark.parametrize(("file", "old", "new"), FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_caught(tmp_path, file, old, new):
    package = shutil.copytree(PACKAGE, tmp_path / "js")
    source = (package / file).read_text(encoding="utf-8")
    assert source.count(old) == 1
    (package / file).write_text(source.replace(old, new), encoding="utf-8")
    assert first_difference(package, Counter()) is not None
