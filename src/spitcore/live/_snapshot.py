"""A live match as plain JSON: all that its record lacks.

Snapshots are stored, so these names and shapes are as fixed as a record's. A new key is optional.
"""

from collections.abc import Mapping
from typing import Any

from spitcore._match.folding import replay_command
from spitcore._match.game import Game, game_of, state_of
from spitcore._model.seats import SEATS, Seat
from spitcore.live._answers import REMEMBERED, Answer, Answers, Sender
from spitcore.live._bots import LEVELS, Bots, Plan, SeatedBot, seat_bots
from spitcore.live._errors import LiveError
from spitcore.live._link import SAMPLES, Link
from spitcore.live._live_match import LiveMatch
from spitcore.live._outputs import Line, Send
from spitcore.live._scribe import Scribe, Stopwatch
from spitcore.live._wire import parsed
from spitcore.realtime._clocks import Allowance, Clocks
from spitcore.realtime._judge import LONGEST_RUN
from spitcore.realtime._race import MOST_WAITING, Race, Waiting
from spitcore.records._checking import read_line
from spitcore.records._description import COMMAND, COUNT, FLAG, REFUSAL, SEAT, TEXT, pair
from spitcore.records._errors import RecordError
from spitcore.records._messages import HOST_MESSAGE, ID, REJECTION
from spitcore.records._objects import Object, Union
from spitcore.records._record import Record
from spitcore.records._shapes import Array, Either, Integer, Number, OrNull, Shape, Word

FORMAT = 1
_MANY = 1_000_000


def _record(**fields: Shape) -> Object:
    """An object that stays a dict."""
    return Object(dict, None, fields, parts=dict)


def _value(kind: type, **fields: Shape) -> Object:
    """An object that is one of these classes, field for field."""
    return Object(kind, None, fields)


_TIME, _SECONDS = Number(), Number(0)
_CONNECTION = Either({str: TEXT, int: ID})
_SEATS = Array(SEAT, 0, 2)

_LINK = Object(
    Link,
    None,
    {
        "connection": _CONNECTION,
        "heard_at": _TIME,
        "seats": _SEATS,
        "round_trips": Array(_SECONDS, 0, SAMPLES),
        "events_only": FLAG,
        "silence": OrNull(_SECONDS),
        "beat_at": _TIME,
        "is_silent": FLAG,
        "wants_facts": FLAG,
    },
    added={"wants_facts": False},
)
_SENDER = _value(
    Sender, connection=_CONNECTION, id=ID, key=OrNull(TEXT), sequence=OrNull(ID), seen_version=COUNT
)
_HELD = _value(
    Waiting,
    command=COMMAND,
    tag=Array(_SENDER, 0, _MANY),
    seen_version=COUNT,
    arrival_version=COUNT,
    arrival=_TIME,
    due=_TIME,
    counting_down=FLAG,
    false_start=FLAG,
)
_ANSWER = _value(
    Answer, key=TEXT, sequence=ID, seen_version=COUNT, refusal=OrNull(Union(REFUSAL, REJECTION))
)
_TIMER = _value(Allowance, left=_SECONDS, ends=OrNull(_TIME))
_ALLOWANCES = pair(_TIMER)
_BOT = _record(
    seat=SEAT, level=OrNull(Word(LEVELS)), plan=OrNull(_value(Plan, command=COMMAND, timer=_TIMER))
)
_OUTPUT = Union(
    Object(Line, "line", {"text": TEXT, "version": COUNT}),
    Object(Send, "send", {"connection": _CONNECTION, "message": HOST_MESSAGE}),
)

