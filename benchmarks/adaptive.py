"""How often simulated players of different speeds beat the adaptive level, in seeded matches."""

import argparse
import functools
from concurrent.futures import ProcessPoolExecutor

from spitcore import Game, Rules, Seat, View
from spitcore.bots import GreedyBot, Pace, PacedBot
from spitcore.live import Host, Send, Submit, Update

CASES = {
    "classic": Rules.classic(rounds_to_win=2),
    "speed": Rules.speed(),
    "four_piles": Rules.four_piles(rounds_to_win=2),
    "large_pile": Rules.large_pile(rounds_to_win=2),
    **{name: Rules.named(name) for name in ("four_card_row", "japanese_speed", "stress")},
}
# Each player's reaction time in seconds: at the start, and from its 60th command on.
PLAYERS = [(0.5, 0.5), (1, 1), (2, 2), (4.5, 4.5), (3, 1)]
LEARNING_COMMANDS = 60


def player_wins(rules: Rules, player: tuple[float, float], seed: int) -> bool:
    (first, last), given, now = player, 0, 0.0

    def pace(_view: View) -> Pace:
        reaction = first + (last - first) * min(given / LEARNING_COMMANDS, 1)
        return Pace(reaction, 0.3 * reaction)

    person = PacedBot(GreedyBot(seed=seed), pace, seed=seed)
    host = Host(Game.new(rules, seed=seed), bots={Seat.B: "adaptive"}, measure_lag=False)
    host.join("person", Seat.A, now)
    while not host.game.outcome:
        now = min(time for time in (host.next_deadline, person.next_deadline) if time is not None)
        if command := person.advance(now):
            given += 1
            host.receive("person", Submit(command, host.game.version), now)
        for output in host.advance(now):
            if isinstance(output, Send) and isinstance(output.message, Update):
                person.see(host.game.view(Seat.A), now)
    return host.game.outcome.winner is Seat.A


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=CASES, help=f"from {', '.join(CASES)}")
    parser.add_argument("--matches", type=int, default=400, help="for each player")
    parser.add_argument("--seed", type=int, default=0, help="that of the first match")
    args = parser.parse_args()
    with ProcessPoolExecutor() as executor:
        for name in args.rules:
            shares = []
            for index, player in enumerate(PLAYERS):
                start = args.seed + index * args.matches
                play = functools.partial(player_wins, CASES[name], player)
                wins = executor.map(play, range(start, start + args.matches), chunksize=10)
                shares.append(f"{player[0]} to {player[1]} s: {sum(wins) / args.matches:.1%}")
            print(f"{CASES[name]!r}: {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    main()
