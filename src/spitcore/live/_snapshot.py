"""The JSON form of a snapshot: the state of a host that is not in the match's record.

Each part of a `LiveMatch` saves and restores its own keys. Users store snapshots, so no key or
shape here may change, and a new key must be optional.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from spitcore._json.messages import HOST_MESSAGE, ID, REJECTION
from spitcore._json.objects import Message, Object, Union
from spitcore._json.shapes import Array, Choice, Either, Integer, Nullable, Number, Shape
from spitcore._json.values import COMMAND, COUNT, FLAG, REFUSAL, SEAT, TEXT, pair
from spitcore._match.game import Game, game_from_state, state_of
from spitcore._match.messages import SILENCE_RANGE
from spitcore._model.errors import RecordError, SpitError
from spitcore.live._bots import Bots, Plan, require_bots
from spitcore.live._command_gate import MAX_CACHED_ANSWERS, Answer, AnswerCache, Sender, Ticket
from spitcore.live._connections import Link, Send
from spitcore.live._identity import fingerprint
from spitcore.live._lag import MAX_SAMPLES, LagMeter
from spitcore.live._levels import LEVELS, MAX_REACTIONS, Reactions
from spitcore.live._live_match import LiveMatch
from spitcore.live._recorder import Line, Recorder, Stopwatch
from spitcore.live._wire import parse_json
from spitcore.realtime._clocks import Clocks, Timer
from spitcore.realtime._judge import MAX_PREDICTED_COMMANDS
from spitcore.realtime._race import MAX_HELD_COMMANDS, HeldCommand
from spitcore.records._reading import apply_events, read_line
from spitcore.records._record import Record

FORMAT = 1
_MAX_ITEMS = 1_000_000


def _dict_of(**fields: Shape) -> Object:
    """Returns the shape of a JSON object that is decoded to a dict."""
    return Object(dict, None, fields, parts=dict)


def _instance_of(kind: type, **fields: Shape) -> Object:
    """Returns the shape of a JSON object whose keys are the fields of a class."""
    return Object(kind, None, fields)


_TIME, _SECONDS = Number(), Number(0)
_CONNECTION = Either({str: TEXT, int: ID})
_SEATS = Array(SEAT, 0, 2)

_LAG = _instance_of(
    LagMeter, samples=Array(_SECONDS, 0, MAX_SAMPLES), sent_at=Nullable(_TIME), is_ambiguous=FLAG
)
# As a `Message`, it ignores the key `wants_facts`, which earlier releases stored.
_LINK = Message(
    Link,
    None,
    {
        "connection": _CONNECTION,
        "heard_at": _TIME,
        "seats": _SEATS,
        "round_trips": Array(_SECONDS, 0, MAX_SAMPLES),
        "events_only": FLAG,
        "silence": Nullable(Number(*SILENCE_RANGE)),
        "beat_at": _TIME,
        "is_silent": FLAG,
    },
    {"lag": Nullable(_LAG)},
)
_SENDER = _instance_of(
    Sender,
    connection=_CONNECTION,
    id=ID,
    key=Nullable(TEXT),
    sequence=Nullable(ID),
    seen_version=COUNT,
)
_HELD = Object(
    HeldCommand,
    None,
    {
        "command": COMMAND,
        "tag": Array(_SENDER, 0, _MAX_ITEMS),
        "seen_version": COUNT,
        "arrival_version": COUNT,
        "arrival": _TIME,
        "due": _TIME,
        "counting_down": FLAG,
        "false_start": FLAG,
    },
    decode_with=lambda tag, **fields: HeldCommand(tag=Ticket(tag), **fields),
)
_ANSWER = _instance_of(
    Answer, key=TEXT, sequence=ID, seen_version=COUNT, refusal=Nullable(Union(REFUSAL, REJECTION))
)
_TIMER = _instance_of(Timer, left=_SECONDS, ends=Nullable(_TIME))
_TIMERS = pair(_TIMER)
_STOPWATCH = _instance_of(Stopwatch, counted=_SECONDS, since=Nullable(_TIME))
_REACTIONS = _instance_of(
    Reactions, version=COUNT, latest=Array(_SECONDS, 0, MAX_REACTIONS), waited=_STOPWATCH
)
_BOT = Object(
    dict,
    None,
    {
        "seat": SEAT,
        "level": Nullable(Choice(LEVELS)),
        "plan": Nullable(_instance_of(Plan, command=COMMAND, timer=_TIMER)),
        "retry_at": Nullable(_TIME),
        "reactions": Nullable(_REACTIONS),
    },
    omit_if_default={"retry_at": None, "reactions": None},
    parts=dict,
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
        "now": Nullable(_TIME),
        "max_hold": _SECONDS,
        "countdown": _SECONDS,
        "clocks": Nullable(_instance_of(Clocks, limit=_SECONDS, away=_TIMERS, holding_up=_TIMERS)),
        "paused_at": Nullable(_TIME),
        "resume_at": Nullable(_TIME),
        "number": COUNT,
        "taken": _SEATS,
        "bots": Array(_BOT, 0, 2),
        "links": Array(_LINK, 0, _MAX_ITEMS),
        "held": Array(_HELD, 0, 2 * MAX_HELD_COMMANDS),
        "lost": Array(_dict_of(version=COUNT, command=COMMAND), 0, 2 * MAX_PREDICTED_COMMANDS),
        "answers": pair(
            _instance_of(AnswerCache, horizon=COUNT, latest=Array(_ANSWER, 0, MAX_CACHED_ANSWERS))
        ),
        "outputs": Array(_OUTPUT, 0, _MAX_ITEMS),
        "stopwatch": Nullable(_STOPWATCH),
        "match_key": TEXT,
        "run_key": Nullable(TEXT),
        "fingerprint": TEXT,
        "measure_lag": FLAG,
        "catch_up": Nullable(FLAG),
        "round_trips": pair(Nullable(_SECONDS)),
    },
    optional=("match_key", "run_key", "fingerprint", "round_trips"),
    omit_if_default={"stopwatch": None, "measure_lag": False, "catch_up": None},
    parts=dict,
)


def take_snapshot(match: LiveMatch, game: Game) -> dict[str, Any]:
    """Returns the snapshot to store with the record of `game`."""
    about = {"format": FORMAT, "version": game.version, "fingerprint": fingerprint(game)}
    return _SNAPSHOT.encode(about | match.save())


def from_snapshot(record: Record, snapshot: object, bots: Bots, catch_up: bool | None) -> LiveMatch:
    """Returns the match that a snapshot describes. `bots` and `catch_up` replace its own."""
    game, recorder = record.game, Recorder(record)
    saved = _read(snapshot, game)
    outputs = list(saved["outputs"])
    for index, output in enumerate(outputs):
        if isinstance(output, Line):  # The host had applied a command that the record lacks.
            try:
                events, time = read_line(parse_json(output.text))
                game = game_from_state(apply_events(state_of(game), events))
            except SpitError as error:
                raise RecordError(f"$.outputs[{index}].text: {error}") from None
            outputs[index] = recorder.write(events, game, time)
    for contradiction in _contradictions(saved, game.version):
        raise RecordError(contradiction)
    levels = {each["seat"]: each["level"] for each in saved["bots"] if each["level"]}
    match = LiveMatch(game, recorder, {**levels, **require_bots(bots)}, catch_up)
    match.restore({**saved, "outputs": outputs})
    return match


def _read(snapshot: object, game: Game) -> Mapping[str, Any]:
    match data := parse_json(snapshot):
        case {"format": int(newer)} if newer > FORMAT:
            raise RecordError(f"snapshot format {newer} is newer than {FORMAT}: upgrade spitcore")
    saved: Mapping[str, Any] = _SNAPSHOT.read(data)
    if saved["version"] != game.version:
        raise RecordError(
            f"the snapshot belongs to version {saved['version']}, but the game is at "
            f"{game.version}: store both in one transaction, or make a Host from the game alone"
        )
    if "fingerprint" in saved and saved["fingerprint"] != fingerprint(game):
        raise RecordError("the snapshot belongs to another match: its rules or cards are different")
    return saved


def _contradictions(saved: Mapping[str, Any], version: int) -> Iterator[str]:
    """Yields each way in which well-formed keys describe a state that no host can be in."""
    if saved["resume_at"] is not None and saved["paused_at"] is None:
        yield "$.resume_at: only a paused match can resume"
    if saved["now"] is None and any(saved[key] for key in ("links", "held", "outputs")):
        yield "$.now: a host with connections, commands or outputs has a time"
    bot_seats = {bot["seat"] for bot in saved["bots"]}
    if len(bot_seats) != len(saved["bots"]):
        yield "$.bots: two bots have the same seat"
    if any(bot["plan"] and bot.get("retry_at") is not None for bot in saved["bots"]):
        yield "$.bots: a bot has both a plan and a retry"
    if len({link.connection for link in saved["links"]}) != len(saved["links"]):
        yield "$.links: a connection is listed twice"
    for index, link in enumerate(saved["links"]):
        if len({*link.seats} - bot_seats) != len(link.seats):
            yield f"$.links[{index}].seats: a seat is listed twice, or belongs to a bot"
        if link.silence and link.beat_at < link.heard_at - link.silence:
            yield f"$.links[{index}].beat_at: the heartbeat is long overdue"
    for index, held in enumerate(saved["held"]):
        if bool(held.tag) == (held.command.seat in bot_seats):
            yield f"$.held[{index}].tag: a person's command has a sender, and a bot's has none"
        if max(held.seen_version, held.arrival_version) > version:
            yield f"$.held[{index}]: the match has not reached that version"
    if any(cache.horizon > version for cache in saved["answers"]):
        yield "$.answers: the match has not reached that version"
