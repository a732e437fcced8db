"""The JavaScript package under Node: on a fake socket, and installed by npm against a server."""

import json
import os
import re
import subprocess

import pytest

from spitcore import Game, Rules
from spitcore.live import Client, to_json
from spitcore.records import encode
from tests.helpers import ROOT, command, position
from tests.live.table import Table
from tests.server.harness import Threads
from tests.server.test_application import Mounted


def welcome_to(*game):
    return Table(*game).join("A2").latest["A2"]


def test_connect_on_a_fake_socket():
    rules = Rules.japanese_speed(stack_matches=True, stack_before_flip=True)
    japanese = welcome_to(position("A: 6c | 6d | 9c | Kc; A spit: ?; B: 2c | 3c | 4c | 5c", rules))
    client, move = Client(), command("A move 6c 1")
    client.receive(japanese, 0)
    client.give(move)
    assert [str(each) for each in client.legal_commands()[:2]] == ["spit 6c", "spit 9c"]
    case = {"welcome": json.loads(to_json(japanese)), "move": encode(move)}
    case["legal"] = [*map(encode, client.legal_commands())]
    variables = {"WELCOME": to_json(welcome_to()), "LAST_SPIT_CARD": json.dumps(case)}
    run = ["node", "--test", ROOT / "tests" / "js" / "connection.test.js"]
    done = subprocess.run(run, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


PLAYERS = """
import { WebSocket } from "ws";
import { play } from "./client.js";
for (const seat of ["A", "B"]) play(`${process.argv[1]}/${seat}`, console.log, { WebSocket });
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the compiled TypeScript example, and the package that npm installed for it."""
    folder = tmp_path_factory.mktemp("npm")
    subprocess.run(["bash", ROOT / "examples" / "typescript" / "check", folder], check=True)
    subprocess.run(["npm", "install", "--silent", "ws@8"], cwd=folder, check=True)
    return folder


def test_the_typescript_example_plays_a_match(installed, tmp_path):
    with Mounted(tmp_path / "matches.sqlite3", rate=10_000) as site:
        match, _ = site.prepare(Game.new(Rules.speed(target_score=1, draw_size=5), seed=1))
        address = f"ws://127.0.0.1:{site.worker.port}/play/{match}"
        run = ["node", "--input-type=module", "--eval", PLAYERS, address]
        said = subprocess.check_output(run, cwd=installed, text=True, timeout=60)
    assert said.count("wins: target_score") == 2


def test_the_package_has_the_licence_and_exports_its_manifest(installed):
    assert (installed / "node_modules/spitcore/LICENSE").read_text() == (
        ROOT / "LICENSE"
    ).read_text()
    run = ["node", "--print", 'require("spitcore/package.json").name']
    assert subprocess.check_output(run, cwd=installed, text=True) == "spitcore\n"


def test_the_lobby_on_a_real_server(installed, tmp_path):
    with Threads(tmp_path / "matches.sqlite3") as server:
        variables = {"ADDRESS": f"ws://127.0.0.1:{next(server.ports)}/socket", "FOLDER": installed}
        run = ["node", "--test", "--test-timeout=60000", ROOT / "tests" / "js" / "lobby.test.js"]
        done = subprocess.run(run, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_reference_names_every_export_and_every_public_member():
    reference = (ROOT / "docs" / "reference" / "javascript.md").read_text(encoding="utf-8")
    package = ROOT / "src" / "spitcore" / "js"
    index, *classes = (
        (package / f"{name}.d.ts").read_text(encoding="utf-8")
        for name in ("index", "client", "connection", "lobby")
    )
    names = re.findall(r"^export (?:type|{) (\w+)", index, re.MULTILINE)
    for text in classes:
        members = text.partition("export declare class")[2]
        names += re.findall(r"^    (?:get )?(?!constructor)(\w+)\(", members, re.MULTILINE)
    assert len(names) > 50
    assert [name for name in names if not re.search(rf"`(new )?{name}\b", reference)] == []
