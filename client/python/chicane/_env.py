"""The Gymnasium environment of one car. docs/bots.md lists its options."""

from typing import Unpack

import gymnasium
from numpy.typing import ArrayLike

from chicane._arguments import Name
from chicane._controls import Floats
from chicane._episodes import Episodes, Picture
from chicane._library import c
from chicane._readings import Info
from chicane._snapshot import Snapshot
from chicane._task import Task, TaskOptions


class RaceEnv(gymnasium.Env[Floats, ArrayLike]):
    """One car. An action is (steer, pedal), and the reward is the metres gained along the road.

    `version=2` is Chicane-v2, which adds the readings of endurance racing and a `pit_request`.
    """

    # `gymnasium.make` reads the class's.
    metadata = Task().metadata

    def __init__(self, **options: Unpack[TaskOptions]) -> None:
        if "learners" in options:
            raise TypeError("`learners` is an option of RaceParallelEnv and RaceVectorEnv only")
        task = Task.of(options)
        self.metadata = task.metadata
        self.render_mode = task.render_mode
        self._episodes = Episodes(task, worlds=None, learners=1, in_rows=False)
        self.observation_space, self.action_space = self._episodes.spaces()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """`options` are for this episode: `grip`, `ballast_kg`, and the car's place.

        That is any of `station_m`, `offset_m`, `heading_rad` and `speed_mps`.
        """
        asked = self._episodes.starts.read(options or {})
        super().reset(seed=seed)
        self._episodes.reset(0, self.np_random, asked)
        return self._episodes.readings.of_row(0)

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        rewards = self._episodes.step(action)
        terminated, truncated = self._episodes.endings.judge()
        observation, info = self._episodes.readings.of_row(0)
        return observation, rewards.item(), terminated.item(), truncated.item(), info

    def render(self) -> Picture | None:  # type: ignore[override]
        """With `render_mode="rgb_array"`, a picture from above."""
        return self._episodes.render(0)

    def snapshot(self) -> Snapshot:
        """The episode as it stands, for `restore`. The generator of seeds is no part of it."""
        return self._episodes.snapshot()[0]

    def restore(self, snapshot: Snapshot) -> tuple[Floats, Info]:
        """Returns to a snapshot of any environment with these options, as often as you like."""
        self._episodes.restore([snapshot])
        return self._episodes.readings.of_row(0)

    def save_ghost(self, path: Name, *, name: str = "Bot", key_file: Name | None = None) -> None:
        """Saves the episode's best valid lap. It needs the standard start, and no opponents."""
        self._episodes.save(c.chicane_world_save_ghost, 0, path, name, key_file)

    def save_replay(self, path: Name, *, name: str = "Bot", key_file: Name | None = None) -> None:
        """Saves the episode so far, whatever happened in it."""
        self._episodes.save(c.chicane_world_save_replay, 0, path, name, key_file)

    def close(self) -> None:
        self._episodes.close()
