"""The options of an environment: its scene, and how an episode starts and ends."""

import ctypes
import dataclasses
import math
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np

from chicane._arguments import Name, real, text, whole
from chicane._controls import ControlOptions, Controls
from chicane._handle import Handle
from chicane._library import API_VERSION, CPlacement, CSceneOptions, c

Skill = Literal["novice", "amateur", "pro", "ace", "mixed"]
Damage = Literal["off", "visual", "full"]

# Slow enough for any corner.
RANDOM_START_MPS = 10.0
PLACEMENT_KEYS = ("station_m", "offset_m", "heading_rad", "speed_mps")
MOST_LAPS = 2**32 - 1


class TaskOptions(ControlOptions, total=False):
    track: Name | Sequence[Name]
    car: Name
    opponents: int
    skill: Skill
    damage: Damage
    circuit: str | None
    track_width_m: float | None
    random_start: bool
    end_off_track: bool
    laps: int | None
    time_limit_s: float | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class Task(Controls):
    track: Name | Sequence[Name] = "circuit"
    car: Name = "gt"
    opponents: int = 0
    skill: Skill = "pro"
    damage: Damage = "full"
    circuit: str | None = None
    track_width_m: float | None = None
    random_start: bool = False
    end_off_track: bool = True
    laps: int | None = 1
    time_limit_s: float | None = 600

    @property
    def last_lap(self) -> int:
        return MOST_LAPS if self.laps is None else whole("laps", self.laps, 1, MOST_LAPS)

    @property
    def last_time_s(self) -> float:
        if self.time_limit_s is None:
            return math.inf
        if not real("time_limit_s", self.time_limit_s) > 0:
            raise ValueError(f"`time_limit_s` is {self.time_limit_s}; expected more than 0")
        return self.time_limit_s

    def place(
        self, track_length_m: float, random: np.random.Generator, asked: Mapping[str, float]
    ) -> CPlacement | None:
        """Where an episode starts, unless it is the standard place."""
        if unknown := asked.keys() - PLACEMENT_KEYS:
            raise ValueError(f"`options` has {sorted(unknown)}; expected only {PLACEMENT_KEYS}")
        if self.random_start:
            station_m = random.uniform(-track_length_m, 0)
            asked = {"station_m": station_m, "speed_mps": RANDOM_START_MPS, **asked}
        return CPlacement(**{key: real(key, asked[key]) for key in asked}) if asked else None

    def load_scenes(self, count: int) -> list[Handle]:
        """One for each world. Those of a track are together, so that they share vector lanes."""
        tracks = self.track
        if isinstance(tracks, str | bytes) or not isinstance(tracks, Sequence):
            tracks = [tracks]
        if not 1 <= len(tracks) <= count:
            raise ValueError(f"`track` lists {len(tracks)} tracks; expected 1 to {count}")
        scenes = [self._load_scene(each) for each in tracks]
        return [scenes[index * len(scenes) // count] for index in range(count)]

    def _load_scene(self, track: Name) -> Handle:
        options = CSceneOptions(
            api_version=API_VERSION,
            opponents=whole("opponents", self.opponents, 0, 63),
            track=text("track", track),
            car=text("car", self.car),
            skill=text("skill", self.skill),
            damage=text("damage", self.damage),
            circuit=text("circuit", self.circuit),
            track_width_m=real("track_width_m", self.track_width_m or 0),
            sensors=ctypes.pointer(self.sensors()),
        )
        return Handle.make(c.chicane_scene_load, c.chicane_scene_free, ctypes.byref(options))
