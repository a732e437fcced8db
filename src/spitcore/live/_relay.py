"""The transport for a local game."""

from collections.abc import Mapping
from typing import TypeVar

from spitcore.live._client import Client, News
from spitcore.live._errors import LiveError
from spitcore.live._host import Host
from spitcore.live._outputs import Connection, Send

ConnectionT = TypeVar("ConnectionT", bound=Connection)


def relay(
    host: Host, clients: Mapping[ConnectionT, Client], now: float
) -> list[tuple[ConnectionT, News]]:
    """Advances a host, and carries the messages between it and clients in the same program.

    Call it on every frame, or after each command and whenever `host.next_deadline` comes. It
    stores nothing: to save the match, save `host.record`.

    Args:
        host: The host.
        clients: The client of each connection that has joined it.
        now: The time.

    Returns:
        Each piece of news, with the connection that got it.

    Raises:
        LiveError: The clients are not those of the host's connections.

    Examples:
        >>> host, client = Host(Game.new(), bots={Seat.B: "hard"}), Client()
        >>> host.join("me", Seat.A, now=0)
        >>> for _, news in relay(host, {"me": client}, now=60):
        ...     for event in news.events:
        ...         print(event)
        B calls spit
    """
    if clients.keys() != set(host.connections):
        raise LiveError(
            f"clients names {[*clients]}, and {[*host.connections]} have joined the host"
        )
    told: list[tuple[ConnectionT, News]] = []
    while True:
        for connection, client in clients.items():
            for message in client.outgoing():
                host.receive(connection, message, now)
        sends = [output for output in host.advance(now) if isinstance(output, Send)]
        if not sends:
            return told
        told += [(s.connection, clients[s.connection].receive(s.message, now)) for s in sends]
