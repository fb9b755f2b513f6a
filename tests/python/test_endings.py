"""What `info` says of an episode's end, which is the same in every environment."""

import pickle
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pytest

import chicane
from support import follow

BRAKE = [0, -1]
NEAR_THE_LINE = {"station_m": -25, "speed_mps": 10}


def single(options: dict, place: dict, policy: chicane.Policy) -> Iterator[tuple]:
    env = chicane.RaceEnv(**options)
    seen, info = env.reset(options=place)
    yield False, False, info
    while True:
        seen, _, terminated, truncated, info = env.step(policy(seen))
        yield terminated, truncated, info


def parallel(options: dict, place: dict, policy: chicane.Policy) -> Iterator[tuple]:
    env = chicane.RaceParallelEnv(learners=1, **options)
    seen, infos = env.reset(options=place)
    yield False, False, infos["learner_0"]
    while True:
        seen, _, *results = env.step({"learner_0": policy(seen["learner_0"])})
        yield tuple(each["learner_0"] for each in results)


def vector(options: dict, place: dict, policy: chicane.Policy) -> Iterator[tuple]:
    envs = chicane.RaceVectorEnv(1, autoreset_mode="SAME_STEP", threads=1, **options)
    seen, info = envs.reset(options=place)
    terminated = truncated = [False]
    while True:
        last = info.get("final_info", info)
        yield terminated[0], truncated[0], {key: rows[0] for key, rows in last.items()}
        seen, _, terminated, truncated, info = envs.step([policy(seen[0])])


@pytest.mark.parametrize("steps_of", [single, parallel, vector])
@pytest.mark.parametrize(
    ("ending", "options", "place", "action"),
    [
        ("finished", {}, NEAR_THE_LINE, None),
        ("finished", {"race_rules": True}, NEAR_THE_LINE, None),
        ("off_track", {}, {"offset_m": -11}, BRAKE),
        ("off_track", {"race_rules": True, "max_episode_steps": 1}, {"offset_m": -11}, BRAKE),
        ("race_closed", {"race_rules": True}, {}, BRAKE),
        ("time_limit", {"time_limit_s": 1}, {}, BRAKE),
        ("step_limit", {"max_episode_steps": 3}, {}, BRAKE),
    ],
)
def test_every_environment_gives_the_same_ending(
    ring: Path, steps_of: Callable, ending: str, options: dict, place: dict, action: list | None
) -> None:
    policy = follow if action is None else lambda _: action
    steps = steps_of({"track": ring, "action_repeat": 24} | options, place, policy)
    while not any((step := next(steps))[:2]):
        assert (step[2]["ending"], step[2]["removed"]) == (None, False)
    terminated, _, info = step
    assert (info["ending"], terminated) == (ending, not ending.endswith("_limit"))
    assert info["finished"] == (ending == "finished")
    assert info["removed"] == (ending in ("off_track", "race_closed"))


def test_a_wreck_is_named_and_a_snapshot_keeps_the_ending() -> None:
    options = {"track": "oval", "race_rules": True, "end_off_track": False, "action_repeat": 240}
    env = chicane.RaceEnv(**options)
    env.reset(options={"station_m": 50, "heading_rad": -1.3, "speed_mps": 50})
    while not (last := env.step(BRAKE))[2]:
        pass
    assert (last[4]["ending"], last[4]["removed"]) == ("wrecked", True)
    moment = pickle.loads(pickle.dumps(env.snapshot()))
    assert env.reset()[1]["ending"] is None
    assert env.restore(moment)[1] == last[4]


@pytest.mark.parametrize("wait_for_all", [False, True])
def test_a_finisher_is_not_removed_and_the_others_know_why_they_stopped(
    ring: Path, wait_for_all: bool
) -> None:
    envs = chicane.RaceVectorEnv(
        1, learners=2, wait_for_all=wait_for_all, track=ring, action_repeat=24
    )
    seen, _ = envs.reset(options=NEAR_THE_LINE)
    terminated = np.zeros(2, bool)
    while not terminated.any():
        seen, _, terminated, _, info = envs.step([follow(each) for each in seen])
    assert info["ending"].tolist() == ["finished" if wait_for_all else "other_learner", "finished"]
    assert not info["removed"].any()
    assert envs.step([BRAKE] * 2)[4]["ending"].tolist() == [None, None]
