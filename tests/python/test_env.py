import gc
import json
import math
import os
import pickle
import re
from pathlib import Path
from typing import Any, get_args

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import chicane
from chicane import Sensor
from support import BUILD, ROOT, finish, follow, run


def test_the_package_mirrors_the_header() -> None:
    header = (ROOT / "client/capi/chicane.h").read_text()
    sizes = dict(re.findall(r"#define (CHICANE_\w+) (\d+)", header))
    struct = header.split("struct chicane_observation {")[1].split("}")[0]
    start, expected = 0, {}
    for name, size in re.findall(r"float (\w+)(?:\[(\w+)\])?;", struct):
        stop = start + int(sizes.get(size, size or 1))
        expected[name.upper()] = slice(start, stop) if size else start
        start = stop
    assert expected == {name: at for name, at in vars(Sensor).items() if name.isupper()}
    assert chicane.RaceEnv().observation_space.shape == (96,)
    assert chicane.RaceEnv(version=2).observation_space.shape == (start,)
    codes = {"TYRES": chicane.Tyres, "PIT": chicane.PitPhase, "FLAG": chicane.Flag}
    for prefix, kind in codes.items():
        listed = re.findall(rf"CHICANE_{prefix}_(\w+)", header.split("chicane_observation")[0])
        assert listed == [each.name for each in kind]
    buttons = [(name.upper(), str(bit)) for bit, name in enumerate(get_args(chicane.Button))]
    assert re.findall(r"CHICANE_BUTTON_(\w+) = 1 << (\d+)", header) == buttons


def test_the_library_exports_the_header_and_nothing_else() -> None:
    header = (ROOT / "client/capi/chicane.h").read_text()
    listed = run("nm", "--dynamic", "--defined-only", chicane._library.c._name)
    exported = {line.split()[-1].split("@")[0] for line in listed.splitlines()} - {"CHICANE_1"}
    assert exported == set(re.findall(r"(chicane_\w+)\(", header))


@pytest.mark.parametrize(
    "options", [{}, {"opponents": 3, "random_start": True, "buttons": ["boost"], "track": "oval"}]
)
def test_gymnasium_accepts_the_environment(options: dict[str, Any]) -> None:
    check_env(gymnasium.make("Chicane-v1", **options).unwrapped)


def test_sensors_match_the_geometry_of_a_ring(ring: Path) -> None:
    env = chicane.RaceEnv(
        track=ring, opponents=1, range_angles_rad=[math.pi / 2, -math.pi / 2], road_ahead_m=[15]
    )
    seen, info = env.reset(options={"offset_m": 3.5, "speed_mps": 12})

    def near(*values: float) -> object:
        return pytest.approx(values if len(values) > 1 else values[0], rel=0.01, abs=0.03)

    assert seen[Sensor.SPEED_MPS] == near(12)
    assert seen[Sensor.WHEEL_SPEED_MPS] == near(12, 12, 12, 12)
    assert seen[Sensor.TRACK_POSITION] == near(0.5)
    assert seen[Sensor.RANGE_M] == near(3.5, 10.5, *[0] * 17)
    assert seen[Sensor.ROAD_X_M] == near(30 * math.sin(0.5), *[0] * 9)
    assert seen[Sensor.ROAD_Y_M][0] == near(26.5 - 30 * math.cos(0.5))
    assert 1 / seen[Sensor.ROAD_CURVATURE_PER_M][0] == pytest.approx(30, rel=0.05)
    assert seen[Sensor.ROAD_WIDTH_M][0] == near(14)
    turn = 20 / 30
    assert seen[Sensor.RIVAL_X_M] == near(30 * math.sin(turn), 0, 0, 0)
    assert seen[Sensor.RIVAL_Y_M] == near(26.5 - 30 * math.cos(turn), 0, 0, 0)
    assert seen[Sensor.RIVAL_VX_MPS][0] == near(12 * math.cos(turn) - 12)
    assert seen[Sensor.RIVAL_VY_MPS][0] == near(12 * math.sin(turn))
    assert seen[Sensor.RIVAL_DISTANCE_M][1:] == near(200, 200, 200)
    assert (info["x_m"], info["y_m"], info["yaw_rad"]) == near(1026.5, 0, math.pi / 2)
    assert info["position"] == 2


