"""The vector environment as Stable-Baselines3 takes it. Only this module needs that package."""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from chicane._controls import Floats
from chicane._endings import Flags
from chicane._episodes import Picture
from chicane._readings import INFO_KEYS, Info
from chicane._task import TaskOptions
from chicane._vector_env import RaceVectorEnv

try:
    from stable_baselines3.common.vec_env import VecEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"{error}; chicane.sb3 needs `pip install stable-baselines3`", name=error.name
    ) from None

__all__ = ["RaceVecEnv"]

Rows = int | Iterable[int] | None


class RaceVecEnv(VecEnv):  # type: ignore[misc]
    """Takes the options of `RaceVectorEnv`, which it keeps as `envs`, and has the same rows."""

    def __init__(
        self,
        worlds: int,
        *,
        learners: int = 1,
        wait_for_all: bool = False,
        threads: int | None = None,
        **options: Unpack[TaskOptions],
    ) -> None:
        self.envs = envs = RaceVectorEnv(
            worlds,
            learners=learners,
            wait_for_all=wait_for_all,
            autoreset_mode=AutoresetMode.SAME_STEP,
            threads=threads,
            **options,
        )
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata = envs.metadata
        self.save_ghost, self.save_replay = envs.save_ghost, envs.save_replay
        self._actions: ArrayLike = ()

    def reset(self) -> Floats:
        """World i takes `seed + i`, and the options that were set for its first row."""
        seed, options = self._seeds[0], self._options[:: self.envs.learners]
        self._reset_seeds()
        self._reset_options()
        if all(each is options[0] for each in options) or not any(options):
            observations, info = self.envs.reset(seed=seed, options=options[0])
            self.reset_infos = _split(info)
            return observations
        worlds = np.arange(self.num_envs) // self.envs.learners
        for world, own in enumerate(options):
            rows = worlds == world
            observations, info = self.envs.reset(seed=seed, options=own | {"reset_mask": rows})
            for row in np.flatnonzero(rows).tolist():
                self.reset_infos[row] = _of_row(info, row)
        return observations

    def step_async(self, actions: ArrayLike) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Floats, NDArray[np.float32], Flags, list[Info]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        done = terminated | truncated
        infos = _split(info)
        for row in np.flatnonzero(done).tolist():
            self.reset_infos[row] = infos[row]
            infos[row] = _of_row(info["final_info"], row)
            infos[row]["terminal_observation"] = info["final_obs"][row]
        for each, cut_short in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            each["TimeLimit.truncated"] = cut_short
        return observations, rewards.astype(np.float32), done, infos

    def get_images(self) -> Sequence[Picture | None]:
        return self.envs.render() or [None] * self.num_envs

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: Rows = None) -> list[Any]:
        """All rows share the attributes of `envs`."""
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: object, indices: Rows = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ValueError(f"`{attr_name}` is shared by all rows; expected no `indices`")
        setattr(self.envs, attr_name, value)

    def env_method(
        self, method_name: str, *arguments: object, indices: Rows = None, **keywords: object
    ) -> list[Any]:
        """A row has `render`, and the `save_ghost` and `save_replay` of its world."""
        rows = self._get_indices(indices)
        if method_name == "render":
            pictures = self.get_images()
            return [pictures[row] for row in rows]
        if method_name not in ("save_ghost", "save_replay"):
            raise AttributeError(
                f"a row has no method `{method_name}`; expected render, save_ghost or save_replay"
            )
        save = getattr(self.envs, method_name)
        return [save(row // self.envs.learners, *arguments, **keywords) for row in rows]

    def env_is_wrapped(self, wrapper_class: type, indices: Rows = None) -> list[bool]:
        """No row is an environment that could be wrapped. Use `VecMonitor` for `Monitor`."""
        return [False for _ in self._get_indices(indices)]


def _split(info: Info) -> list[Info]:
    columns = (info[key].tolist() for key in INFO_KEYS)
    return [dict(zip(INFO_KEYS, row, strict=True)) for row in zip(*columns, strict=True)]


def _of_row(info: Info, row: int) -> Info:
    return {key: info[key].item(row) for key in INFO_KEYS}
