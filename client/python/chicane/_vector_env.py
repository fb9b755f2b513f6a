"""The Gymnasium environment of many worlds. docs/bots.md lists its options."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Final, Unpack

import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from chicane._arguments import Name, whole
from chicane._controls import Floats
from chicane._endings import Flags
from chicane._episodes import Episodes, Picture
from chicane._library import c
from chicane._readings import INFO_KEYS, Info
from chicane._snapshot import Snapshot
from chicane._task import Task, TaskOptions

MOST_WORLDS: Final = 100_000
MOST_THREADS: Final = 1024


class RaceVectorEnv(VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """Many worlds, stepped in one native call on `threads` threads, or one for each core.

    `num_envs` worlds have `learners` rows each, world by world, and the attribute `num_envs` counts
    the rows. A world's rows end together: with its first learner, which truncates the others, or
    with its last if `wait_for_all` is set.
    """

    metadata = Task().metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        *,
        learners: int = 1,
        wait_for_all: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int | None = None,
        **options: Unpack[TaskOptions],
    ) -> None:
        # Gymnasium closes an open environment when it is collected, even one whose options failed.
        self.closed = True
        task = Task.of(options)
        self.autoreset_mode = _autoreset_mode_of(autoreset_mode)
        self.metadata = task.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = task.render_mode
        self.num_worlds = whole("num_envs", num_envs, 1, MOST_WORLDS)
        threads = 0 if threads is None else whole("threads", threads, 1, MOST_THREADS)
        self._episodes = Episodes(task, self.num_worlds, learners, threads)
        self.closed = False
        self.learners = self._episodes.learners
        self.num_envs = self.num_worlds * self.learners
        self.single_observation_space, self.single_action_space = self._episodes.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._wait_for_all = wait_for_all
        self._generators = [np_random()[0] for _ in range(self.num_worlds)]
        self._ended: Flags = np.zeros(self.num_worlds, np.bool_)
        # The last moments of the episodes that the latest step both ended and reset.
        self._finals: dict[int, Snapshot] = {}
        every = np.broadcast_to(True, self.num_envs)
        self._info_masks = {f"_{key}": every for key in INFO_KEYS}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Takes a seed for each world, or gives world i `seed + i`.

        `options` are `RaceEnv`'s, each a number or a list. `reset_mask` picks the worlds to reset.
        """
        options = dict(options or {})
        mask = options.pop("reset_mask", None)
        chosen = np.ones_like(self._ended) if mask is None else self._worlds_in(mask)
        asked = self._episodes.starts.read(options)
        seeds = self._seeds_of(seed)
        # A list's last number may be the one that is refused.
        before = self._episodes.snapshot() if asked else None
        try:
            for index in np.flatnonzero(chosen).tolist():
                if (each := seeds[index]) is not None:
                    self._generators[index] = np_random(operator.index(each))[0]
                self._episodes.reset(index, self._generators[index], asked)
        except ValueError:
            if before is not None:
                self._episodes.restore(before)
            raise
        self._ended &= ~chosen
        self._finals = {index: last for index, last in self._finals.items() if not chosen[index]}
        observations, info = self._seen()
        return observations, info if mask is None else _masked(info, chosen.repeat(self.learners))

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        rewards = self._episodes.step(actions)
        self._finals.clear()
        is_next_step = self.autoreset_mode is AutoresetMode.NEXT_STEP
        begun = self._ended.nonzero()[0].tolist() if is_next_step else []
        for index in begun:
            self._episodes.reset(index, self._generators[index], {})
            rewards[index * self.learners : (index + 1) * self.learners] = 0
        terminated, truncated = self._settle_endings()
        is_same_step = self.autoreset_mode is AutoresetMode.SAME_STEP
        finals = self._reset_ended() if is_same_step and self._ended.any() else {}
        observations, info = self._seen()
        info.update(finals)
        return observations, rewards, terminated, truncated, info

    def render(self) -> tuple[Picture, ...] | None:  # type: ignore[override]
        """With `render_mode="rgb_array"`, a picture for each row."""
        pictures = (self._episodes.render(row) for row in range(self.num_envs))
        return tuple(picture for picture in pictures if picture is not None) or None

    def snapshot(self) -> list[Snapshot]:
        """As `RaceEnv.snapshot`, for each world."""
        return self._episodes.snapshot()

    def restore(self, snapshots: Sequence[Snapshot]) -> tuple[Floats, Info]:
        """Takes a snapshot for each world, of any world with the same track, cars and options."""
        self._episodes.restore(snapshots)
        self._finals.clear()
        self._settle_endings()
        return self._seen()

    def save_ghost(
        self, index: int, path: Name, *, name: str = "Bot", key_file: Name | None = None
    ) -> None:
        """As `RaceEnv.save_ghost`, for the episode that a world's last step belonged to."""
        self._save(c.chicane_world_save_ghost, index, path, name, key_file)

    def save_replay(
        self, index: int, path: Name, *, name: str = "Bot", key_file: Name | None = None
    ) -> None:
        """As `RaceEnv.save_replay`, for the episode that a world's last step belonged to."""
        self._save(c.chicane_world_save_replay, index, path, name, key_file)

    def close_extras(self, **_options: object) -> None:
        self._episodes.close()
        self._finals.clear()

    def _seeds_of(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_worlds
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            return range(seed, seed + self.num_worlds)
        if len(seed) != self.num_worlds:
            raise ValueError(f"there are {len(seed)} seeds; expected {self.num_worlds}")
        return seed

    def _worlds_in(self, reset_mask: ArrayLike) -> Flags:
        mask = np.asarray(reset_mask)
        if mask.dtype != np.bool_ or mask.shape not in ((self.num_envs,), (self.num_worlds,)):
            for_rows = f", or ({self.num_envs},) for the rows" if self.learners > 1 else ""
            raise ValueError(
                f"`reset_mask` has {mask.dtype} in the shape {mask.shape};"
                f" expected bool in the shape ({self.num_worlds},) for the worlds{for_rows}"
            )
        by_world = mask.reshape(self.num_worlds, -1)
        if (by_world != by_world[:, :1]).any():
            raise ValueError("`reset_mask` has part of a world; expected all its rows, or none")
        return by_world[:, 0]

    def _settle_endings(self) -> tuple[Flags, Flags]:
        """Notes which worlds have ended, and returns the flags of their rows."""
        terminated, truncated = self._episodes.endings.judge()
        ended = terminated | truncated
        if self.learners == 1:
            self._ended = ended
            return terminated, truncated
        by_world = ended.reshape(self.num_worlds, self.learners)
        if self._wait_for_all:
            self._episodes.remove(terminated)
            self._ended = np.all(by_world, axis=1)
        else:
            self._ended = np.any(by_world, axis=1)
        ended = self._ended.repeat(self.learners)
        self._episodes.endings.cut_short(ended)
        return ended & terminated, ended & ~terminated

    def _reset_ended(self) -> Info:
        """Returns what Gymnasium keeps in `info` of the episodes that have ended."""
        rows = self._ended.repeat(self.learners)
        observations, info = self._episodes.readings.of_all({})
        final_obs = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(rows).tolist():
            final_obs[row] = observations[row].copy()
        for index in np.flatnonzero(self._ended).tolist():
            self._finals[index] = self._episodes.snapshot_of(index)
            self._episodes.reset(index, self._generators[index], {})
        self._ended[:] = False
        finals = {"final_obs": final_obs, "final_info": _masked(info, rows)}
        return finals | {f"_{key}": rows.copy() for key in finals}

    def _save(
        self, write: Callable[..., int], index: int, path: Name, name: str, key_file: Name | None
    ) -> None:
        index = whole("index", index, 0, self.num_worlds - 1)
        self._episodes.save(write, index, path, name, key_file, self._finals.get(index))

    def _seen(self) -> tuple[Floats, Info]:
        return self._episodes.readings.of_all(self._info_masks)


def _autoreset_mode_of(mode: AutoresetMode | str) -> AutoresetMode:
    """Takes a mode, its name such as "SAME_STEP", or its value such as "SameStep"."""
    if isinstance(mode, str) and mode in AutoresetMode.__members__:
        return AutoresetMode[mode]
    try:
        return AutoresetMode(mode)
    except ValueError:
        known = [each.name for each in AutoresetMode]
        raise ValueError(f"`autoreset_mode` is {mode!r}; expected one of {known}") from None


def _masked(info: Info, rows: Flags) -> Info:
    """In Gymnasium's form: the other rows are 0 or None, and `_key` says which rows have `key`."""
    values = {key: np.where(rows, info[key], False) for key in INFO_KEYS}
    values["ending"][~rows] = None
    return values | {f"_{key}": rows.copy() for key in INFO_KEYS}
