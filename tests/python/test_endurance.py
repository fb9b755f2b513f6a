"""Chicane-v2: fuel, tyres, rain and pit stops, in local worlds and on a server."""

import pickle
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import chicane
from chicane import Flag, PitPhase, Sensor, Tyres
from support import BUILD, EXAMPLES, Server, follow, results_of, run

Driver = runpy.run_path(str(EXAMPLES / "pit_stop.py"))["Driver"]

STOP_RACE = {"version": 2, "track": "oval", "laps": 2, "fuel_rate": 5, "wear_rate": 5, "stops": 1}
STOP_ROOM = ("--laps", 2, "--fuel-rate", 5, "--wear-rate", 5, "--stops", 1)
STEPPED = ("--pace", "stepped", "--wait-for", 1)
BRAKE = [0, -1, 0, 0, 0, 0]


def drive_until(
    env: chicane.RaceEnv, seen: np.ndarray, policy: chicane.Policy, phase: PitPhase | None = None
) -> tuple[np.ndarray, dict[str, Any]]:
    """Returns all that the policy saw, up to that phase or the episode's end, and the last info."""
    record = [seen]
    while True:
        seen, *_, info = env.step(policy(seen))
        record.append(seen)
        if info["ending"] or seen[Sensor.PIT_PHASE] == phase:
            return np.array(record), info


@pytest.mark.parametrize("race_rules", [False, True])
def test_a_stop_refuels_changes_tyres_and_pays_the_debt(race_rules: bool, tmp_path: Path) -> None:
    env = chicane.RaceEnv(**STOP_RACE, race_rules=race_rules, action_repeat=8)
    seen, info = drive_until(env, env.reset(options={"station_m": 600})[0], Driver())
    assert (info["ending"], info["off_track_s"], info["wall_contacts"]) == ("finished", 0, 0)
    assert info["penalty_s"] == seen[:, Sensor.DRIVE_THROUGHS].max() == 0
    assert (seen >= env.observation_space.low).all()
    assert (seen <= env.observation_space.high).all()

    phases = seen[:, Sensor.PIT_PHASE]
    assert phases[np.flatnonzero(np.diff(phases)) + 1].tolist() == [1, 2, 3, 0]
    in_box = np.flatnonzero(phases == PitPhase.IN_BOX)
    before, after = seen[in_box[0]], seen[in_box[-1] + 1]
    assert before[Sensor.SERVICE_S] == pytest.approx(len(in_box) * 8 / 240, abs=0.04)
    assert abs(before[Sensor.PIT_BOX_M]) < 3
    assert before[Sensor.FUEL] < 0.99 < after[Sensor.FUEL]
    assert before[Sensor.FUEL_LAPS] < after[Sensor.FUEL_LAPS]
    assert before[Sensor.TYRE_WEAR].min() > 10 * after[Sensor.TYRE_WEAR].max()
    assert (before[Sensor.COMPOUND], after[Sensor.COMPOUND]) == (Tyres.MEDIUM, Tyres.HARD)
    counts = [Sensor.STOPS, Sensor.STOPS_OWED, Sensor.LAPS_LEFT]
    assert seen[[0, -1]][:, counts].tolist() == [[0, 1, 2], [1, 0, 0]]
    in_lane = seen[phases != PitPhase.ON_TRACK]
    assert (in_lane[:, Sensor.SPEED_LIMIT_MPS] == in_lane[:, Sensor.PIT_LIMIT_MPS]).all()
    assert (in_lane[:, Sensor.TRACK_POSITION] * in_lane[:, Sensor.PIT_SIDE] > 1).all()
    assert in_lane[0, Sensor.PIT_LINE_M] > in_lane[0, Sensor.PIT_ENTRY_M]

    env.save_replay(tmp_path / "stop.replay")
    assert chicane.verify(tmp_path / "stop.replay").ticks == 8 * info["steps"]
    assert len(results_of(tmp_path / "stop.replay")["stops"]) == 1
    with pytest.raises(chicane.Error, match="pit lane has no ghost"):
        env.save_ghost(tmp_path / "stop.ghost")


def test_a_pickled_snapshot_goes_on_from_the_middle_of_a_stop_in_a_shower() -> None:
    options = STOP_RACE | {"rain": "random", "race_rules": True, "opponents": 2}
    env, driver = chicane.RaceEnv(**options), Driver()
    start = env.reset(seed=3, options={"station_m": -700})[0]
    in_box = drive_until(env, start, driver, PitPhase.IN_BOX)[0][-1]
    moment = pickle.loads(pickle.dumps(env.snapshot()))
    first = drive_until(env, in_box, driver, PitPhase.ON_TRACK)[0]
    assert first[-1, Sensor.STOPS] == 1
    assert first[:, Sensor.RAIN].max() + first[:, Sensor.RAIN_FORECAST].max() > 0

    other = chicane.RaceEnv(**options)
    again = drive_until(other, other.restore(moment)[0], driver, PitPhase.ON_TRACK)[0]
    assert again.tobytes() == first.tobytes()
    with pytest.raises(ValueError, match="`fuel_rate` differs"):
        chicane.RaceEnv(**options | {"fuel_rate": 4}).restore(moment)


