"""`relay`, which connects clients to a host in the same program."""

from collections.abc import Mapping
from typing import TypeVar

from spitcore._match.messages import Beat
from spitcore._model.errors import LiveError
from spitcore.live._client import Client
from spitcore.live._connections import Connection, Send
from spitcore.live._host import Host
from spitcore.live._news import News

ConnectionT = TypeVar("ConnectionT", bound=Connection)


def relay(
    host: Host, clients: Mapping[ConnectionT, Client], now: float
) -> list[tuple[ConnectionT, News]]:
    """Advances a host, and delivers the messages between it and clients in the same program.

    Use this in place of a network, when a `LocalMatch` does not suit. Call it after each command
    and whenever `host.next_deadline` is reached. It stores nothing: to save the match, pass
    `host.record` to `records.save`.

    Args:
        host: The host of the match.
        clients: The client of each connection that has joined the host.
        now: The current time in seconds, from a monotonic clock.

    Returns:
        The news from each update or error, paired with the connection that received it.

    Raises:
        LiveError: The keys of `clients` are not the host's connections.
        Exception: A custom bot failed, as described for `Host.advance`. Call `relay` again.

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
            f"clients has the keys {[*clients]}, but {[*host.connections]} have joined the host"
        )
    news: list[tuple[ConnectionT, News]] = []
    while True:
        for connection, client in clients.items():
            for message in client.outgoing():
                host.receive(connection, message, now)
        # A bot's error waits for the next call if raising it now would lose news.
        outputs = host._advance(now, may_raise=not news)
        sends = [output for output in outputs if isinstance(output, Send)]
        if not sends:
            return news
        for send in sends:
            received = clients[send.connection].receive(send.message, now)
            if not isinstance(send.message, Beat):
                news.append((send.connection, received))
