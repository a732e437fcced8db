"""The JavaScript client does what the Python one does, at every step of the seeded simulation."""

import json
import os
import random
import shutil
import subprocess
from collections import Counter

import pytest

from spitcore import Move, Place, Rules, Seat
from spitcore.live import Client, Status, to_json
from spitcore.records import encode
from tests.helpers import ROOT
from tests.live.any_rules import WorldWithAnyRules

PACKAGE = ROOT / "src" / "spitcore" / "js"
SEEDS = 1200 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 90
DRAWN_KEYS = ("sides", "centre", "phase", "round", "scores", "last_round")


def data_of(message):
    return json.loads(to_json(message))


def data_of_place(place):
    seat = place.seat and place.seat.name
    return {"key": str(place), "kind": place.kind, "seat": seat, "index": place.index}


def data_of_news(news):
    refusal, last = news.refusal, news.round_end and encode(news.round_end)
    return {
        "events": [*map(encode, news.events)],
        "takenBack": [*map(encode, news.taken_back)],
        "answered": news.answered and encode(news.answered),
        "refusal": refusal and (data_of(refusal) if hasattr(refusal, "id") else encode(refusal)),
        "motions": [
            {
                "card": each.card and str(each.card),
                "source": data_of_place(each.source),
                "target": data_of_place(each.target),
            }
            for each in news.motions
        ],
        "redraw": news.redraw,
        "roundEnd": last and [last["version"], *(last["table"][key] for key in DRAWN_KEYS)],
    }


class RecordingClient:
    """A Python client that records each call, and what it then shows, as JSON data."""

    def __init__(self, world, person):
        self.client, self.silence = Client(silence=person.silence), person.silence
        self.reached, self.chance = world.reached, random.Random(world.game.seed)
        self.calls, self.shown = [], []

    def __getattr__(self, name):
        return getattr(self.client, name)

    def receive(self, message, now):
        text = message if isinstance(message, str) else to_json(message)
        news = self.client.receive(text, now)
        self.record(["receive", text, now], data_of_news(news))
        self.reached["a round's last table"] += bool(news.round_end)
        if news.events:
            self.try_gestures()
        return news

    def try_gestures(self):
        view = self.client.view
        places = [place for place in view.places() if place.seat in (None, view.seat)]
        places.append(Place.pile(Seat.B, 3))
        for target in (None, self.chance.choice(places)):
            source = self.chance.choice(places)
            found = self.client.command_for(source, target)
            self.reached[f"a gesture for {type(found).__name__}"] += 1
            call = ["commandFor", data_of_place(source), target and str(target)]
            self.record(call, found and encode(found))

    def give(self, command):
        self.record(["give", encode(command)], data_of_news(self.client.give(command)))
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
        confirmed = client.confirmed
        self.reached[client.status] += 1
        self.reached["an endgame"] += bool(confirmed and any(map(confirmed.in_endgame, Seat)))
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
                "status": client.status,
                "inEndgame": [bool(confirmed and confirmed.in_endgame(seat)) for seat in Seat],
                "places": [
                    [data_of_place(place), [each and str(each) for each in cards]]
                    for place, cards in (client.view.places() if client.view else {}).items()
                ]
                if call[0] == "give"
                else None,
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


def recordings(seed, reached):
    world = WorldWithAnyRules(seed, reached, RecordingClient)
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
        *Status,
        *(f"a gesture for {kind}" for kind in ("Spit", "Play", "Move", "Slap", "NoneType")),
        *("an endgame", "a round's last table"),
        *("restarted from a snapshot", "restarted from the record"),
    ]
    assert [case for case in cases if not reached[case]] == []


FAULTS = {
    "no refill from the spit cards": ("prediction.js", "spit.length && welcome", "0 && welcome"),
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
    "a play moves twice": ("motions.js", "remaining.splice(remaining.indexOf(next), 1)", "0"),
    "a tap ignores useful moves": ("gestures.js", "? 0 : 2", "? 2 : 0"),
    "nothing is taken back": ("client.js", "takenBack.push(command)", ""),
}


@pytest.mark.parametrize(("file", "old", "new"), FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_caught(tmp_path, file, old, new):
    package = shutil.copytree(PACKAGE, tmp_path / "js")
    source = (package / file).read_text(encoding="utf-8")
    assert source.count(old) == 1
    (package / file).write_text(source.replace(old, new), encoding="utf-8")
    assert first_difference(package, Counter()) is not None
