"""How each episode starts: where its cars are, on what grip, and with what ballast."""

import ctypes
import reprlib
from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from chicane._arguments import pair, real
from chicane._library import API_VERSION, CPlacement, CStart
from chicane._task import Task

# Each has a row for each world, with one number for the whole world or one for each learner.
Asked = Mapping[str, NDArray[np.float64]]

PLACEMENT_KEYS: Final = ("station_m", "offset_m", "heading_rad", "speed_mps")
START_KEYS: Final = (*PLACEMENT_KEYS, "grip", "ballast_kg")
RANGE_OPTIONS: Final = {"grip": "grip_range", "ballast_kg": "ballast_range_kg"}

# Slow enough for any corner.
RANDOM_START_MPS: Final = 10.0
# The library lines cars up at most this far apart.
ROLLING_GAP_M: Final = 20


class Starts:
    def __init__(self, task: Task, track_lengths_m: Sequence[float], learners: int) -> None:
        self._task = task
        self._track_lengths_m = track_lengths_m
        self._learners = learners
        usual = {key: getattr(task, key) for key in RANGE_OPTIONS}
        self._usual = self.read({key: value for key, value in usual.items() if value is not None})
        self._ranges: dict[str, tuple[float, float]] = {}
        for key, option in RANGE_OPTIONS.items():
            if (ends := getattr(task, option)) is None:
                continue
            if key in self._usual:
                raise ValueError(f"`{key}` and `{option}` are both given; expected only one")
            low, high = (real(option, end) for end in pair(option, ends))
            if not low <= high:
                raise ValueError(f"`{option}` is {ends!r}; expected the lower end first")
            self._ranges[key] = (low, high)

    def read(self, options: Mapping[str, object]) -> Asked:
        """Checks the options of a reset."""
        if unknown := options.keys() - START_KEYS:
            raise ValueError(f"`options` has {sorted(unknown)}; expected only {START_KEYS}")
        return {key: self._rows_of(key, value) for key, value in options.items()}

    def extremes(self) -> list[Asked]:
        """If the library takes these, it takes every start that can be drawn."""
        if not (self._usual or self._ranges):
            return []
        ranges = self._ranges.items()
        return [self.read({key: ends[end] for key, ends in ranges}) for end in (0, 1)]

    def draw(self, world: int, random: np.random.Generator, asked: Asked) -> CStart:
        seed = int(random.integers(1, 2**63))
        values = {key: rows[world].tolist() for key, rows in self._usual.items()}
        if self._task.random_start:
            values["station_m"] = [self._draw_station_m(world, random)]
            values["speed_mps"] = [RANDOM_START_MPS]
        for key, (low, high) in self._ranges.items():
            values[key] = random.uniform(low, high, self._most_in_world(key)).tolist()
        values |= {key: rows[world].tolist() for key, rows in asked.items()}

        start = CStart(API_VERSION, seed=seed, shuffle=asked.keys().isdisjoint(PLACEMENT_KEYS))
        if count := max(len(values.get(key, ())) for key in PLACEMENT_KEYS):
            columns = (_repeated(values.get(key, [0]), count) for key in PLACEMENT_KEYS)
            start.placement_count = count
            start.placements = (CPlacement * count)(*map(CPlacement, *columns))
        if "ballast_kg" in values:
            each_kg = _repeated(values["ballast_kg"], self._learners)
            start.ballast_kg = (ctypes.c_float * self._learners)(*each_kg)
        if "grip" in values:
            start.grip = values["grip"][0]
            if start.grip == 0:  # The library would take it for the default.
                raise ValueError(f"`grip` is {values['grip'][0]}; expected 0.05 to 2")
        return start

    def _draw_station_m(self, world: int, random: np.random.Generator) -> float:
        length_m = self._track_lengths_m[world]
        if self._learners == 1 and not self._task.race_rules:
            return random.uniform(-length_m, 0)
        # Laps count from the start line, so the whole field stays clear of it.
        field_m = ROLLING_GAP_M * (self._learners + self._task.opponents - 1)
        return random.uniform(1 - length_m, max(-1 - field_m, 1 - length_m))

    def _most_in_world(self, key: str) -> int:
        return 1 if key == "grip" else self._learners

    def _rows_of(self, key: str, value: object) -> NDArray[np.float64]:
        worlds, most = len(self._track_lengths_m), self._most_in_world(key)
        numbers = np.asarray(value)
        if numbers.dtype.kind not in "biuf":
            raise TypeError(f"`{key}` has {reprlib.repr(value)}; expected a number, or a list")
        if numbers.ndim == 0:
            return np.full((worlds, 1), numbers, np.float64)
        if numbers.shape not in ((worlds,), (worlds * most,), (worlds, most)):
            for_learners = f", or {worlds * most} for the learners" if most > 1 else ""
            raise ValueError(
                f"`{key}` has the shape {numbers.shape};"
                f" expected a number, or {worlds} for the worlds{for_learners}"
            )
        return numbers.astype(np.float64).reshape(worlds, -1)


def _repeated(values: list[float], count: int) -> list[float]:
    """Takes one, or `count` of them."""
    return values * (count // len(values))
