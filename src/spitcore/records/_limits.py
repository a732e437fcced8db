"""How large a saved match may be. Real ones are hundreds of times smaller."""

from spitcore.records._errors import RecordError

LONGEST_LINE = 65_536
DEEPEST_NESTING = 32
LARGEST_RECORD = 256 * 2**20

# A character can take twelve in JSON, and even then the header is within the longest line.
LONGEST_NAME = 100
MOST_TAGS = 100
LONGEST_TAGS = 4000


def check_size(size: int) -> None:
    """Refuses a record of this many bytes or characters, if that is too many."""
    if size > LARGEST_RECORD:
        raise RecordError("a record holds at most 256 MiB")
