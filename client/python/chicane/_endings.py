"""When a learner's episode ends, and why."""

import enum
from typing import Final

import numpy as np
from numpy.typing import NDArray

from chicane._controls import Floats
from chicane._sensor import Sensor
from chicane._task import Task

Flags = NDArray[np.bool_]

# CHICANE_OUT_ values, from chicane.h.
OUT_BY_MARSHAL: Final = 2
OUT_RACE_OVER: Final = 3
OUT_OF_FUEL: Final = 4


class Ending(enum.IntEnum):
    """Where several hold, the highest counts. Those from `OFF_TRACK` up terminate the episode."""

    NONE = 0
    OTHER_LEARNER = 1
    STEP_LIMIT = 2
    TIME_LIMIT = 3
    OFF_TRACK = 4
    RACE_CLOSED = 5
    WRECKED = 6
    OUT_OF_FUEL = 7
    FINISHED = 8


# What `info` says of each ending.
NAMES: Final = np.array([each.name.lower() if each else None for each in Ending], object)
IS_REMOVAL: Final = np.array([Ending.OFF_TRACK <= each < Ending.FINISHED for each in Ending])


class Endings:
    """`codes` has an `Ending` for each row of the readings, as of the last `judge`."""

    def __init__(
        self,
        task: Task,
        observations: Floats,
        progress: NDArray[np.void],
        reports: NDArray[np.void],
    ) -> None:
        self.codes = np.zeros(len(reports), np.intp)
        self._task = task
        self._last_time_s = np.array(task.last_time_s, float)  # A ufunc would convert it each time.
        # Views are kept, since making them would cost more than a step of a few worlds.
        self._off_track = observations[:, Sensor.OFF_TRACK]
        self._time_s = progress["time_s"]
        self._steps = reports["steps"]
        self._finished = reports["finished"]
        self._out = reports["out"]

    def judge(self) -> tuple[Flags, Flags]:
        """Which learners' episodes are terminated, and which truncated."""
        terminated = np.logical_or(self._finished, self._out)
        if self._task.end_off_track:
            # A car that was placed off the track still gets its first step.
            terminated |= np.logical_and(self._off_track, self._steps)
        truncated = self._time_s >= self._last_time_s
        if self._task.max_episode_steps is not None:
            truncated |= self._steps >= self._task.max_episode_steps
        self.codes.fill(0)
        if np.count_nonzero(truncated):
            self.codes[truncated] = Ending.STEP_LIMIT
            self.codes[self._time_s >= self._last_time_s] = Ending.TIME_LIMIT
        if np.count_nonzero(terminated):
            self.codes[terminated] = Ending.OFF_TRACK
            self.codes[self._out == OUT_RACE_OVER] = Ending.RACE_CLOSED
            self.codes[self._out == OUT_BY_MARSHAL] = Ending.WRECKED
            self.codes[self._out == OUT_OF_FUEL] = Ending.OUT_OF_FUEL
            self.codes[self._finished != 0] = Ending.FINISHED
        return terminated, truncated

    def cut_short(self, rows: Flags) -> None:
        """For the rows of worlds that have ended. Those with an ending of their own keep it."""
        self.codes[rows & (self.codes == 0)] = Ending.OTHER_LEARNER
