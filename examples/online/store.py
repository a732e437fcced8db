"""Stores matches in SQLite: their records, seat tokens, player names and rematch offers.

room.py appends a line to a match's record for each accepted command. lobby.py reads the record back
to resume a match that is not in memory, such as after a restart.
"""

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

# In WAL mode with `synchronous = NORMAL`, a commit does not wait for the disk, but survives a crash
# of the process. Use `FULL` to survive a power cut too. The exclusive lock stops a second server
# from using the same file.
SCHEMA = """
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
    """A match's ID, its bot level if any, and the tokens that grant its seats.

    `invite` can be exchanged once for `token_b`, so the player who sends the invitation never
    learns the other player's token.
    """

    id: str
    bot: str | None
    token_a: str
    token_b: str | None
    invite: str | None

    def seat_of(self, token: str) -> Seat | None:
        """Returns the seat that `token` grants, or `None` if it grants neither."""
        for seat, seat_token in zip(Seat, (self.token_a, self.token_b), strict=True):
            if seat_token and secrets.compare_digest(seat_token, token):
                return seat
        return None

    def is_invited(self, token: str) -> bool:
        """Returns whether `token` is this match's unused invitation."""
        return self.invite is not None and secrets.compare_digest(self.invite, token)


class Offer(NamedTuple):
    """An offer of a rematch.

    `match` is the new match's ID, and `asker` is the seat that asked in the finished match.
    `invite` is the other player's invitation, and `is_open` is whether it is still unused.
    """

    match: str
    asker: Seat
    invite: str
    is_open: bool


class Store:
    """The server's database. Every method that writes commits before it returns."""

    def __init__(self, path: Path) -> None:
        # Only the owner may read the file, because it holds tokens, seeds and hidden cards.
        path.touch(mode=0o600)
        self._db = sqlite3.connect(path, timeout=1)
        self._db.executescript(SCHEMA)

    def close(self) -> None:
        self._db.close()

    def create(self, match: Game | Record, bot: str | None) -> Booking:
        game = match.game if isinstance(match, Record) else match
        invite = None if bot else _random_token()
        booking = Booking(_random_token(), bot, _random_token(), None, invite)
        with self._db:
            row = (booking.id, bot, booking.token_a, invite)
            self._db.execute("INSERT INTO matches VALUES (?, ?, ?, NULL, ?)", row)
            self._add_line(booking.id, Line(records.dumps(match), game.version))
        return booking

    def exchange(self, booking: Booking, token: str, secret: str | None = None) -> str:
        """Exchanges an invitation for seat B's token. Returns any other token unchanged.

        With a `secret`, the exchange is idempotent, because B's token is a hash of the invitation
        and the secret. The invited player can retry after a lost response. The inviter does not
        know the secret, and so cannot get the token.
        """
        token_b = hashlib.sha256(f"{token} {secret or _random_token()}".encode()).hexdigest()[:32]
        if booking.is_invited(token):
            with self._db:
                query = "UPDATE matches SET token_b = ?, invite = NULL WHERE id = ?"
                self._db.execute(query, (token_b, booking.id))
            booking.token_b, booking.invite = token_b, None
        return token_b if booking.seat_of(token_b) else token

    def delete(self, match: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM matches WHERE id = ?", (match,))
            self._db.execute("DELETE FROM lines WHERE match = ?", (match,))
            self._db.execute("DELETE FROM names WHERE match = ?", (match,))
            self._db.execute("DELETE FROM rematches WHERE next = ?", (match,))

    def add_offer(self, match: str, asker: Seat, next_booking: Booking) -> None:
        """Stores a rematch. One against a bot has no invitation, and replaces any earlier one."""
        with self._db:
            row = match, next_booking.id, asker.name, next_booking.invite or ""
            self._db.execute("REPLACE INTO rematches VALUES (?, ?, ?, ?)", row)

    def offer(self, match: str) -> Offer | None:
        query = """SELECT next, asker, rematches.invite, matches.invite IS NOT NULL
            FROM rematches JOIN matches ON next = id WHERE match = ?"""
        row = self._db.execute(query, (match,)).fetchone()
        return Offer(row[0], Seat[row[1]], *row[2:]) if row else None

    def previous_match(self, rematch: str) -> str | None:
        """Returns the ID of the match that `rematch` follows, or `None` if there is none."""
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
        """Yields the text of a match's record, in chunks of up to 500 rows."""
        query = "SELECT * FROM lines WHERE match = ? AND version > ? ORDER BY version LIMIT 500"
        version = 0
        while rows := self._db.execute(query, (match, version)).fetchall():
            _, version, _ = rows[-1]
            yield "".join(text for _, _, text in rows)

    def _add_line(self, match: str, line: Line) -> None:
        self._db.execute("INSERT INTO lines VALUES (?, ?, ?)", (match, line.version, line.text))


def _random_token() -> str:
    return secrets.token_hex(16)