def test_driving_backwards_over_the_line_costs_what_it_loses(ring: Path) -> None:
    env = chicane.RaceEnv(track=ring, action_repeat=24)
    env.reset(options={"station_m": 2, "heading_rad": math.pi, "speed_mps": 10})
    assert [env.step([0, 0])[1] for _ in range(5)] == pytest.approx([-1] * 5, abs=0.15)


def test_an_episode_ends_off_the_track_or_out_of_time(ring: Path) -> None:
    env = chicane.RaceEnv(track=ring, time_limit_s=2, action_repeat=240)
    env.reset(options={"speed_mps": 30})
    assert env.step([0, 1])[2:4] == (True, False)
    env.reset()
    assert [env.step([0, -1])[2:4] for _ in range(2)] == [(False, False), (False, True)]


def test_buttons_reverse_the_car_and_put_it_back(ring: Path) -> None:
    env = chicane.RaceEnv(track=ring, buttons=["reverse", "reset"], action_repeat=240)
    env.reset(options={"offset_m": -10})
    seen = env.step([0, 0.2, 1, -1])[0]
    assert (seen[Sensor.GEAR], seen[Sensor.OFF_TRACK]) == (-1, 1)
    assert seen[Sensor.SPEED_MPS] < 0
    assert abs(env.step([0, -1, -1, 1])[0][Sensor.TRACK_POSITION]) < 0.01


def test_opponents_race_and_a_snapshot_repeats_them(ring: Path) -> None:
    env = chicane.RaceEnv(track=ring, opponents=2, action_repeat=240)
    waiting, _ = env.reset(seed=1)
    snapshot = env.snapshot()
    first = [env.step([0, -1]) for _ in range(3)]
    assert first[-1][0][Sensor.RIVAL_DISTANCE_M][0] > waiting[Sensor.RIVAL_DISTANCE_M][0] + 10
    assert (env.restore(snapshot)[0] == waiting).all()
    assert data_equivalence([env.step([0, -1]) for _ in range(3)], first, exact=True)


def test_an_ace_gets_away_faster_than_a_pro() -> None:
    def lead_m(skill: str) -> float:
        env = chicane.RaceEnv(opponents=1, skill=skill, action_repeat=240)
        env.reset(seed=1)
        observations = [env.step([0, -1])[0] for _ in range(5)]
        return float(observations[-1][Sensor.RIVAL_DISTANCE_M][0])

    assert lead_m("ace") > lead_m("pro") + 2


def test_a_vector_environment_is_restored_with_its_endings(ring: Path) -> None:
    envs = chicane.RaceVectorEnv(2, track=ring, opponents=1, time_limit_s=2, action_repeat=240)
    actions = [[0.1, 0.3], [0.2, 0.2]]
    envs.reset(seed=[1, None])
    seen = envs.step(actions)[0]
    under_way = envs.snapshot()
    last = envs.step(actions)
    ended = envs.snapshot()

    np.testing.assert_equal(envs.restore(under_way)[0], seen)
    np.testing.assert_equal(envs.step(actions), last)
    envs.restore([under_way[1], ended[1]])
    after = envs.step(actions[::-1])
    np.testing.assert_equal([part[0] for part in after[:4]], [part[1] for part in last[:4]])
    assert after[4]["time_s"].tolist() == [2, 0]


