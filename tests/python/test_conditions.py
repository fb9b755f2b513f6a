"""Grip and ballast, for an episode and for a world."""

import numpy as np
import pytest

import chicane
from chicane import Sensor


def speeds_mps(envs: chicane.RaceVectorEnv, pedal: float, **options: object) -> np.ndarray:
    """After a step on the oval's straight, from 20 m/s."""
    envs.reset(seed=[1] * envs.num_worlds, options={"speed_mps": 20, **options})
    return envs.step([[0, pedal]] * envs.num_envs)[0][:, Sensor.SPEED_MPS]


def test_half_the_grip_brakes_half_as_hard() -> None:
    envs = chicane.RaceVectorEnv(2, track="oval", action_repeat=240)
    lost_mps = 20 - speeds_mps(envs, -1, grip=[0.6, 0.3])
    assert lost_mps[1] / lost_mps[0] == pytest.approx(0.5, abs=0.05)


def test_ballast_slows_only_the_learner_that_carries_it() -> None:
    envs = chicane.RaceVectorEnv(1, learners=2, track="oval", action_repeat=240)
    abreast = {"offset_m": [-4, 4]}
    light = speeds_mps(envs, 1, **abreast)
    mixed = speeds_mps(envs, 1, ballast_kg=[0, 600], **abreast)
    assert mixed[0] == light[0]
    assert 0.55 < (mixed[1] - 20) / (light[1] - 20) < 0.85


def test_neutral_conditions_change_no_bit() -> None:
    envs = chicane.RaceVectorEnv(2, track="oval", action_repeat=240)
    usual = speeds_mps(envs, 1)
    changed = speeds_mps(envs, 1, grip=[1, 0.5], ballast_kg=[0, 50])
    assert (changed == usual).tolist() == [True, False]


def test_a_resets_options_last_one_episode_and_a_worlds_last_for_good() -> None:
    envs = chicane.RaceVectorEnv(2, grip=[0.5, 0.75], max_episode_steps=1)
    info = envs.reset(options={"grip": 0.25, "ballast_kg": [10, 20]})[1]
    assert (info["grip"].tolist(), info["ballast_kg"].tolist()) == ([0.25] * 2, [10, 20])
    info = [envs.step(np.zeros((2, 2))) for _ in range(2)][-1][4]
    assert (info["grip"].tolist(), info["ballast_kg"].tolist()) == ([0.5, 0.75], [0, 0])


def test_ranges_are_drawn_anew_for_each_episode() -> None:
    ranges = {"grip_range": (0.5, 1), "ballast_range_kg": (0, 100)}
    envs = chicane.RaceVectorEnv(200, learners=2, **ranges)
    first, second = envs.reset(seed=1)[1], envs.reset()[1]
    for key, (low, high) in zip(("grip", "ballast_kg"), ranges.values(), strict=True):
        assert (first[key] != second[key]).all()
        assert (first[key].min(), first[key].max()) == pytest.approx((low, high), abs=high / 20)
    assert (first["grip"][::2] == first["grip"][1::2]).all()
    assert (first["ballast_kg"][::2] != first["ballast_kg"][1::2]).all()


def test_a_refused_reset_leaves_every_world_as_it_was() -> None:
    envs = chicane.RaceVectorEnv(3)
    envs.step(np.ones((3, 2)))
    with pytest.raises(ValueError, match="grip"):
        envs.reset(options={"grip": [1, 1, 9]})
    with pytest.raises(ValueError, match=r"has \['gripp'\]"):
        envs.reset(options={"gripp": 1})
    assert envs.step(np.ones((3, 2)))[4]["steps"].tolist() == [2, 2, 2]
