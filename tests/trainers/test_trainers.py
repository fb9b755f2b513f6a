"""The environments in the real Stable-Baselines3 and Gymnasium's real video recorder.

`./run trainers` installs those, and runs this. They are too large for CI.
"""

import re
import subprocess
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.wrappers import RecordVideo, RescaleObservation
from imageio_ffmpeg import get_ffmpeg_exe
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize, VecVideoRecorder

import chicane

torch.set_num_threads(1)

SHORT = {"random_start": True, "action_repeat": 24, "time_limit_s": 15}


@pytest.fixture(autouse=True)
def _own_keys(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


def frames_in(folder: Path) -> tuple[np.ndarray, float]:
    (video,) = folder.glob("*.mp4")
    command = [get_ffmpeg_exe(), "-i", video, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    decoded = subprocess.run(command, capture_output=True, check=True)
    width, height, fps = re.search(rb", (\d+)x(\d+).*, ([\d.]+) fps", decoded.stderr).groups()
    frames = np.frombuffer(decoded.stdout, np.uint8).reshape(-1, int(height), int(width), 3)
    return frames, float(fps)


def test_stable_baselines_accepts_the_single_environment() -> None:
    check_env(chicane.RaceEnv(render_mode="rgb_array"))


def test_the_vec_env_is_stable_baselines_own_over_single_ones() -> None:
    options = {**SHORT, "time_limit_s": 2}
    ours = chicane.sb3.RaceVecEnv(8, **options)
    theirs = make_vec_env(chicane.RaceEnv, 8, env_kwargs=options)
    for envs in (ours, theirs):
        envs.seed(3)
        envs.set_options([{"grip": 1 - row / 10} for row in range(8)])
    np.testing.assert_equal(ours.reset(), theirs.reset())
    endings = set()
    for actions in np.random.default_rng(1).uniform(0, 1, (100, 8, 2)):
        our, their = ours.step(actions), theirs.step(actions)
        for info in their[3]:
            info.pop("episode", None)  # Monitor's.
        np.testing.assert_equal(our, their)
        np.testing.assert_equal(ours.reset_infos, theirs.reset_infos)
        endings |= {
            info["TimeLimit.truncated"] for info in our[3] if "terminal_observation" in info
        }
    assert endings == {False, True}


@pytest.mark.parametrize(("worlds", "learners"), [(64, 1), (32, 2)])
def test_ppo_learns_to_drive(worlds: int, learners: int, tmp_path: Path) -> None:
    race = chicane.sb3.RaceVecEnv(worlds, learners=learners, threads=1, **SHORT)
    envs = VecNormalize(VecMonitor(race))
    model = PPO("MlpPolicy", envs, n_steps=64, batch_size=512, learning_rate=1e-3, seed=1)

    def mean_m() -> float:
        envs.seed(1000)
        return evaluate_policy(model, envs, envs.num_envs, deterministic=False)[0]

    before_m = mean_m()
    envs.seed(1)
    model.learn(100_000)
    after_m = mean_m()
    print(f"{learners} in each world: {before_m:.0f} m an episode before, {after_m:.0f} m after")
    assert after_m > 4 * max(before_m, 25)

    envs.env_method("save_replay", tmp_path / "ppo.replay", indices=envs.num_envs - 1)
    assert chicane.verify(tmp_path / "ppo.replay").ticks > 0
    model.save(tmp_path / "ppo")
    PPO.load(tmp_path / "ppo", env=chicane.sb3.RaceVecEnv(2, track="oval", car="rally"))


def test_the_manuals_program_trains(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    page = (Path(__file__).parents[2] / "docs/training.md").read_text()
    monkeypatch.chdir(tmp_path)
    exec(re.findall("```python\n(.*?)```", page, re.DOTALL)[-1], {})
    assert chicane.verify("ppo.replay").ticks > 0


def test_rescaled_observations_stay_in_range() -> None:
    env = RescaleObservation(chicane.RaceEnv(), np.float32(-1), np.float32(1))
    seen, _ = env.reset(seed=1)
    assert np.abs(seen).max() <= 1
    assert seen[chicane.Sensor.OFF_TRACK] == -1


def test_gymnasium_records_an_episode_as_it_was_drawn(tmp_path: Path) -> None:
    race = gymnasium.make("Chicane-v1", render_mode="rgb_array", opponents=3, action_repeat=8)
    env = RecordVideo(race, tmp_path / "videos", episode_trigger=lambda _: True)
    env.reset(seed=1)
    for _ in range(59):
        env.step([0, 1])
    last = race.render()
    env.close()
    frames, fps = frames_in(tmp_path / "videos")
    assert (frames.shape, fps) == ((60, 480, 640, 3), 30)
    first_error, last_error = np.abs(frames[[0, -1]].astype(int) - last).mean(axis=(1, 2, 3))
    assert last_error < 3
    assert first_error > last_error


def test_stable_baselines_records_every_row(tmp_path: Path) -> None:
    race = chicane.sb3.RaceVecEnv(2, learners=2, render_mode="rgb_array", render_size=(320, 240))
    envs = VecVideoRecorder(race, str(tmp_path / "videos"), lambda step: step == 0, video_length=10)
    envs.reset()
    for _ in range(12):
        envs.step(np.ones((4, 2)))
    envs.close()
    assert frames_in(tmp_path / "videos")[0].shape[1:] == (480, 640, 3)
