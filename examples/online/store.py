"""Matches in SQLite: who holds each seat and by what name, and the lines of each match's record."""

import hashlib
import secrets
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from spitcore import Game, Seat, records
from spitcore.live import Line
from spitcore.records import Record

# In WAL mode a NORMAL commit outlives the process without waiting for the disk. To outlive a
# power cut too, make it FULL. The exclusive lock keeps a second server off the same file.
SETUP = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS matches (
    id TEXT PRIMARY KEY, bot TEXT, token_a TEXT NOT NULL, token_b TEXT, invite TEXT
);
CREATE TABLE IF NOT EXISTS lines (
    match TEXT NOT NULL, version INTEGER NOT NULL, line TEXT NOT NULL, PRIMARY KEY (match, version)
);
CREATE TABLE IF NOT EXISTS names (
    match TEXT NOT NULL, seat TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (match, seat)
);
CREATE TABLE IF NOT EXISTS rematches (
    match TEXT PRIMARY KEY, next TEXT NOT NULL UNIQUE, asker TEXT NOT NULL, invite TEXT NOT NULL
);
"""


@dataclass
class Booking:
    """Who may sit at a match. The invitation buys B's token once, so its sender never has that."""

    id: str
    bot: str | None
    token_a: str
    token_b: str | None
    invite: str | None

    def seat_of(self, token: str) -> Seat | None:
        for seat, own in zip(Seat, (self.token_a, self.token_b), strict=True):
            if own and secrets.compare_digest(own, token):
                return seat
        return None

    def is_invited(self, token: str) -> bool:
        return self.invite is not None and secrets.compare_digest(self.invite, token)


class Offer(NamedTuple):
    """A rematch: the next match, the seat in the last one that asked, and the other's way in."""

    match: str
    asker: Seat
    invite: str
    is_open: bool


class Store:
    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # It holds tokens, seeds and every hidden card.
        self._db = sqlite3.connect(path, timeout=1)
        self._db.executescript(SETUP)

    def close(self) -> None:
        self._db.close()

    def create(self, match: Game | Record, bot: str | None) -> Booking:
        game = match.game if isinstance(match, Record) else match
        invite = None if bot else _secret()
        booking = Booking(_secret(), bot, _secret(), None, invite)
        with self._db:
            row = (booking.id, bot, booking.token_a, invite)
            self._db.execute("INSERT INTO matches VALUES (?, ?, ?, NULL, ?)", row)
            self._add_line(booking.id, Line(records.dumps(match), game.version))
        return booking

    def exchange(self, booking: Booking, token: str, secret: str | None = None) -> str:
        """B's token, for an invitation. Any other token is given back as it is.

        With a secret, B's token follows from the two. So a friend who never heard the answer can
        ask again, and the inviter, who lacks the secret, cannot.
        """
        own = hashlib.sha256(f"{token} {secret or _secret()}".encode()).hexdigest()[:32]
        if booking.is_invited(token):
            with self._db:
                query = "UPDATE matches SET token_b = ?, invite = NULL WHERE id = ?"
                self._db.execute(query, (own, booking.id))
            booking.token_b, booking.invite = own, None
        return own if booking.seat_of(own) else token

    def delete(self, match: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM matches WHERE id = ?", (match,))
            self._db.execute("DELETE FROM lines WHERE match = ?", (match,))
            self._db.execute("DELETE FROM names WHERE match = ?", (match,))
            self._db.execute("DELETE FROM rematches WHERE next = ?", (match,))

    def add_offer(self, match: str, asker: Seat, following: Booking) -> None:
        with self._db:
            row = match, following.id, asker.name, following.invite
            self._db.execute("INSERT INTO rematches VALUES (?, ?, ?, ?)", row)

    def offer(self, match: str) -> Offer | None:
        query = """SELECT next, asker, rematches.invite, matches.invite IS NOT NULL
            FROM rematches JOIN matches ON next = id WHERE match = ?"""
        row = self._db.execute(query, (match,)).fetchone()
        return Offer(row[0], Seat[row[1]], *row[2:]) if row else None

    def match_before(self, rematch: str) -> str | None:
        row = self._db.execute("SELECT match FROM rematches WHERE next = ?", (rematch,)).fetchone()
        return row[0] if row else None

    def set_name(self, match: str, seat: Seat, name: str) -> None:
        with self._db:
            self._db.execute("REPLACE INTO names VALUES (?, ?, ?)", (match, seat.name, name))

    def names(self, match: str) -> dict[Seat, str]:
        rows = self._db.execute("SELECT seat, name FROM names WHERE match = ?", (match,))
        return {Seat[seat]: name for seat, name in rows}

    def append(self, match: str, line: Line) -> None:
        with self._db:
            self._add_line(match, line)

    def booking(self, match: str) -> Booking | None:
        row = self._db.execute("SELECT * FROM matches WHERE id = ?", (match,)).fetchone()
        return Booking(*row) if row else None

    def record(self, match: str) -> Iterator[str]:
        """The match's record, some hundreds of lines at a time."""
        query = "SELECT * FROM lines WHERE match = ? AND version > ? ORDER BY version LIMIT 500"
        version = 0
        while rows := self._db.execute(query, (match, version)).fetchall():
            _, version, _ = rows[-1]
            yield "".join(text for _, _, text in rows)

    def _add_line(self, match: str, line: Line) -> None:
        self._db.execute("INSERT INTO lines VALUES (?, ?, ?)", (match, line.version, line.text))


def _secret() -> str:
    return secrets.token_hex(16)
