"""The vector environment against Gymnasium's own, which steps single environments."""

from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import chicane
from chicane import Sensor

CARS = ["gt", "formula", "hyper", "rally", "drift"]
TRACKS = ["circuit", "oval", "gravel", "proving-ground"]


class NamedStepLimit(gymnasium.Wrapper):
    """`gymnasium.make` keeps `max_episode_steps` for a wrapper, which knows nothing of `ending`."""

    def step(self, action: object) -> tuple:
        *results, truncated, info = super().step(action)
        if truncated and info["ending"] is None:
            info["ending"] = "step_limit"
        return *results, truncated, info


def twins(count: int, mode: AutoresetMode, **options: object) -> tuple:
    native = gymnasium.make_vec("Chicane-v1", count, threads=3, autoreset_mode=mode, **options)
    assert isinstance(native, chicane.RaceVectorEnv)
    how = {"autoreset_mode": mode}
    wrappers = [NamedStepLimit] if "max_episode_steps" in options else []
    return native, gymnasium.make_vec("Chicane-v1", count, "sync", how, wrappers, **options)


def plain(value: object) -> object:
    """NumPy cannot compare arrays that hold arrays."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list | np.ndarray):
        return [plain(each) for each in value]
    return value


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("limit", [{"time_limit_s": 3}, {"max_episode_steps": 24}])
def test_it_is_gymnasiums_own_over_single_ones(
    ring: Path, mode: AutoresetMode, limit: dict
) -> None:
    options = {"track": ring, "random_start": True, "action_repeat": 30, "grip_range": (0.8, 1)}
    native, sync = twins(18, mode, **options, **limit)
    native.action_space.seed(1)
    actions = [np.abs(native.action_space.sample()) for _ in range(60)]
    # Kept to the end, so that an array that is written to again would show.
    ours = [native.reset(seed=7), *map(native.step, actions)]
    theirs = [sync.reset(seed=7), *map(sync.step, actions)]
    for our, their in zip(ours, theirs, strict=True):
        assert plain(our) == plain(their)
        assert our[0] in native.observation_space
    assert all(any(step[flags].any() for step in ours[1:]) for flags in (2, 3))


def test_a_mask_resets_only_its_worlds(ring: Path) -> None:
    results = []
    for envs in twins(3, AutoresetMode.DISABLED, track=ring, random_start=True):
        envs.reset(seed=1)
        envs.step(np.ones((3, 2)))
        masked = envs.reset(seed=5, options={"reset_mask": np.array([False, True, False])})
        results.append(plain([masked, envs.step(np.ones((3, 2)))]))
    assert results[0] == results[1]
    assert results[0][1][4]["steps"] == [2, 1, 2]


@pytest.mark.parametrize("mask", [[1, 1, 0, 0], [True] * 3, [True, False, False, False]])
def test_a_mask_must_be_flags_for_whole_worlds(mask: list) -> None:
    with pytest.raises(ValueError, match="`reset_mask` has"):
        chicane.RaceVectorEnv(2, learners=2).reset(options={"reset_mask": mask})


def test_a_refusal_says_what_would_do() -> None:
    envs = chicane.RaceVectorEnv(2, learners=3)
    with pytest.raises(ValueError, match=r"\(2,\) for the worlds, or \(6,\) for the rows"):
        envs.reset(options={"reset_mask": [True]})
    with pytest.raises(TypeError, match=r"Snapshot; expected a list .* \[snapshot\] \* 2"):
        envs.restore(envs.snapshot()[0])


@pytest.mark.parametrize("mode", AutoresetMode)
def test_an_autoreset_mode_may_be_given_by_name_or_by_value(mode: AutoresetMode) -> None:
    for spelling in (mode.name, mode.value):
        assert chicane.RaceVectorEnv(1, autoreset_mode=spelling).autoreset_mode is mode


def test_each_environment_has_metadata_of_its_own() -> None:
    chicane.RaceEnv().metadata["render_modes"].clear()
    assert chicane.RaceEnv(action_repeat=8).metadata == {
        "render_modes": ["rgb_array"],
        "render_fps": 30,
    }


def test_every_car_of_a_list_gets_a_world_on_every_track(ring: Path) -> None:
    tracks, cars = ["oval", ring], ["gt", "formula"]
    envs = chicane.RaceVectorEnv(4, track=tracks, car=cars, action_repeat=240)
    envs.reset(seed=[1] * 4)
    seen = envs.step([[0, 1]] * 4)[0]
    for row, (track, car) in enumerate((track, car) for track in tracks for car in cars):
        env = chicane.RaceEnv(track=track, car=car, action_repeat=240)
        env.reset(seed=1)
        np.testing.assert_equal(env.step([0, 1])[0], seen[row])
    with pytest.raises(ValueError, match="a world on each track"):
        chicane.RaceVectorEnv(3, track=tracks, car=cars)


def test_the_bounds_hold_for_the_wildest_driving() -> None:
    buttons = ["boost", "manual", "shift_up", "shift_down", "reverse", "clutch", "tcs_off"]
    options = {"end_off_track": False, "laps": None, "buttons": buttons, "action_repeat": 6}
    envs = chicane.RaceVectorEnv(20, learners=3, track=TRACKS, car=CARS, threads=1, **options)
    random = np.random.default_rng(1)
    limits = {"station_m": 3000, "offset_m": 500, "heading_rad": np.pi, "speed_mps": 250}
    for _ in range(4):
        place = {key: random.uniform(-most, most, 20) for key, most in limits.items()}
        assert envs.reset(options=place)[0] in envs.observation_space
        for _ in range(8):
            actions = random.uniform(-1.5, 1.5, envs.action_space.shape)
            for _ in range(20):
                assert envs.step(actions)[0] in envs.observation_space


def test_the_bounds_are_the_sensors_own_and_grow_only_for_an_extreme_track() -> None:
    space = chicane.RaceEnv().observation_space
    for sensor, low, high in [
        (Sensor.OFF_TRACK, 0, 1),
        (Sensor.RANGE_M, 0, 200),
        (Sensor.HEADING_RAD, -np.pi, np.pi),
        (Sensor.GEAR, -1, 10),
    ]:
        assert space.low[sensor] == pytest.approx(low)
        assert space.high[sensor] == pytest.approx(high)
    assert (space.low < space.high).all()
    for track, car in zip(TRACKS[:-1], CARS[1:], strict=False):
        assert chicane.RaceEnv(track=track, car=car).observation_space == space

    wide = chicane.RaceEnv(track="proving-ground")
    lap = [wide.reset(options={"station_m": station_m})[0] for station_m in range(0, 9000, 100)]
    assert not all(seen in space for seen in lap)
    assert all(seen in wide.observation_space for seen in lap)
