"""Several learners in one world, with and without a race's rules."""

import math
from pathlib import Path

import numpy as np
import pytest

import chicane
from chicane import Sensor
from support import finish, follow

AGENTS = ["learner_0", "learner_1", "learner_2"]
STRAIGHT_ON, BRAKE = [0, 1], [0, -1]


def test_the_parallel_environment_keeps_pettingzoos_contract(ring: Path) -> None:
    env = chicane.RaceParallelEnv(learners=3, opponents=1, track=ring, max_episode_steps=150)
    seen, infos = env.reset(seed=1, options={"options": 1})
    assert env.agents == env.possible_agents == list(seen) == list(infos) == AGENTS
    assert sorted(info["position"] for info in infos.values()) == [2, 3, 4]
    assert env.action_space("learner_1") is env.action_space("learner_1")
    assert (env.unwrapped, env.max_num_agents) == (env, 3)
    endings = {}
    while live := list(env.agents):
        actions = dict.fromkeys(AGENTS, BRAKE) | {"learner_1": [-1, 1]}
        results = env.step(actions)
        assert all(list(result) == live for result in results)
        seen, _, terminated, truncated, infos = results
        assert all(seen[agent] in env.observation_space(agent) for agent in live)
        assert env.agents == [each for each in live if not (terminated[each] or truncated[each])]
        endings |= {agent: (terminated[agent], truncated[agent]) for agent in live}
    assert list(endings.values()) == [(False, True), (True, False), (False, True)]
    assert env.step({}) == ({}, {}, {}, {}, {})


def test_a_missing_or_misshapen_action_is_named_and_steps_nothing() -> None:
    env = chicane.RaceParallelEnv(learners=2)
    for actions, cause in [
        ({"learner_0": BRAKE}, "none for learner_1"),
        ({"learner_0": BRAKE, "learner_1": BRAKE, "ada": BRAKE}, "has ..ada"),
        ({"learner_0": BRAKE, "learner_1": 1}, "learner_1's action has the shape"),
        ({"learner_0": BRAKE, "learner_1": [0, math.nan]}, "learner 1: .* NaN"),
    ]:
        with pytest.raises(ValueError, match=cause):
            env.step(actions)
    assert env.step(dict.fromkeys(env.agents, BRAKE))[4]["learner_0"]["steps"] == 1
    with pytest.raises(ValueError, match="`opponents` is 57; expected 0 to 56"):
        chicane.RaceParallelEnv(learners=8, opponents=57)


def test_a_vector_environments_rows_are_parallel_ones_world_by_world(ring: Path) -> None:
    options = {"learners": 3, "opponents": 1, "track": ring, "random_start": True}
    envs = chicane.RaceVectorEnv(9, threads=2, action_repeat=120, **options)
    actions = np.random.default_rng(1).uniform(0, 0.3, (9, 3, 2))
    envs.reset(seed=10)
    seen, rewards, *_, info = envs.step(actions.reshape(27, 2))
    assert envs.num_envs == 27
    for world in range(9):
        env = chicane.RaceParallelEnv(action_repeat=120, **options)
        env.reset(seed=10 + world)
        own, paid, *_, infos = env.step(dict(zip(AGENTS, actions[world], strict=True)))
        for row, agent in enumerate(AGENTS, start=3 * world):
            np.testing.assert_equal(own[agent], seen[row])
            assert paid[agent] == rewards[row]
            assert infos[agent] == {key: info[key][row] for key in infos[agent]}


def test_no_learner_always_starts_last() -> None:
    _, info = chicane.RaceVectorEnv(300, learners=3).reset(seed=1)
    lasts = (info["position"].reshape(300, 3) == 3).sum(axis=0)
    assert lasts.tolist() == pytest.approx([100] * 3, abs=30)


def test_a_list_of_cars_makes_a_mixed_field() -> None:
    def idle_rpm(car: str) -> float:
        return chicane.RaceEnv(car=car).reset()[0][Sensor.ENGINE_RPM]

    seen, _ = chicane.RaceParallelEnv(learners=3, car=["gt", "formula"]).reset()
    expected = [idle_rpm(car) for car in ("gt", "formula", "gt")]
    assert [each[Sensor.ENGINE_RPM] for each in seen.values()] == expected
    assert expected[0] != expected[1]


def test_a_collision_is_one_contact_for_both_cars() -> None:
    env = chicane.RaceParallelEnv(learners=3, track="oval", action_repeat=120)
    place = {"station_m": [20, 30, 30], "offset_m": [0, 0, 5], "speed_mps": [20, 0, 0]}
    env.reset(options=place)
    for _ in range(2):
        infos = env.step(dict.fromkeys(AGENTS, (0, 0)))[4].values()
    assert [info["car_contacts"] for info in infos] == [1, 1, 0]
    assert [info["contact_s"] > 0 for info in infos] == [True, True, False]
    assert [info["wall_contacts"] for info in infos] == [0, 0, 0]
    with pytest.raises(ValueError, match="cars 0 and 1 overlap"):
        env.reset(options={"speed_mps": [20, 0, 0]})


