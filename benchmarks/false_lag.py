"""What a player gains by answering pings late, in seeded classic matches between equal bots."""

import argparse
import functools
from concurrent.futures import ProcessPoolExecutor
from random import Random

from spitcore import Game, Seat
from spitcore.bots import GreedyBot, Pace, PacedBot
from spitcore.live import Client, Host, relay
from spitcore.simulation import TournamentResult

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
    parser.add_argument("--matches", type=int, default=1000)
    args = parser.parse_args()
    with ProcessPoolExecutor() as executor:
        for lag in FALSE_LAGS:
            play = functools.partial(liar_wins, lag, args.seed)
            won = sum(executor.map(play, range(args.matches)))
            result = TournamentResult((won, args.matches - won), 0, 0, args.seed)
            print(f"A false lag of {lag * 1000:g} ms: {result}", flush=True)


if __name__ == "__main__":
    main()