_SNAPSHOT = Object(
    dict,
    "spitcore_snapshot",
    {
        "format": Integer(1, FORMAT),
        "version": COUNT,
        "now": OrNull(_TIME),
        "max_hold": _SECONDS,
        "countdown": _SECONDS,
        "clocks": OrNull(_value(Clocks, limit=_SECONDS, away=_ALLOWANCES, holding_up=_ALLOWANCES)),
        "paused_at": OrNull(_TIME),
        "resume_at": OrNull(_TIME),
        "number": COUNT,
        "taken": _SEATS,
        "bots": Array(_BOT, 0, 2),
        "links": Array(_LINK, 0, _MANY),
        "held": Array(_HELD, 0, 2 * MOST_WAITING),
        "lost": Array(_record(version=COUNT, command=COMMAND), 0, 2 * LONGEST_RUN),
        "answers": pair(_value(Answers, horizon=COUNT, latest=Array(_ANSWER, 0, REMEMBERED))),
        "outputs": Array(_OUTPUT, 0, _MANY),
        "stopwatch": OrNull(_value(Stopwatch, counted=_SECONDS, since=OrNull(_TIME))),
    },
    added={"stopwatch": None},
    parts=dict,
)


def take_snapshot(match: LiveMatch, version: int, now: float | None) -> dict[str, Any]:
    """The snapshot that goes with the record at this version."""
    race = match.race
    lost = [each for seat in SEATS for each in race.judge.lost[seat]]
    parts = {
        "format": FORMAT,
        "version": version,
        "now": now,
        "max_hold": race.max_hold,
        "countdown": race.countdown,
        "clocks": race.clocks,
        "paused_at": race.stopped_at,
        "resume_at": match.resume_at,
        "number": match.number,
        "taken": sorted(match.taken),
        "bots": [{"seat": b.seat, "level": b.level, "plan": b.plan} for b in match.bots.values()],
        "links": match.audience.links.values(),
        "held": race.held(),
        "lost": [{"version": at, "command": command} for at, command in lost],
        "answers": match.desk.answers,
        "outputs": match.audience.outbox,
        "stopwatch": match.scribe.stopwatch if match.scribe.is_timed else None,
    }
    return _SNAPSHOT.encode(parts)


def from_snapshot(record: Record, snapshot: object, bots: Bots) -> tuple[LiveMatch, float | None]:
    """The match as it stood, not yet started, and the time at which it did."""
    game, scribe = record.game, Scribe(record)
    saved = _read(snapshot, game)
    scribe.stopwatch = saved.get("stopwatch") or scribe.stopwatch
    outputs = list(saved["outputs"])
    for index, output in enumerate(outputs):
        if isinstance(output, Line):  # The host was this far ahead of its record.
            events, time = read_line(parsed(output.text))
            game = game_of(replay_command(state_of(game), events))
            outputs[index] = scribe.write(events, game, time)
    race = Race(game, saved["max_hold"], saved["countdown"], None)
    race.clocks, race.stopped_at = saved["clocks"], saved["paused_at"]
    for waiting in saved["held"]:
        race.queues[waiting.command.seat].append(waiting)
    for lost in saved["lost"]:
        race.judge.lost[lost["command"].seat].append((lost["version"], lost["command"]))
    match = LiveMatch(race, scribe, _bots(saved["bots"], bots, game), saved["taken"])
    match.resume_at, match.number = saved["resume_at"], saved["number"]
    match.desk.answers = list(saved["answers"])
    match.audience.links = {link.connection: link for link in saved["links"]}
    match.audience.outbox = outputs
    return match, saved["now"]


def _read(snapshot: object, game: Game) -> Mapping[str, Any]:
    match data := parsed(snapshot):
        case {"format": int(newer)} if newer > FORMAT:
            raise RecordError(f"snapshot format {newer} is newer than {FORMAT}: upgrade spitcore")
    saved: Mapping[str, Any] = _SNAPSHOT.read(data)
    if saved["version"] != game.version:
        raise RecordError(
            f"the snapshot belongs to version {saved['version']}, and the game is at "
            f"{game.version}: store both in one transaction, or make a Host from the game alone"
        )
    return saved


def _bots(saved: tuple[dict[str, Any], ...], given: Bots, game: Game) -> dict[Seat, SeatedBot]:
    levels = {each["seat"]: each["level"] for each in saved if each["level"]}
    bots = seat_bots(levels, game) | seat_bots(given, game)
    if bots.keys() != (seats := {each["seat"] for each in saved}):
        raise LiveError(
            f"the snapshot has bots in {[*sorted(seats)]}: pass bots for no other seat, "
            "and for each that had a bot of your own"
        )
    for each in saved:
        bots[each["seat"]].plan = each["plan"]
    return bots
