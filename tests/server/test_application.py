"""A `Server` inside a user's own application."""

import asyncio
import contextlib
import http.client
import itertools
import socket
import threading

import pytest
from fastapi import FastAPI, WebSocket
from hypercorn.asyncio import serve as hypercorn
from hypercorn.config import Config
from websockets import InvalidStatus

from spitcore import Game, OutOfRangeError, Resign, Rules, Seat, Spit
from spitcore.live import LiveError
from spitcore.records import Record
from spitcore.server import Server
from tests.helpers import A, B, after
from tests.server.harness import PATIENCE, Site, Worker
from tests.server.test_failures import break_writes
from tests.server.test_matches import CLASSIC, act


def get(port, path, method="GET"):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request(method, path)
        with connection.getresponse() as response:
            return response.status, response.read()


def application(server):
    app = FastAPI()
    app.mount("/spit", server)

    @app.websocket("/play/{match}/{seat}")
    async def play(websocket: WebSocket, match: str, seat: str):
        if seat == "B":
            await websocket.accept()
        await server.play(websocket, match, Seat.__members__.get(seat))

    return app


class Mounted(Site):
    def __init__(self, database, **options):
        super().__init__(database)
        self.server = Server(database, countdown=0, **options)
        self.worker = Worker(application(self.server))
        self.ports = itertools.repeat(self.worker.port)

    def use(self, job):
        return self.worker.call(job(self.server))

    def sql(self, statement):
        self.use(lambda server: server._store._write([(statement, ())]))

    def kill(self):
        self.use(Server.close)
        self.worker.stop()

    def play(self, match, seat, **options):
        client = self.client(f"/play/{match}/{seat}", **options)
        client.joined = client.expect("joined")
        client.expect("update")
        client.captions = client.expect("captions")
        return client


@pytest.fixture
def site(database, errors):
    with Mounted(database) as site:
        yield site


def test_it_is_mounted_under_a_prefix_with_no_lifespan(site):
    status, body = get(site.worker.port, "/spit/js/index.js")
    assert (status, b"export { openLobby }" in body) == (200, True)
    player = site.client("/spit/socket").enter(type="create", rules=CLASSIC, bot="easy")
    assert act(player, Spit(A)) is None


def test_without_its_lobby_it_serves_only_the_client(serve):
    server = serve(lobby=False)
    assert get(next(server.ports), "/js/index.js")[0] == 200
    with pytest.raises(InvalidStatus, match="403"):
        server.client()


def test_it_runs_under_hypercorn(database):
    async def main():
        stop = asyncio.get_running_loop().run_in_executor(None, should_stop.wait)
        await hypercorn(application(server), config, shutdown_trigger=lambda: stop)
        await server.close()

    server, config, should_stop = Server(database), Config(), threading.Event()
    listener, site = socket.create_server(("127.0.0.1", 0)), contextlib.ExitStack()
    site.ports = itertools.repeat(listener.getsockname()[1])
    config.bind, config.errorlog = [f"fd://{listener.detach()}"], None
    thread = threading.Thread(target=asyncio.run, args=[main()])
    thread.start()
    with site:
        site.callback(thread.join, PATIENCE)
        site.callback(should_stop.set)
        player = Site.client(site, "/spit/socket").enter(type="create", rules=CLASSIC, bot="easy")
        assert act(player, Spit(A)) is None
        assert Site.client(site, "/spit/socket", origin="null").closing() == ("bad_origin", 4403)


def test_a_users_own_route_seats_the_players_of_a_match_that_it_created(site):
    match, tokens = site.use(
        lambda s: s.create(Rules.speed(), names=("Ann", "Bo"), tags={"a": "1"})
    )
    first, watcher = site.play(match, "A"), site.play(match, "-")
    assert (first.update["waiting"], first.joined["token"]) == (True, None)
    assert (watcher.view.seat, watcher.captions["names"]) == (None, ["Ann", "Bo"])
    second = site.play(match, "B")
    first.expect("update")
    act(second, Resign(B), first)
    assert first.expect("captions")["can_rematch"] is False
    for request in ({"type": "rematch"}, {"type": "join", "match": match, "token": tokens[1]}):
        first.send(**request)
        assert first.error() == "bad_request"
    first.send(type="leave")
    assert first.closing() == ("left", 1000)
    record = site.use(lambda server: server.record(match))
    assert (record.names, record.tags, record.game.outcome.winner) == (("Ann", "Bo"), {"a": "1"}, A)


