"""Play a match between two bots, and print each round's opening table and result."""

# This example needs only spitcore. It shows `play_match`, `Game.steps`, and how to build
# command-line flags from `Rules.HOUSE_RULES`. To play many matches, see tournament.py.

import argparse
from typing import Any

from spitcore import Game, MatchEnded, Phase, RoundEnded, Rules, SpitError
from spitcore.bots import GreedyBot, TacticalBot
from spitcore.simulation import play_match

# The `add_argument` options for each kind of house rule.
ARGPARSE_OPTIONS: dict[str, dict[str, Any]] = {
    "flag": {"action": argparse.BooleanOptionalAction},
    "number": {"type": int, "metavar": "N"},
    "sizes": {"type": int, "metavar": "N", "nargs": "+"},
}
MAX_ROUNDS = 1000  # Under some house rules, few matches ever end.


def print_match(match: Game, every_event: bool) -> None:
    shown_round = 0
    for _, events, game in match.steps():
        for event in events:
            if every_event or isinstance(event, RoundEnded | MatchEnded):
                print(event)
        if game.phase is Phase.PLAY and game.table.round > shown_round:
            shown_round = game.table.round
            print(f"\n{game}\n")
    print(f"\n{match}\n\n{match.version:,} events. To see it again, add --seed {match.seed}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", help=f"one of {', '.join(Rules.NAMES)}")
    house = parser.add_argument_group("house rules", argument_default=argparse.SUPPRESS)
    for rule in Rules.HOUSE_RULES.values():
        house.add_argument(
            f"--{rule.name.replace('_', '-')}", help=rule.description, **ARGPARSE_OPTIONS[rule.kind]
        )
    parser.add_argument("--seed", type=int, help="the same seed gives the same match")
    parser.add_argument("--events", action="store_true", help="print every event")
    args = parser.parse_args()
    try:
        rules = Rules.named(
            args.rules, **{k: v for k, v in vars(args).items() if k in Rules.HOUSE_RULES}
        )
        match = play_match(TacticalBot, GreedyBot, rules, seed=args.seed, max_rounds=MAX_ROUNDS)
    except SpitError as error:
        parser.error(str(error))
    print("A is TacticalBot, and B is GreedyBot.")
    print_match(match, args.events)


if __name__ == "__main__":
    main()
