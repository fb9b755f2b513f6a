"""Snapshots that leave their environment, and their process."""

import copy
import hashlib
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

import chicane
from support import follow, run

ELSEWHERE = """
import pathlib, pickle, sys, chicane
file = pathlib.Path(sys.argv[1])
options, snapshot, actions = pickle.loads(file.read_bytes())
env = chicane.RaceParallelEnv(**options)
file.write_bytes(pickle.dumps([env.restore(snapshot), *map(env.step, actions)]))
"""


@pytest.mark.parametrize("race_rules", [False, True])
def test_another_process_goes_on_as_the_run_that_never_stopped(
    ring: Path, tmp_path: Path, race_rules: bool
) -> None:
    options = {"learners": 3, "opponents": 2, "track": ring, "laps": 3, "race_rules": race_rules}
    env = chicane.RaceParallelEnv(**options)
    seen, _ = env.reset(seed=1, options={"grip": 0.8, "ballast_kg": [0, 50, 100]})
    for _ in range(600):
        actions = {agent: follow(seen[agent]) for agent in env.agents} | {"learner_1": [-1, 1]}
        seen = env.step(actions)[0]
    assert env.agents == ["learner_0", "learner_2"]
    later = [dict.fromkeys(env.agents, (0.2, 0.1))] * 200
    file = tmp_path / "moment.pickle"
    file.write_bytes(pickle.dumps((options, env.snapshot(), later)))

    run(sys.executable, "-c", ELSEWHERE, file)
    restored, *steps = pickle.loads(file.read_bytes())
    np.testing.assert_equal(restored[0], seen)
    np.testing.assert_equal(steps, [env.step(actions) for actions in later])


def test_a_snapshot_fits_any_environment_with_the_same_content(ring: Path, tmp_path: Path) -> None:
    env = chicane.RaceEnv(track=ring, action_repeat=60)
    env.reset(seed=1)
    env.step([0, 1])
    snapshot = env.snapshot()
    expected = env.step([0.2, 1])[0]
    envs = chicane.RaceVectorEnv(3, track=ring.rename(tmp_path / "other.csv"), action_repeat=60)
    env.close()
    travelled = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(snapshot))))
    envs.restore([snapshot, copy.deepcopy(snapshot), travelled])
    np.testing.assert_equal(envs.step([[0.2, 1]] * 3)[0], [expected] * 3)
    seen, _ = envs.reset(seed=[1] * 3)
    np.testing.assert_equal(seen[0], seen[2])


@pytest.mark.parametrize(
    "other",
    [
        {"track": "oval"},
        {"car": "rally"},
        {"opponents": 1},
        {"skill": "novice"},
        {"damage": "off"},
        {"race_rules": True},
        {"laps": 2},
        {"road_ahead_m": [5]},
    ],
)
def test_a_foreign_snapshot_is_refused_by_the_option_that_differs(other: dict) -> None:
    snapshot = chicane.RaceEnv(**other).snapshot()
    for each in (snapshot, pickle.loads(pickle.dumps(snapshot))):
        with pytest.raises(ValueError, match=f"whose `{next(iter(other))}` differs"):
            chicane.RaceEnv().restore(each)


@pytest.fixture
def crashed(ring: Path) -> tuple[chicane.RaceParallelEnv, bytes]:
    """An episode whose bytes have every kind of field."""
    env = chicane.RaceParallelEnv(learners=2, track=ring)
    env.reset(options={"station_m": [20, 30], "offset_m": [0, -11], "ballast_kg": 5})
    for _ in range(3):
        env.step(dict.fromkeys(env.agents, (0.5, 1)))
    return env, env.snapshot().__reduce__()[1][0]


def flipped(saved: bytes) -> list[bytes]:
    return [
        saved[:at] + bytes([saved[at] ^ bits]) + saved[at + 1 :]
        for at in range(len(saved))
        for bits in (0x01, 0xFF)
    ]


def test_any_damage_is_refused_and_changes_nothing(crashed: tuple) -> None:
    env, saved = crashed
    for damaged in [*flipped(saved), *(saved[:size] for size in range(len(saved))), saved + b"0"]:
        with pytest.raises(ValueError, match="is damaged"):
            env.restore(chicane.Snapshot(damaged))
    assert env.snapshot().__reduce__()[1][0] == saved


def test_a_forgery_with_the_right_checksum_gives_no_other_state(crashed: tuple) -> None:
    env, saved = crashed
    expected = env.restore(chicane.Snapshot(saved))[0]["learner_0"]
    refusals = []
    for forged in flipped(saved[:-32]):
        checksum = hashlib.blake2b(forged, digest_size=32).digest()
        try:
            seen = env.restore(chicane.Snapshot(forged + checksum))[0]
        except ValueError as error:
            refusals.append(str(error))
        else:
            np.testing.assert_equal(seen["learner_0"], expected)
    assert any("ends elsewhere" in refusal for refusal in refusals)


def test_an_episode_beyond_its_record_says_so(tmp_path: Path) -> None:
    env = chicane.RaceEnv(record_limit_s=2, action_repeat=240)
    for _ in range(2):
        env.step([0, 0])
    env.restore(pickle.loads(pickle.dumps(env.snapshot())))
    env.step([0, 0])
    env.restore(env.snapshot())
    for use in (lambda: pickle.dumps(env.snapshot()), lambda: env.save_replay(tmp_path / "late")):
        with pytest.raises(ValueError, match="beyond `record_limit_s`"):
            use()
