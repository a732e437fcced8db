"""What a message costs a worker that is a few lines behind, in a short match and a long one."""

import json
import statistics
import time
from collections.abc import Callable

from hosting import a_match

from spitcore import Game, Rules, Seat, records
from spitcore.live import Host, Line, Submit, Update, to_json
from spitcore.records import Record

RULES = Rules.speed(target_score=1_000_000)
LINES_BEHIND = 3
POSITIONS = 40


def one_message(games: list[Game], commands: int, is_late: bool) -> Callable[[], None] | None:
    """Returns the work of serving one command, or `None` if this position has no such command."""
    earlier, game = games[commands - LINES_BEHIND], games[commands]
    seen = earlier if is_late else game
    suitable = [each for each in seen.legal_commands() if bool(game.check(each)) is is_late]
    if not suitable:
        return None
    host = Host(Record(game, times=(0.0,) * commands), time_limit=120)
    for seat in Seat:
        host.join(seat.name, seat, 0)
    host.advance(0)
    cached = Record(earlier, times=(0.0,) * (commands - LINES_BEHIND))
    text = records.line(game.events_since(earlier.version), time=0)
    snapshot, message = json.dumps(host.snapshot()), to_json(Submit(suitable[0], seen.version))

    def serve() -> None:
        host = Host.restore(records.loads_record(text, after=cached), snapshot)
        host.receive(suitable[0].seat.name, message, 1)
        outputs = host.advance(1)
        sent = [each.message for each in outputs if not isinstance(each, Line)]
        assert any(
            isinstance(m, Update) and m.reply and bool(m.reply.refusal) is is_late for m in sent
        )
        _ = [*map(to_json, sent)], json.dumps(host.snapshot()), host.record

    return serve


def seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    match = a_match(1, 10_000 + POSITIONS, RULES)
    games = [Game.new(RULES, seed=match.seed), *(step.game for step in match.steps())]
    for is_late in (False, True):
        for length in (100, 10_000):
            works = (one_message(games, length + n, is_late) for n in range(POSITIONS))
            times = [min(seconds(work) for _ in range(5)) for work in works if work]
            title = f"{'A late command' if is_late else 'A command'} after {length:,}"
            print(f"{title:<32}{statistics.median(times) * 1000:.2f} ms")


if __name__ == "__main__":
    main()
