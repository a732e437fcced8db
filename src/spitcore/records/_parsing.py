"""JSON text to data, with no key given twice."""

import json

from spitcore.records._errors import RecordError


def parse(line: str, start: int) -> tuple[object, int]:
    """The value that starts here, and where it ends."""
    try:
        return _decode(line, start)
    except (json.JSONDecodeError, RecordError):
        raise
    except ValueError:
        raise RecordError("a number has too many digits") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) != len(pairs):
        raise RecordError("an object has the same key twice")
    return data


_decode = json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode
