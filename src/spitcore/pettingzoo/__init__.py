"""PettingZoo and Gymnasium environments for training agents. This module needs the `rl` extra.

Use `spit_v1`. Any change that affects what an agent learns is released as a new version, so the
unversioned `parallel_env` remains `spit_v0.parallel_env`.
"""

try:
    from spitcore.pettingzoo import spit_v0, spit_v1
except ModuleNotFoundError as error:
    error.add_note("spitcore.pettingzoo needs PettingZoo: install spitcore with its `rl` extra")
    raise
from spitcore.pettingzoo.spit_v0 import parallel_env

__all__ = ["parallel_env", "spit_v0", "spit_v1"]