def test_only_a_snapshot_of_its_scene_restores_an_environment() -> None:
    env, envs = chicane.RaceEnv(), chicane.RaceVectorEnv(2, track="oval")
    for junk in (5, b"snapshot", None):
        with pytest.raises(TypeError, match="expected Snapshot"):
            env.restore(junk)
    with pytest.raises(ValueError, match="another scene"):
        env.restore(envs.snapshot()[0])
    with pytest.raises(ValueError, match="1 snapshots; expected 2"):
        envs.restore(envs.snapshot()[:1])
    for local in (env, envs):
        with pytest.raises(TypeError, match="cannot be pickled"):
            pickle.dumps(local)


def test_a_vector_environment_shares_out_its_tracks(ring: Path) -> None:
    seen, _ = chicane.RaceVectorEnv(4, track=["oval", ring]).reset()
    assert seen[:, Sensor.ROAD_WIDTH_M][:, 0] == pytest.approx([18, 18, 14, 14])


def test_a_bad_action_is_refused_and_steps_no_world() -> None:
    envs = chicane.RaceVectorEnv(2, buttons=["boost"])
    envs.reset(seed=1)
    for actions, cause in [
        ([[0, 1, 0], [math.nan, 1, 0]], "world 1: .* NaN"),
        ([[0, math.nan, 0], [0, 1, 0]], "world 0: .* NaN"),
        ([[0, 1, 0], [0, 1, math.nan]], "NaN for the button 'boost'"),
        ([0, 1, 0], r"expected \(2, 3\)"),
    ]:
        with pytest.raises(ValueError, match=cause):
            envs.step(actions)
    for actions in (None, [["0", "1", "0"]] * 2):
        with pytest.raises(TypeError, match="expected numbers"):
            envs.step(actions)
    wild = envs.step([[1e300, math.inf, 0], [-5, 2, 0]])
    envs.reset(seed=1)
    np.testing.assert_equal(wild, envs.step([[1, 1, 0], [-1, 1, 0]]))


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"track": "missing.csv"}, chicane.Error, "missing.csv"),
        ({"track": "oval\0.csv"}, ValueError, "`track` holds a NUL"),
        ({"car": 7}, TypeError, "`car` is of type int"),
        ({"laps": 1.5}, TypeError, "`laps` is 1.5"),
        ({"opponents": 2**32}, ValueError, "expected 0 to 63"),
        ({"skill": "god"}, ValueError, "expected novice"),
        ({"damage": "some"}, ValueError, "expected off"),
        ({"action_repeat": 0}, ValueError, "expected 1 to 240"),
        ({"buttons": "boost"}, ValueError, "expected a list"),
        ({"buttons": {"boost", "drs"}}, ValueError, "expected a list"),
        ({"range_angles_rad": [90]}, ValueError, "`range_angles_rad`: .* expected -pi to pi"),
        ({"range_angles_rad": [0] * 20}, ValueError, "at most 19"),
        ({"road_ahead_m": [math.nan]}, ValueError, "expected 0 to 1000"),
        ({"track_width_m": -1}, ValueError, "track_width_m"),
        ({"time_limit_s": math.nan}, ValueError, "time_limit_s"),
        ({"time_limit_s": "5"}, TypeError, "`time_limit_s` has '5'"),
        ({"trak": "oval"}, TypeError, "no option `trak`; expected some of .* track,"),
        ({"render_mode": "human"}, ValueError, "`render_mode` is 'human'"),
        ({"render_size": 64}, TypeError, "`render_size` is 64; expected two"),
        ({"render_size": (64, 10**6)}, ValueError, "`render_size` .* 16 to 4096"),
        ({"render_span_m": 0}, ValueError, "`render_span_m` is 0"),
        ({"max_episode_steps": 0}, ValueError, "`max_episode_steps` is 0"),
        ({"record_limit_s": 1e9}, ValueError, "`record_limit_s` .* 86400"),
        ({"car": []}, ValueError, "`car`"),
        ({"car": ["gt"] * 3}, ValueError, "3 (kinds of )?car"),
        ({"grip": 0}, ValueError, "`grip` is 0"),
        ({"grip": math.nan}, ValueError, "grip"),
        ({"grip": [1, 1, 1]}, ValueError, "`grip` has the shape"),
        ({"grip_range": (0.5, 3)}, ValueError, "grip"),
        ({"grip_range": (1, 0.5)}, ValueError, "lower end first"),
        ({"grip": 1, "grip_range": (0.5, 1)}, ValueError, "only one"),
        ({"ballast_kg": -1}, ValueError, "ballast"),
        ({"ballast_kg": "50"}, TypeError, "`ballast_kg` has '50'"),
        ({"race_rules": True, "laps": 10**6}, ValueError, "at most 10000"),
    ],
)
def test_a_bad_option_is_named(options: dict[str, Any], kind: type, cause: str) -> None:
    with pytest.raises(kind, match=cause):
        chicane.RaceEnv(**options)
    with pytest.raises(kind, match=cause):
        chicane.RaceVectorEnv(2, **options)
    gc.collect()  # What was half made must go quietly.


