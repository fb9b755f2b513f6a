"""Train a racing bot in Gymnasium, and race it on a Chicane server.

docs/guides/write-a-bot.md is the guide, and docs/bots.md the reference.
"""

import importlib
import warnings
from types import ModuleType

import gymnasium

from chicane import _library
from chicane._controls import Button
from chicane._env import RaceEnv
from chicane._library import Error, VerificationError
from chicane._live import Policy, drive
from chicane._parallel_env import RaceParallelEnv
from chicane._pit_request import pit_request
from chicane._results import Progress, Verdict, verify
from chicane._sensor import Flag, PitPhase, Sensor, Tyres
from chicane._snapshot import Snapshot
from chicane._vector_env import RaceVectorEnv

__all__ = [
    "Button",
    "Error",
    "Flag",
    "PitPhase",
    "Policy",
    "Progress",
    "RaceEnv",
    "RaceParallelEnv",
    "RaceVectorEnv",
    "Sensor",
    "Snapshot",
    "Tyres",
    "Verdict",
    "VerificationError",
    "drive",
    "pit_request",
    "verify",
]
__version__: str = _library.c.chicane_version().decode()

gymnasium.register(
    "Chicane-v1", entry_point="chicane:RaceEnv", vector_entry_point="chicane:RaceVectorEnv"
)
gymnasium.register(
    "Chicane-v2",
    entry_point="chicane:RaceEnv",
    vector_entry_point="chicane:RaceVectorEnv",
    kwargs={"version": 2},
)
# Gymnasium says this of all but the newest version, yet the first is the one for sprints.
warnings.filterwarnings("ignore", ".*Chicane-v1 is out of date", DeprecationWarning)


def __getattr__(name: str) -> ModuleType:
    """`chicane.sb3` is imported when it is first used, since it brings in PyTorch."""
    if name == "sb3":
        return importlib.import_module("chicane.sb3")
    raise AttributeError(f"module 'chicane' has no attribute {name!r}")
