"""How the cost of heartbeats grows with the number of spectators."""

import time

from spitcore import Game
from spitcore.live import Hello, Host


def cpu_seconds(spectators: int) -> float:
    """Returns the cost of two idle seconds, with each spectator's heartbeat at its own time."""
    host = Host(Game.new(seed=1))
    for number in range(spectators):
        now = number / spectators
        host.join(number, None, now)
        host.receive(number, Hello(silence=6), now)
    host.advance(1)
    start = time.process_time()
    beats = host.advance(3)
    spent = time.process_time() - start
    assert len(beats) >= spectators
    return spent


def main() -> None:
    few, many = (min(cpu_seconds(count) for _ in range(5)) for count in (250, 2000))
    print(f"250 spectators: {few * 1000:.1f} ms; 2,000: {many * 1000:.1f} ms; {many / few:.1f} x")


if __name__ == "__main__":
    main()