def test_a_sprint_of_v2_is_v1_with_neutral_readings_and_ignores_the_request() -> None:
    old, new = (gymnasium.make(f"chicane:Chicane-v{v}", buttons=["clutch"]) for v in (1, 2))
    seen, more = old.reset(seed=1)[0], new.reset(seed=1)[0]
    for step in range(200):
        clutch = step // 50 % 2
        more = new.step([*follow(seen), *chicane.pit_request(fuel=0.5), clutch])[0]
        seen = old.step([*follow(seen), clutch])[0]
    assert more[: len(seen)].tobytes() == seen.tobytes()
    assert (more[Sensor.PIT_Y_M] == more[Sensor.ROAD_Y_M]).all()
    assert (more[Sensor.TYRE_GRIP] == 1).all()
    readings = [Sensor.FUEL, Sensor.FUEL_LAPS, Sensor.PIT_SIDE, Sensor.SPEED_LIMIT_MPS, Sensor.FLAG]
    assert more[readings].tolist() == [1, 1000, 0, 1000, Flag.NONE]
    check_env(gymnasium.make("chicane:Chicane-v2", fuel_rate=1, rain="random").unwrapped)


def test_the_forecast_is_read_ahead_and_the_road_gets_wet() -> None:
    env = chicane.RaceEnv(version=2, rain=[(0, 0), (100, 1)], action_repeat=240)
    seen = env.reset()[0]
    assert seen[Sensor.RAIN_FORECAST] == pytest.approx([0.3, 0.6, 1, 1, 1, 1])
    assert not seen[Sensor.ROAD_WETNESS].any()
    for _ in range(50):
        seen = env.step(BRAKE)[0]
    assert seen[Sensor.RAIN] == pytest.approx(0.5)
    assert 0.1 < seen[Sensor.WETNESS] < 0.5
    assert seen[Sensor.ROAD_WETNESS] == pytest.approx(seen[Sensor.WETNESS], abs=0.02)
    assert seen[Sensor.TYRE_GRIP].max() < 0.95


def test_each_world_draws_its_showers_and_each_learner_chooses_its_start() -> None:
    options = {"version": 2, "rain": "random", "fuel_rate": 1, "race_rules": True, "laps": None}
    envs = chicane.RaceVectorEnv(2, learners=2, **options)
    envs.reset(seed=7)
    asked = zip((0.1, 0.2, 0.3, 0.4), Tyres, strict=True)
    actions = [[0, 0, *chicane.pit_request(fuel=fuel, tyres=tyres)] for fuel, tyres in asked]
    seen = envs.step(actions)[0]
    assert seen[:, Sensor.COMPOUND].tolist() == list(Tyres)
    assert seen[:, Sensor.FUEL] == pytest.approx([0.1, 0.2, 0.3, 0.4], abs=0.001)
    assert (seen[0, Sensor.RAIN_FORECAST] != seen[2, Sensor.RAIN_FORECAST]).any()
    boxes_m = seen[:, Sensor.STATION_M] + seen[:, Sensor.PIT_BOX_M]
    assert boxes_m[1] - boxes_m[0] == pytest.approx(6, abs=0.01)

    env = chicane.RaceParallelEnv(2, **options)
    env.reset(seed=8)
    alone = env.step(dict(zip(env.agents, actions[2:], strict=True)))[0]
    assert np.array(list(alone.values())).tobytes() == seen[2:].tobytes()


@pytest.mark.parametrize("race_rules", [False, True])
def test_an_empty_tank_ends_the_episode(race_rules: bool, tmp_path: Path) -> None:
    env = chicane.RaceEnv(
        version=2, track="oval", fuel_rate=100, laps=None, race_rules=race_rules, action_repeat=8
    )

    def policy(seen: np.ndarray) -> list[float]:
        steer, pedal = follow(seen)
        return [steer, pedal if seen[Sensor.FUEL] else -1, *chicane.pit_request(stop=False)]

    seen, info = drive_until(env, env.reset()[0], policy)
    assert (info["ending"], info["removed"], seen[-1, Sensor.FUEL]) == ("out_of_fuel", True, 0)
    env.step(BRAKE)
    env.save_replay(tmp_path / "dry.replay")
    chicane.verify(tmp_path / "dry.replay")


