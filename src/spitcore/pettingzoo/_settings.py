"""The arguments of version 1's environments, checked."""

from numbers import Real

import attrs

from spitcore._model.arguments import require_int, wrong_type
from spitcore._model.errors import OutOfRangeError
from spitcore._model.rules import Rules, require_rules

RENDER_MODES = ("human", "ansi")


@attrs.frozen
class Settings:
    """What the caller has asked for."""

    rules: Rules
    patience: int
    round_reward: float
    max_cycles: int
    render_mode: str | None

    def __attrs_post_init__(self) -> None:
        require_rules(self.rules)
        for name in ("patience", "max_cycles"):
            if require_int(getattr(self, name), name) < 1:
                raise OutOfRangeError(f"{name} must be at least 1")
        if not isinstance(self.round_reward, Real):
            raise wrong_type("round_reward", "a number", self.round_reward)
        if not 0 <= float(self.round_reward) <= 1:
            raise OutOfRangeError("round_reward must be from 0 to 1")
        if self.render_mode not in (None, *RENDER_MODES):
            raise OutOfRangeError('render_mode must be "human", "ansi" or None')
