"""Prints a commentary on a match between two bots, using its own wording.

This shows how to handle every command and event with `match`. Each `match` ends with
`assert_never`, so a type checker reports any missing case. To use the library's wording instead,
see spanish/partida.py.
"""

from typing import assert_never

import spitcore as sc
from spitcore.bots import GreedyBot
from spitcore.simulation import play_match

NAMES = ("North", "South")


def describe_command(command: sc.Command) -> str:
    match command:
        case sc.Spit():
            return "Spit!"
        case sc.Play(card=card) | sc.Move(card=card):
            return f"The {card.rank.name.lower()}!"
        case sc.Slap():
            return "Mine!"
        case sc.Resign():
            return "Enough."
        case _:
            assert_never(command)


def describe_event(event: sc.SeenEvent) -> str | None:
    match event:
        case sc.MatchStarted(rules=rules):
            return f"Today's game is {rules.name}."
        case sc.Flipped(card=card) | sc.Revealed(card=card) | sc.Refilled(card=card):
            return f"Up comes a {card.colour} card."
        case sc.Drawn(card=drawn):
            # A `SeenEvent` has `None` for a hidden card, and the type checker enforces this test.
            return "A card is drawn." if drawn is None else f"In comes a {drawn.colour} card."
        case sc.Blocked() | sc.Reshuffled():
            return "Nobody can go."
        case sc.PickedUp(seat=seat):
            return f"{NAMES[seat]} was too slow, and takes the lot."
        case sc.RoundEnded(result=result):
            return f"That round is {NAMES[result.winner] if result.winner else 'nobody'}'s."
        case sc.Dealt(sides=sides):
            return f"The cards stand at {sides[0].card_count} to {sides[1].card_count}."
        case sc.MatchEnded(outcome=outcome):
            return f"{NAMES[outcome.winner]} takes the match."
        case sc.Called() | sc.Played() | sc.Moved() | sc.Slapped() | sc.Resigned():
            return None  # `describe_command` covers these.
        case sc.PlayOpened() | sc.Collected():
            return None
        case _:
            assert_never(event)


def main() -> None:
    game = play_match(GreedyBot, GreedyBot, sc.Rules.speed(target_score=1))
    print(describe_event(game.events[0]))
    for command, events, _ in game.steps():
        remarks = [describe_event(event.seen_by(sc.Seat.A)) for event in events]
        print(f'{NAMES[command.seat]}: "{describe_command(command)}"', *filter(None, remarks))


if __name__ == "__main__":
    main()