def test_a_car_that_stands_on_the_road_brings_out_the_flags() -> None:
    env = chicane.RaceParallelEnv(
        2, version=2, track="oval", flags=True, race_rules=True, action_repeat=24
    )
    seen = env.reset(options={"station_m": [100, 300], "speed_mps": 10})[0]
    shown = []
    for _ in range(200):
        steer = follow(seen["learner_0"])[0]
        slowly = [steer, (8 - seen["learner_0"][Sensor.SPEED_MPS]) / 5, 0, 0, 0, 0]
        seen = env.step({"learner_0": slowly, "learner_1": BRAKE})[0]
        shown.append(seen["learner_0"])
    assert {Flag.YELLOW, Flag.SAFETY_CAR} <= {seen[Sensor.FLAG] for seen in shown}
    assert min(seen[Sensor.SPEED_LIMIT_MPS] for seen in shown) < 60


def test_a_picture_shows_the_learners_box() -> None:
    def box_pixels(pit_lane: bool) -> int:
        env = chicane.RaceEnv(
            version=2, pit_lane=pit_lane, render_mode="rgb_array", render_span_m=200
        )
        env.reset(options={"station_m": at_box_m})
        return int((env.render() == (150, 128, 40)).all(axis=-1).sum())

    seen = chicane.RaceEnv(version=2, pit_lane=True).reset()[0]
    at_box_m = seen[Sensor.STATION_M] + seen[Sensor.PIT_BOX_M]
    # A box of 5.6 by 3.5 m, at 3.2 pixels a metre, less its blended edge.
    assert 140 < box_pixels(pit_lane=True) < 210
    assert box_pixels(pit_lane=False) == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"version": 1, "fuel_rate": 1}, "`fuel_rate` needs Chicane-v2"),
        ({"version": 3}, "`version` is 3"),
        ({"wear_rate": -1}, "wear_rate is -1"),
        ({"fuel_rate": float("nan")}, "fuel_rate is nan"),
        ({"stops": 1, "pit_lane": False}, "no pit lane"),
        ({"flags": True}, "without `race_rules`"),
        ({"rain": 0.5}, r"\(seconds, rain\) points"),
        ({"rain": [(0.5, 1)]}, "whole seconds"),
        ({"rain": [(0, 2)]}, "rain is 2"),
        ({"rain": [(9, 0), (8, 1)]}, "times to rise"),
    ],
)
def test_a_bad_option_is_refused_by_name(options: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        chicane.RaceEnv(**{"version": 2} | options)


def test_a_bad_request_is_refused() -> None:
    with pytest.raises(ValueError, match="NaN in its pit request"):
        chicane.RaceEnv(version=2).step([0, 0, 0, 0, np.nan, 0])
    with pytest.raises(ValueError, match="`fuel` is 50"):
        chicane.pit_request(fuel=50)
    with pytest.raises(ValueError, match="`tyres` is 'soft'"):
        chicane.pit_request(tyres="soft")


def check_clean_stop(server: Server, name: str) -> None:
    standing = server.standing(name)
    assert (standing["status"], standing["stops"], standing["penalty_s"]) == ("finished", 1, 0)


def test_python_makes_a_stop_on_a_server(host: Callable[..., Server]) -> None:
    server, driver, record = host(*STEPPED, *STOP_ROOM, track="oval"), Driver(), []

    def policy(seen: np.ndarray) -> np.ndarray:
        record.append(seen)
        return driver(seen)

    chicane.drive(server.address, policy, version=2, action_repeat=8)
    check_clean_stop(server, "Bot")
    assert {seen[Sensor.PIT_PHASE] for seen in record} == set(PitPhase)
    assert record[-1][[Sensor.STOPS, Sensor.STOPS_OWED]].tolist() == [1, 0]


def test_c_makes_a_stop_alone_and_on_a_server(host: Callable[..., Server]) -> None:
    program, said = BUILD / "tests/bin/example-pit_stop", "stops 1, owed 0, compound 3\n"
    assert run(program) == said
    server = host(*STEPPED, *STOP_ROOM, track="oval")
    assert run(program, server.address) == said
    check_clean_stop(server, "Stopper")


def test_a_bot_of_v1_is_warned_and_pays_for_its_missed_stop(
    host: Callable[..., Server], capfd: pytest.CaptureFixture[str]
) -> None:
    server = host(*STEPPED, "--laps", 2, "--stops", 1, track="oval")
    chicane.drive(server.address, follow, action_repeat=8)
    assert capfd.readouterr().err.count("cannot ask for a pit stop") == 1
    assert server.standing("Bot")["penalty_s"] > 0


def test_a_bot_of_v2_races_in_a_sprint(host: Callable[..., Server]) -> None:
    server = host(*STEPPED)
    request = chicane.pit_request(fuel=1)
    chicane.drive(server.address, lambda seen: [*follow(seen), *request], version=2)
    assert server.standing("Bot")["status"] == "finished"
