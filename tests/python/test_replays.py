"""Any episode as a replay, and as pictures."""

import pickle
import re
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import chicane
from support import EXAMPLES, finish, follow, results_of, run

FOLLOWED, LEARNER, OPPONENT, ASPHALT = (255, 204, 0), (255, 106, 43), (66, 160, 255), (72, 74, 80)


@pytest.mark.parametrize("race_rules", [False, True])
def test_a_replay_tells_what_the_environment_told(
    ring: Path, tmp_path: Path, race_rules: bool
) -> None:
    env = chicane.RaceParallelEnv(
        learners=3, opponents=1, track=ring, race_rules=race_rules, car=["gt", "rally"], laps=2
    )
    place = {"station_m": -100, "speed_mps": 8}
    seen, last = env.reset(seed=1, options={"grip": 0.9, "ballast_kg": [0, 40, 80], **place})
    while env.agents:
        actions = {agent: follow(seen[agent]) for agent in env.agents} | {"learner_0": [-1, 1]}
        seen, *_, infos = env.step(actions)
        last |= infos
    replay = tmp_path / "episode.replay"
    env.save_replay(replay, name="Zoë")
    assert chicane.verify(replay).ticks == 4 * max(info["steps"] for info in last.values())
    standings = {each["name"]: each for each in results_of(replay)["classification"]}
    assert standings.keys() == {"Zoë 0", "Zoë 1", "Zoë 2", "House 1"}
    assert standings["Zoë 0"]["laps"] == 0
    for number in (1, 2):
        assert standings[f"Zoë {number}"]["best_lap_s"] == last[f"learner_{number}"]["best_lap_s"]

    again = tmp_path / "again.replay"
    moment = pickle.dumps(env.snapshot())
    env.reset()
    env.restore(pickle.loads(moment))
    env.save_replay(again, name="Zoë")
    assert again.read_bytes() == replay.read_bytes()


def test_a_failed_episode_has_a_replay_where_it_has_no_ghost(ring: Path, tmp_path: Path) -> None:
    env = chicane.RaceEnv(track=ring, buttons=["reset"], end_off_track=False, action_repeat=240)
    replay = tmp_path / "failed.replay"
    env.save_replay(replay)
    assert chicane.verify(replay).ticks == 0
    for action in [[-1, 1, 0]] * 3 + [[0, -1, 1]] * 3:
        env.step(action)
    with pytest.raises(chicane.Error, match="save a replay instead"):
        env.save_ghost(tmp_path / "lap.ghost")
    env.save_replay(replay)
    assert chicane.verify(replay).ticks == 6 * 240
    with pytest.raises(chicane.Error, match="holds a key"):
        env.save_replay(tmp_path / "config/chicane/driver.key")


@pytest.mark.parametrize("change", [{"grip": 1.2}, {"ballast_kg": 1}, {"race_rules": True}])
def test_a_lap_in_other_conditions_is_no_ghost(ring: Path, tmp_path: Path, change: dict) -> None:
    env = chicane.RaceEnv(track=ring, **change)
    assert finish(env)["best_lap_s"] > 0
    with pytest.raises(chicane.Error, match="only a lone car"):
        env.save_ghost(tmp_path / "lap.ghost")


@pytest.mark.parametrize("mode", list(AutoresetMode))
def test_an_episode_can_be_saved_after_its_last_step(tmp_path: Path, mode: AutoresetMode) -> None:
    envs = chicane.RaceVectorEnv(2, learners=2, autoreset_mode=mode, max_episode_steps=5)
    envs.reset(seed=1)
    for _ in range(5):
        envs.step(np.ones((4, 2)))
    envs.save_replay(1, tmp_path / "ended.replay", name="é" * 32)
    assert chicane.verify(tmp_path / "ended.replay").ticks == 20
    with pytest.raises(ValueError, match="`index` is 2; expected 0 to 1"):
        envs.save_replay(2, tmp_path / "none.replay")


def where(picture: np.ndarray, colour: tuple) -> np.ndarray:
    """The x and y of each such pixel from the picture's middle, rightwards and upwards."""
    rows, columns = (picture == colour).all(axis=-1).nonzero()
    return np.array([columns + 0.5 - picture.shape[1] / 2, picture.shape[0] / 2 - rows - 0.5])


def test_a_picture_shows_the_road_and_the_cars_to_scale(ring: Path) -> None:
    view = {"render_mode": "rgb_array", "render_size": (1600, 1200), "render_span_m": 160}
    env = chicane.RaceParallelEnv(learners=2, opponents=1, track=ring, **view)
    env.reset(options={"station_m": 0})
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((1200, 1600, 3), np.uint8)
    picture[:300, :300] = 0  # The map.
    # The followed car is at the ring's eastern end, and the others are 20 m and 40 m round it.
    for colour, turn in [(FOLLOWED, 0), (LEARNER, 2 / 3), (OPPONENT, 4 / 3)]:
        expected_m = [30 * np.cos(turn) - 30, 30 * np.sin(turn)]
        assert where(picture, colour).mean(axis=1) / 10 == pytest.approx(expected_m, abs=0.5)
    width_m, length_m = np.ptp(where(picture, FOLLOWED), axis=1) / 10
    assert (width_m, length_m) == pytest.approx((2, 4.6), abs=0.3)
    radii_m = np.hypot(*(where(picture, ASPHALT) / 10 + [[30], [0]]))
    assert (radii_m.min(), radii_m.max()) == pytest.approx((23, 37), abs=0.4)


def test_each_row_has_its_own_picture(ring: Path) -> None:
    options = {"track": ring, "render_mode": "rgb_array", "random_start": True}
    envs, env = (
        gymnasium.make_vec("Chicane-v1", 2, **options),
        gymnasium.make("Chicane-v1", **options),
    )
    envs.reset(seed=1)
    env.reset(seed=2)
    assert [(picture == env.render()).all() for picture in envs.render()] == [False, True]
    assert chicane.RaceEnv().render() is None


def test_the_self_play_example_learns_to_pass(tmp_path: Path) -> None:
    said = run(
        sys.executable, EXAMPLES / "self_play.py", "--generations", 6, "--races", 16, cwd=tmp_path
    )
    before, after = map(float, re.findall(r"([\d.]+) clean passes", said))
    assert after > before + 0.5
    assert len(results_of(tmp_path / "passing.replay")["classification"]) == 4
