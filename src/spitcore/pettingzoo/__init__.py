"""PettingZoo and Gymnasium environments for training agents. This module needs the `rl` extra.

Use `spit_v1`. Any change that affects what an agent learns is released as a new version.
"""

try:
    from spitcore.pettingzoo import spit_v1
    from spitcore.pettingzoo._encoding import Observation
except ModuleNotFoundError as error:
    error.add_note("spitcore.pettingzoo needs PettingZoo: install spitcore with its `rl` extra")
    raise

__all__ = ["Observation", "spit_v1"]