def test_walls_and_time_off_the_track_are_counted_on_every_tick(ring: Path) -> None:
    def drive(action_repeat: int) -> list[tuple]:
        env = chicane.RaceEnv(track=ring, end_off_track=False, action_repeat=action_repeat)
        env.reset(options={"speed_mps": 30})
        return [env.step([0, 0]) for _ in range(480 // action_repeat)]

    ticks_off = sum(step[0][Sensor.OFF_TRACK] for step in drive(1))
    info = drive(240)[-1][4]
    assert info["off_track_s"] == int(ticks_off) / 240 > 0
    assert (info["wall_contacts"], info["car_contacts"]) == (1, 0)


def test_a_car_that_has_ended_leaves_the_track(ring: Path) -> None:
    env = chicane.RaceParallelEnv(learners=2, track=ring)
    env.reset(options={"station_m": [20, 30], "offset_m": [0, -11]})
    seen, _, terminated, _, infos = env.step(dict.fromkeys(env.agents, BRAKE))
    assert (terminated["learner_1"], infos["learner_1"]["removed"]) == (True, True)
    assert seen["learner_0"][Sensor.RIVAL_DISTANCE_M][0] < 20
    assert env.step({"learner_0": BRAKE})[0]["learner_0"][Sensor.RIVAL_DISTANCE_M][0] == 200


@pytest.mark.parametrize("race_rules", [False, True])
def test_finishers_keep_the_order_in_which_they_crossed_the_line(
    ring: Path, race_rules: bool
) -> None:
    env = chicane.RaceParallelEnv(learners=3, track=ring, race_rules=race_rules, action_repeat=24)
    seen, _ = env.reset(options={"station_m": -70, "speed_mps": 10})
    order = []
    while env.agents:
        seen, *_, infos = env.step({agent: follow(seen[agent]) for agent in env.agents})
        order += [(agent, info["position"]) for agent, info in infos.items() if info["finished"]]
    assert order == [("learner_2", 1), ("learner_1", 2), ("learner_0", 3)]


@pytest.mark.parametrize("wait_for_all", [False, True])
def test_the_rows_of_a_world_end_together(ring: Path, wait_for_all: bool) -> None:
    envs = chicane.RaceVectorEnv(
        2, learners=2, wait_for_all=wait_for_all, track=ring, max_episode_steps=3
    )
    envs.reset(options={"station_m": [20, 30] * 2, "offset_m": [0, -11, 0, 0], "speed_mps": 5})
    steps = [envs.step([STRAIGHT_ON] * 4) for _ in range(4)]
    last = 2 if wait_for_all else 0
    assert not any((step[2] | step[3]).any() for step in steps[:last])
    assert steps[last][2].tolist() == [False, True, False, False]
    assert steps[last][3].tolist() == [True, False, wait_for_all, wait_for_all]
    assert steps[last + 1][4]["time_s"][:2].tolist() == [0, 0]
    if wait_for_all:
        assert (steps[1][1] > 0).tolist() == [True, False, True, True]
        np.testing.assert_equal(steps[1][0][1], steps[0][0][1])


def test_a_race_has_a_countdown_and_a_chequered_flag(ring: Path, tmp_path: Path) -> None:
    env = chicane.RaceEnv(track=ring, race_rules=True, opponents=1, laps=50, action_repeat=240)
    assert env.reset(seed=1)[1]["time_s"] == -3
    assert [env.step(STRAIGHT_ON)[1] for _ in range(3)] == pytest.approx([0] * 3, abs=0.01)
    assert env.step(STRAIGHT_ON)[1] > 1

    env = chicane.RaceEnv(track=ring, race_rules=True, opponents=1, action_repeat=240)
    env.reset(seed=1)
    while not (last := env.step(BRAKE))[2]:
        assert not last[3]
    assert (last[4]["removed"], last[4]["finished"], last[4]["position"]) == (True, False, 2)
    steps = env.step(STRAIGHT_ON)[4]["steps"]
    env.save_replay(tmp_path / "race.replay")
    assert chicane.verify(tmp_path / "race.replay").ticks == 240 * steps
    assert finish(chicane.RaceEnv(track=ring, race_rules=True))["finished"]


@pytest.mark.parametrize("race_rules", [False, True])
def test_only_a_race_penalises_a_shortcut(ring: Path, race_rules: bool) -> None:
    env = chicane.RaceEnv(track=ring, race_rules=race_rules, end_off_track=False, action_repeat=12)
    seen, _ = env.reset(options={"station_m": 10, "offset_m": 11, "speed_mps": 8})
    for _ in range(80):
        inside_m = 7 * seen[Sensor.TRACK_POSITION] - 11
        steer = 0.3 - inside_m / 5 - seen[Sensor.HEADING_RAD]
        seen, *_, info = env.step([steer, (8 - seen[Sensor.SPEED_MPS]) / 3])
    assert info["off_track_s"] > 3
    assert (info["penalty_s"] > 0) == race_rules


def test_a_race_cannot_start_on_both_sides_of_the_line(ring: Path) -> None:
    envs = chicane.RaceVectorEnv(200, learners=4, track=ring, race_rules=True, random_start=True)
    assert envs.reset(seed=1)[1]["distance_m"].max() < 0
    with pytest.raises(ValueError, match="one side of the start line"):
        envs.reset(options={"station_m": -30})
