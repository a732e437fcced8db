"""How fair a host is, what false lag gains, and how strong the bots are, in seeded matches."""

import argparse
import functools
from concurrent.futures import ProcessPoolExecutor
from random import Random

from spitcore import Game, Seat
from spitcore.bots import GreedyBot, Pace, PacedBot, RandomBot, TacticalBot
from spitcore.live import Client, Host, relay
from spitcore.simulation import Player, TournamentResult, tournament

# What is measured, the players, how many matches, the first player's extra round trip, max_hold.
CONTESTS: list[tuple[str, Player, Player, int, float, float]] = [
    ("150 ms farther, with the hold", GreedyBot, GreedyBot, 2000, 0.15, 0.25),
    ("150 ms farther, without it", GreedyBot, GreedyBot, 2000, 0.15, 0),
    ("TacticalBot against GreedyBot", TacticalBot, GreedyBot, 4000, 0, 0.25),
    ("GreedyBot against RandomBot", GreedyBot, RandomBot, 1000, 0, 0.25),
]
FALSE_LAGS = (0.05, 0.25)


def liar_wins(false_lag: float, seed: int, number: int) -> bool:
    """A match between equal bots with no lag, one of which answers pings late."""
    chance, liar = Random(f"{seed} {number}"), Seat(number % 2)
    game = Game.new(seed=chance.getrandbits(128))
    host = Host(game, bots={liar.other: (GreedyBot(seed=chance.getrandbits(64)), Pace())})
    player = PacedBot(GreedyBot(seed=chance.getrandbits(64)), Pace(), seed=chance.getrandbits(64))
    client, now = Client(), 0.0
    host.join("liar", liar, now)
    host.add_round_trip("liar", false_lag)
    while not host.game.outcome:
        now = min(each for each in (host.next_deadline, player.next_deadline) if each is not None)
        if command := player.advance(now):
            client.give(command)
        relay(host, {"liar": client}, now)
        if client.view and not client.unanswered:
            player.see(client.view, now)
    return host.game.outcome.winner is liar


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--matches", type=int, help="the same number for every contest")
    args = parser.parse_args()
    with ProcessPoolExecutor() as executor:
        for title, first, second, matches, gap, max_hold in CONTESTS:
            result = tournament(
                first,
                second,
                matches=args.matches or matches,
                seed=args.seed,
                round_trips=(0.03 + gap, 0.03),
                max_hold=max_hold,
                executor=executor,
            )
            print(f"{title}: {result}", flush=True)
        for lag in FALSE_LAGS:
            numbers = range(args.matches or 2000)
            won = sum(executor.map(functools.partial(liar_wins, lag, args.seed), numbers))
            result = TournamentResult((won, len(numbers) - won), 0, 0, args.seed)
            print(f"A false lag of {lag * 1000:g} ms: {result}", flush=True)


if __name__ == "__main__":
    main()
