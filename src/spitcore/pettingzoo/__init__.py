"""Spit as an environment for training agents. This module needs the `rl` extra.

Use `spit_v1`. Whatever would change what an agent learns comes as a new version, so the
`parallel_env` that names no version is still `spit_v0`'s.
"""

try:
    from spitcore.pettingzoo import spit_v0, spit_v1
except ModuleNotFoundError as error:
    error.add_note("spitcore.pettingzoo needs PettingZoo: install spitcore with its `rl` extra")
    raise
from spitcore.pettingzoo.spit_v0 import parallel_env

__all__ = ["parallel_env", "spit_v0", "spit_v1"]
