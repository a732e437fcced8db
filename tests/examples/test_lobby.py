"""What the online example keeps in memory, and how it loads the rest."""

import asyncio
import contextlib
import importlib
import threading
from unittest import mock

import pytest

from spitcore import Rules, Seat, records
from spitcore.live import Beat, Host, Line
from tests.examples.online_server import PATIENCE, ROOT
from tests.helpers import idled

SETTINGS = {"time_limit": 120}


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "online")
    return importlib.import_module("lobby")


@pytest.fixture
def store(example, tmp_path):
    with contextlib.closing(example.Store(tmp_path / "matches.sqlite3")) as store:
        yield store


def test_a_match_is_loaded_once_and_others_go_on_meanwhile(example, store, monkeypatch):
    has_begun, may_end, real = threading.Event(), threading.Event(), records.loads_record

    def slowly(text):
        has_begun.set()
        assert may_end.wait(PATIENCE)
        return real(text)

    monkeypatch.setattr(records, "loads_record", loads := mock.Mock(side_effect=slowly))
    watch = example.Join(store.create(idled(100), None).id, None)

    async def run():
        lobby, sent = example.Lobby(store, SETTINGS), []
        watchers = asyncio.gather(lobby.enter(watch, sent.append), lobby.enter(watch, sent.append))
        await asyncio.to_thread(has_begun.wait, PATIENCE)
        await lobby.enter(example.Create(Rules.classic(), None), sent.append)
        assert (len(sent), watchers.done()) == (2, False)
        may_end.set()
        for room, number in await watchers:
            room.leave(number)
        await lobby.enter(watch, sent.append)

    asyncio.run(run())
    assert loads.call_count == 1


def test_a_record_of_many_lines_is_read_whole(store):
    game = idled(1200)
    match = store.create(idled(0), None).id
    for _, events, after in game.steps():
        store.append(match, Line(records.line(events), after.version))
    assert "".join(store.record(match)) == records.dumps(game)


def test_an_empty_room_gives_up_its_place_and_a_full_server_says_so(example, store, monkeypatch):
    monkeypatch.setattr(example, "MAX_MATCHES", 2)
    create = example.Create(Rules.classic(), None)

    async def run():
        lobby, sent = example.Lobby(store, SETTINGS), []
        (first, _), (second, number) = [await lobby.enter(create, sent.append) for _ in range(2)]
        second.leave(number)
        await lobby.enter(create, sent.append)
        assert (first.is_closed, second.is_closed) == (False, True)
        for request in (create, example.Join(second.booking.id, None)):
            with pytest.raises(example.Rejected, match="The server is full"):
                await lobby.enter(request, sent.append)

    asyncio.run(run())


@pytest.mark.parametrize("wakes_by", ["timer", "message", "leaving"])
def test_nobody_forfeits_because_the_server_was_suspended(example, store, monkeypatch, wakes_by):
    clock = mock.Mock(return_value=0)
    monkeypatch.setattr(importlib.import_module("room"), "time", mock.Mock(monotonic=clock))

    async def scenario():
        record = records.Record.new()
        room = example.Room(store.create(record, None), Host(record, time_limit=120), store, 120)
        members = [room.enter(example.Member(seat, mock.Mock())) for seat in Seat]
        clock.return_value = 3600
        if wakes_by == "timer":
            room._advance()
        elif wakes_by == "message":
            room.receive(members[0], Beat())
        else:
            room.leave(members[0])
        return room.game.outcome, room._host.next_deadline

    assert asyncio.run(scenario()) == (None, 3602)
