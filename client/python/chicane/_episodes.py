"""The worlds behind every environment: how they start, step and are saved."""

import ctypes
from collections.abc import Callable, Sequence, Sized
from typing import NoReturn

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike, NDArray

from chicane._arguments import Name, text, whole
from chicane._controls import Actions
from chicane._endings import Ending, Flags
from chicane._handle import Handle, pointers_to
from chicane._library import c
from chicane._readings import Readings
from chicane._snapshot import Snapshot
from chicane._starts import Asked, Starts
from chicane._task import MOST_SEATS, Task

Picture = NDArray[np.uint8]


class Episodes:
    """Worlds that step together, with a row for each learner.

    `worlds` is None for an environment of one world. A lone car's action need not be `in_rows`.
    """

    def __init__(
        self, task: Task, worlds: int | None, learners: int, threads: int = 1, in_rows: bool = True
    ) -> None:
        self.task = task
        self.learners = whole("learners", learners, 1, MOST_SEATS)
        self._scenes = task.load_scenes(worlds, self.learners)
        count = len(self._scenes)
        self._actions = Actions(task, (count * self.learners,) if in_rows else ())
        lengths_m = [c.chicane_scene_track_length_m(scene) for scene in self._scenes]
        self.starts = Starts(task, lengths_m, self.learners)
        self._worlds = [_make_world(scene) for scene in self._scenes]
        self._batch = Handle.make(
            c.chicane_batch_make, c.chicane_batch_free, pointers_to(self._worlds), count, threads
        )

        self.readings = Readings(task, count, self.learners)
        self.endings = self.readings.endings
        # Views are kept, since making them would cost more than a step of a few worlds.
        self._distance_m = self.readings.progress["distance_m"]
        self._out = self.readings.reports["out"]
        self._read(*range(count))
        # A bad option must not wait for the reset that happens to draw it.
        for asked in self.starts.extremes():
            for index in range(count):
                self.reset(index, np.random.default_rng(0), asked)

    def spaces(self) -> tuple[Box, Box]:
        """Of one learner's observations, and of its actions."""
        scenes = set(self._scenes)
        lows, highs = np.empty((2, len(scenes), self.task.observation_size), np.float32)
        for scene, low, high in zip(scenes, lows, highs, strict=True):
            c.chicane_scene_bounds(scene, low.ctypes, high.ctypes)
        return (
            Box(lows.min(axis=0), highs.max(axis=0), dtype=np.float32),
            Box(-1, 1, (self.task.action_size,), np.float32),
        )

    def reset(self, index: int, random: np.random.Generator, asked: Asked) -> None:
        self._check_open()
        start = self.starts.draw(index, random, asked)
        c.chicane_world_start(self._worlds[index], ctypes.byref(start))
        self.endings.codes[index * self.learners : (index + 1) * self.learners] = Ending.NONE
        self._read(index)

    def step(self, actions: ArrayLike) -> NDArray[np.float64]:
        """Returns the rewards."""
        self._check_open()
        self._actions.write(actions)
        before_m = self._distance_m.copy()
        readings = self.readings
        c.chicane_batch_step(
            self._batch,
            self._actions,
            self.task.action_repeat,
            readings.observations_at,
            readings.progress_at,
        )
        c.chicane_batch_report(self._batch, readings.reports_at)
        rewards: NDArray[np.float64] = self._distance_m - before_m
        return rewards

    def remove(self, rows: Flags) -> None:
        """Takes those learners' cars off the track."""
        for row in np.flatnonzero(rows & (self._out == 0)).tolist():
            index, learner = divmod(row, self.learners)
            c.chicane_world_remove(self._worlds[index], learner)
            self._read(index)

    def render(self, row: int) -> Picture | None:
        self._check_open()
        if self.task.render_mode is None:
            return None
        index, learner = divmod(row, self.learners)
        view = self.task.view(learner)
        picture = np.empty((view.height, view.width, 3), np.uint8)
        c.chicane_world_render(self._worlds[index], ctypes.byref(view), picture.ctypes)
        return picture

    def snapshot(self) -> list[Snapshot]:
        self._check_open()
        pointers = (ctypes.c_void_p * len(self._worlds))()
        c.chicane_batch_snapshot(self._batch, pointers)
        return [Snapshot(Handle(pointer, c.chicane_snapshot_free)) for pointer in pointers]

    def snapshot_of(self, index: int) -> Snapshot:
        world = self._worlds[index]
        return Snapshot(Handle.make(c.chicane_world_snapshot, c.chicane_snapshot_free, world))

    def restore(self, snapshots: Sequence[Snapshot]) -> None:
        self._check_open()
        count = len(self._worlds)
        if not isinstance(snapshots, Sized):
            raise TypeError(
                f"`snapshots` is of type {type(snapshots).__name__}; expected a list with one"
                f" for each world, such as [snapshot] * {count}"
            )
        if len(snapshots) != count:
            raise ValueError(f"there are {len(snapshots)} snapshots; expected {count}")
        for each in snapshots:
            if not isinstance(each, Snapshot):
                raise TypeError(f"a snapshot is of type {type(each).__name__}; expected Snapshot")
        loaded = [each._load(scene) for each, scene in zip(snapshots, self._scenes, strict=True)]
        c.chicane_batch_restore(self._batch, pointers_to(loaded))
        self._read(*range(count))
        self.endings.judge()

    def save(
        self,
        write: Callable[..., int],
        index: int,
        path: Name,
        name: str,
        key_file: Name | None,
        earlier: Snapshot | None = None,
    ) -> None:
        """Lets `write` save a ghost or a replay, of a world as it is or as it was `earlier`."""
        self._check_open()
        world = self._worlds[index]
        if earlier is not None:
            world = _make_world(self._scenes[index])
            c.chicane_world_restore(world, earlier._load(self._scenes[index]))
        write(world, text("path", path), text("name", name), text("key_file", key_file))

    def close(self) -> None:
        self._batch.close()
        self._worlds.clear()
        self._scenes.clear()

    def __reduce__(self) -> NoReturn:
        raise TypeError("an environment cannot be pickled or deep-copied; make another")

    def _check_open(self) -> None:
        if not self._worlds:
            raise ValueError("the environment is closed")

    def _read(self, *indices: int) -> None:
        for index in indices:
            self.readings.read_world(index, self._worlds[index])


def _make_world(scene: Handle) -> Handle:
    return Handle.make(c.chicane_world_make, c.chicane_world_free, scene)
