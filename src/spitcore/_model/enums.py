"""The base class of the enums that are serialised as strings."""

from enum import StrEnum


class NamedEnum(StrEnum):
    """A string enum whose `repr` is a Python expression for the member, such as `Phase.PLAY`."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"
