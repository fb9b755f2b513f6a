"""Several learners in one world, through PettingZoo's parallel API."""

from collections.abc import Mapping
from typing import Any, Self, Unpack

import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils.seeding import np_random
from numpy.typing import ArrayLike, NDArray

from chicane._arguments import Name
from chicane._controls import Floats
from chicane._endings import Flags
from chicane._episodes import Episodes, Picture
from chicane._library import c
from chicane._readings import Info
from chicane._snapshot import Snapshot
from chicane._task import Task, TaskOptions

# PettingZoo's wrappers ask for its base class. Nothing else here needs the package.
try:
    from pettingzoo import ParallelEnv
except ImportError:
    ParallelEnv = object

Observations = dict[str, Floats]
Infos = dict[str, Info]


class RaceParallelEnv(ParallelEnv):  # type: ignore[misc]
    """The agents `learner_0`, `learner_1` and so on each see, do and earn what a `RaceEnv` does.

    An agent whose episode has ended leaves `agents`, and its car leaves the track.
    """

    metadata = Task().metadata | {"name": "Chicane-v1"}

    def __init__(self, learners: int = 2, **options: Unpack[TaskOptions]) -> None:
        task = Task.of(options)
        self.metadata = task.metadata | {"name": f"Chicane-v{task.version}"}
        self.render_mode = task.render_mode
        self._episodes = Episodes(task, worlds=None, learners=learners)
        self._rows = {f"learner_{row}": row for row in range(self._episodes.learners)}
        self.possible_agents = list(self._rows)
        self.agents = list(self._rows)
        # Each agent has spaces of its own, so that seeding one leaves the others alone.
        spaces = {agent: self._episodes.spaces() for agent in self._rows}
        self.observation_spaces = {agent: both[0] for agent, both in spaces.items()}
        self.action_spaces = {agent: both[1] for agent, both in spaces.items()}
        self._followed = 0
        self.np_random = np_random()[0]

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> Self:
        return self

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Box:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Infos]:
        """`options` are `RaceEnv`'s. Each but `grip` may be a list, with one for each agent."""
        # PettingZoo's own checker passes an option of this name, and expects no error.
        known = {key: value for key, value in (options or {}).items() if key != "options"}
        asked = self._episodes.starts.read(known)
        if seed is not None:
            self.np_random = np_random(seed)[0]
        self._episodes.reset(0, self.np_random, asked)
        self.agents = list(self._rows)
        self._followed = 0
        return self._seen(self.agents)

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Needs an action for each of `agents`, and ignores those of agents that have ended."""
        live = self.agents
        rows = self._rows_of(actions)
        if not live:
            return {}, {}, {}, {}, {}
        rewards = self._episodes.step(rows)
        terminated, truncated = self._settle_endings()
        observations, infos = self._seen(live)

        def by_agent(values: NDArray[Any]) -> dict[str, Any]:
            return {agent: values.item(self._rows[agent]) for agent in live}

        return observations, by_agent(rewards), by_agent(terminated), by_agent(truncated), infos

    def render(self) -> Picture | None:
        """With `render_mode="rgb_array"`, a picture from above of the first of `agents`."""
        return self._episodes.render(self._followed)

    def snapshot(self) -> Snapshot:
        """As `RaceEnv.snapshot`. It also holds which agents are left."""
        return self._episodes.snapshot()[0]

    def restore(self, snapshot: Snapshot) -> tuple[Observations, Infos]:
        self._episodes.restore([snapshot])
        self._settle_endings()
        return self._seen(self.agents)

    def save_replay(self, path: Name, *, name: str = "Bot", key_file: Name | None = None) -> None:
        """Saves the episode so far. Several learners get their numbers after the name."""
        self._episodes.save(c.chicane_world_save_replay, 0, path, name, key_file)

    def close(self) -> None:
        self._episodes.close()

    def _rows_of(self, actions: Mapping[str, ArrayLike]) -> NDArray[Any]:
        if not isinstance(actions, Mapping):
            raise TypeError(f"`actions` is of type {type(actions).__name__}; expected a dict")
        if unknown := [agent for agent in actions if agent not in self._rows]:
            raise ValueError(f"`actions` has {unknown}; expected only {self.possible_agents}")
        idle = np.zeros(self.action_space(self.possible_agents[0]).shape, np.float32)
        rows: list[ArrayLike] = [idle] * len(self._rows)
        for agent in self.agents:
            if agent not in actions:
                raise ValueError(f"`actions` has none for {agent}; expected one for each agent")
            if (shape := np.shape(actions[agent])) != idle.shape:
                raise ValueError(f"{agent}'s action has the shape {shape}; expected {idle.shape}")
            rows[self._rows[agent]] = actions[agent]
        return np.array(rows)

    def _settle_endings(self) -> tuple[Flags, Flags]:
        terminated, truncated = self._episodes.endings.judge()
        self._episodes.remove(terminated)
        ended = terminated | truncated
        self.agents = [agent for agent, row in self._rows.items() if not ended[row]]
        if self.agents:
            self._followed = self._rows[self.agents[0]]
        return terminated, truncated

    def _seen(self, agents: list[str]) -> tuple[Observations, Infos]:
        observations, infos = {}, {}
        for agent in agents:
            observations[agent], infos[agent] = self._episodes.readings.of_row(self._rows[agent])
        return observations, infos
