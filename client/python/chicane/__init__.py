"""Train a racing bot in Gymnasium, and race it on a Chicane server.

docs/guides/write-a-bot.md is the guide, and docs/bots.md the reference.
"""

import gymnasium

from chicane import _library
from chicane._controls import Button, Sensor
from chicane._env import RaceEnv, RaceVectorEnv
from chicane._episodes import Snapshot
from chicane._library import Error, VerificationError
from chicane._live import Policy, drive
from chicane._results import Progress, Verdict, verify

__all__ = [
    "Button",
    "Error",
    "Policy",
    "Progress",
    "RaceEnv",
    "RaceVectorEnv",
    "Sensor",
    "Snapshot",
    "Verdict",
    "VerificationError",
    "drive",
    "verify",
]
__version__: str = _library.c.chicane_version().decode()

gymnasium.register(
    "Chicane-v1", entry_point="chicane:RaceEnv", vector_entry_point="chicane:RaceVectorEnv"
)