def test_a_socket_that_cannot_play_is_told_why_and_closed(site, errors):
    match, tokens = site.use(lambda server: server.create(bot="easy"))
    assert tokens[1] is None
    assert site.client("/play/none/A").closing() == ("no_such_match", 4404)
    assert site.client(f"/play/{match}/B").closing() == ("bad_token", 4403)
    assert site.client(f"/play/{match}/A", origin="null").closing() == ("bad_origin", 4403)
    break_writes(site, match)
    player = site.play(match, "A")
    player.submit(Spit(A))
    assert (player.closing()[0], len(errors())) == ("store_failed", 1)


def test_closing_the_server_closes_its_sockets_and_it_opens_again_on_use(site):
    match, _ = site.use(Server.create)
    player = site.play(match, "A")
    site.use(Server.close)
    assert player.closing() == ("closing", 4503)
    assert site.play(match, "B").update["present"] == [False, True]


def test_each_match_of_a_room_is_deleted_by_itself(site):
    old, _ = site.prepare(Record(after(Game.new(), "A resign"), tags={"a": "1"}), bot="easy")
    player, matches = site.play(old, "A"), [old]
    for _ in range(2):
        player.submit(Resign(A), seen=1)
        player.send(type="rematch")
        matches.append(player.until("joined")["match"])
    for match in (matches[0], matches[0], matches[2]):
        site.use(lambda server, match=match: server.delete(match))
        with pytest.raises(LiveError, match="not on this server"):
            site.stored_game(match)
    assert player.closing()[0] == "no_such_match"
    assert site.use(lambda server: server.record(matches[1])).tags == {"a": "1"}
    assert site.client(f"/play/{matches[1]}/A").closing()[0] == "no_such_match"


def test_only_a_pages_files_are_served(serve, tmp_path):
    served = ["index.html", "main.js", "art/card.PNG"]
    for name in [*served, "matches.sqlite3-x", "app.py", ".env", ".git/a.json"]:
        (tmp_path / "page" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "page" / name).write_text(name)
    (tmp_path / "secret.txt").write_text("secret")
    server = serve(page=tmp_path / "page")
    port = next(server.ports)
    assert [get(port, f"/{path}")[1].decode() for path in ["", *served[1:]]] == served
    for path in ("/matches.sqlite3-x", "/app.py", "/.env", "/.git/a.json", "/../secret.txt"):
        assert (path, get(port, path)[0]) == (path, 404)
    assert get(port, "/", "POST")[0] == 405
    with pytest.raises(InvalidStatus, match="403"):
        server.client("/elsewhere")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"database": "mysql://host/db"}, OutOfRangeError, "a file, or a postgresql:// URL"),
        ({"database": ":memory:"}, OutOfRangeError, "a file, or a postgresql:// URL"),
        ({"countdown": -1}, OutOfRangeError, "countdown must be at least 0"),
        ({"rate": 9}, OutOfRangeError, "rate must be at least 10"),
        ({"silence": 0.5}, OutOfRangeError, "silence must be from 1"),
        ({"max_matches": 0}, OutOfRangeError, "max_matches must be at least 1"),
        ({"origins": ["spit.example"]}, OutOfRangeError, "an origin is an address"),
        ({"origins": "https://spit.example"}, TypeError, "origins must be a list"),
        ({"on_finished": "print"}, TypeError, "on_finished must be a function"),
        ({"templates": {"nothing": ""}}, ValueError, "there is no template"),
    ],
)
def test_a_bad_argument_is_refused_at_once(options, error, words):
    with pytest.raises(error, match=words):
        Server(**{"database": "unused.sqlite3"} | options)
