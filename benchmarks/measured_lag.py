"""Seeded matches between equal players 150 ms apart, on a host that measures their lag itself."""

import argparse
import functools
import heapq
import itertools
from concurrent.futures import ProcessPoolExecutor

from spitcore import Game, Seat
from spitcore.bots import GreedyBot, Pace, PacedBot
from spitcore.live import Beat, ClientMessage, Hello, Host, HostMessage, Send, Submit, Update
from spitcore.simulation import TournamentResult

NEAR, FAR = 0.015, 0.090  # Each way.


def far_seat_wins(seed: int, number: int) -> bool:
    far = Seat(number % 2)
    host = Host(Game.new(seed=seed * 1_000_000 + number))
    bots = {
        seat: PacedBot(
            GreedyBot(seed=2 * host.game.seed + seat),
            Pace(),
            seed=-2 * host.game.seed - seat - 10**12,
        )
        for seat in Seat
    }
    seen, is_waiting = dict.fromkeys(Seat, 0), dict.fromkeys(Seat, False)
    in_flight: list[tuple[float, int, Seat, bool, ClientMessage | HostMessage]] = []
    order, now = itertools.count(), 0.0

    def post(seat: Seat, message: ClientMessage | HostMessage, *, to_host: bool) -> None:
        arrival = now + (FAR if seat is far else NEAR)
        heapq.heappush(in_flight, (arrival, next(order), seat, to_host, message))

    for seat in Seat:
        host.join(int(seat), seat, now)
        post(seat, Hello(), to_host=True)
    while not host.game.outcome:
        while in_flight and in_flight[0][0] <= now:
            _, _, seat, to_host, message = heapq.heappop(in_flight)
            if to_host:
                host.receive(int(seat), message, now)
            elif isinstance(message, Beat):
                post(seat, message, to_host=True)
            elif (
                isinstance(message, Update)
                and message.view
                and not message.waiting
                and (message.reply or not is_waiting[seat])
            ):
                seen[seat], is_waiting[seat] = message.version, False
                bots[seat].see(message.view, now)
        for seat, bot in bots.items():
            if command := bot.advance(now):
                is_waiting[seat] = True
                post(seat, Submit(command, seen[seat]), to_host=True)
        for output in host.advance(now):
            if isinstance(output, Send):
                post(Seat(output.connection), output.message, to_host=False)
        deadlines = [host.next_deadline, *(bot.next_deadline for bot in bots.values())]
        now = min(
            time for time in (*deadlines, *(each[0] for each in in_flight[:1])) if time is not None
        )
    return host.game.outcome.winner is far


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000, help="default 2000")
    parser.add_argument("--seed", type=int, default=1, help="default 1")
    args = parser.parse_args()
    with ProcessPoolExecutor() as executor:
        play = functools.partial(far_seat_wins, args.seed)
        won = sum(executor.map(play, range(args.matches), chunksize=20))
    print(f"Far against near: {TournamentResult((won, args.matches - won), 0, 0, args.seed)}")


if __name__ == "__main__":
    main()