def test_a_closed_environment_says_so(tmp_path: Path) -> None:
    env = chicane.RaceEnv()
    snapshot = env.snapshot()
    env.close()
    env.close()
    for use in (
        env.reset,
        env.snapshot,
        lambda: env.step([0, 0]),
        lambda: env.restore(snapshot),
        lambda: env.save_ghost(tmp_path / "lap.ghost"),
        lambda: env.save_replay(tmp_path / "run.replay"),
        env.render,
    ):
        with pytest.raises(ValueError, match="closed"):
            use()


def test_an_episode_is_saved_as_a_ghost_that_verifies(ring: Path, tmp_path: Path) -> None:
    ghost = tmp_path / "lap é.ghost"
    env = chicane.RaceEnv(track=ring, laps=2, action_repeat=7)
    env.reset()
    with pytest.raises(chicane.Error, match="no valid lap"):
        env.save_ghost(ghost)
    info = finish(env)
    env.save_ghost(ghost, name="Zoë")
    verdict = chicane.verify(ghost)
    assert (verdict.lap_s, verdict.witnessed) == (info["best_lap_s"], False)
    told = json.loads(run(BUILD / "bin/chicane", "verify", "--json", ghost))
    for field in ("lap_s", "ticks", "final_hash", "track_id", "car_id"):
        assert getattr(verdict, field) == told[field]

    key = tmp_path / "config/chicane/driver.key"
    with pytest.raises(chicane.Error, match="holds a key"):
        env.save_ghost(key)
    forged = bytearray(ghost.read_bytes())
    forged[-1] ^= 1
    ghost.write_bytes(forged)
    with pytest.raises(chicane.VerificationError, match="sign"):
        chicane.verify(ghost)


def test_a_ghost_ends_before_a_reset_and_needs_the_standard_start(
    ring: Path, tmp_path: Path
) -> None:
    env = chicane.RaceEnv(track=ring, buttons=["reset"], laps=None)
    seen, info = env.reset(seed=1)
    while info["laps"] < 1:
        seen, *_, info = env.step([*follow(seen), 0])
    for _ in range(300):
        env.step([0, -1, 1])
    env.save_ghost(tmp_path / "lap.ghost")
    assert chicane.verify(tmp_path / "lap.ghost").lap_s == info["best_lap_s"]
    env.reset(options={"speed_mps": 5})
    with pytest.raises(chicane.Error, match="no placement"):
        env.save_ghost(tmp_path / "lap.ghost")


def resident_bytes() -> int:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def test_100_000_resets_leave_the_memory_as_it_was(ring: Path) -> None:
    envs = chicane.RaceVectorEnv(100, threads=1, track=ring, opponents=1, time_limit_s=0.01)
    actions = np.ones(envs.action_space.shape, np.float32)

    def run_episodes(count: int) -> None:
        while count > 0:
            count -= envs.step(actions)[3].sum()

    envs.reset()
    run_episodes(2_000)
    before = resident_bytes()
    run_episodes(100_000)
    # The least that malloc gives, lost at each reset, would come to 3 MB.
    assert resident_bytes() - before < 500_000
