"""The vector environment's rate against the bare simulation's, and with learners that share worlds.

Each comparison is of the same laps, in one run.
"""

import math
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

import chicane
from chicane import Sensor
from support import BUILD, follow

REPEATS = 5
ROUNDS = 5
STEPS = 400
TICKS_PER_STEP = 4
SPREAD_M = 3000
START_MPS = 10
CARS = 256
LEARNERS = 8
FIELD_GAP_M = 12


def start(envs: chicane.RaceVectorEnv, stations_m: np.ndarray) -> np.ndarray:
    return envs.reset(options={"station_m": stations_m, "speed_mps": START_MPS})[0]


def drive(envs: chicane.RaceVectorEnv, stations_m: np.ndarray) -> tuple[list, np.ndarray]:
    """Returns the actions of `follow`, and what it sees at the end."""
    seen, actions = start(envs, stations_m), []
    for _ in range(STEPS):
        actions.append(follow(seen))
        seen = envs.step(actions[-1])[0]
    return actions, seen


def replay_s(envs: chicane.RaceVectorEnv, stations_m: np.ndarray, actions: list) -> float:
    """Each step counts at its least over the repeats, which removes the machine's noise."""
    times_s = np.zeros((REPEATS, len(actions)))
    for row in times_s:
        start(envs, stations_m)
        for step, action in enumerate(actions):
            began = time.perf_counter()
            envs.step(action)
            row[step] = time.perf_counter() - began
    return times_s.min(axis=0).sum()


def measure(worlds: int, threads: int, folder: Path) -> None:
    envs = chicane.RaceVectorEnv(worlds, threads=threads, end_off_track=False, laps=None)
    stations_m = np.linspace(0, SPREAD_M, worlds, dtype=np.float32)
    actions, seen = drive(envs, stations_m)
    starts = np.stack([stations_m, np.full_like(stations_m, START_MPS)], axis=-1)
    np.array([starts, *actions], np.float32).tofile(folder / "actions")

    command = [BUILD / "tests/bin/native-rate", str(worlds), folder / "actions"]
    expected_mps = seen[:, Sensor.SPEED_MPS].mean(dtype=float)
    rounds = []
    for _ in range(ROUNDS):
        native_s, speed_mps = map(float, subprocess.check_output(command).split())
        assert math.isclose(speed_mps, expected_mps, rel_tol=1e-9)
        rounds.append((native_s, replay_s(envs, stations_m, actions)))
    native_s, env_s = sorted(rounds, key=lambda times: times[0] / times[1])[ROUNDS // 2]
    million_ticks = worlds * STEPS * TICKS_PER_STEP / 1e6
    print(
        f"| {worlds} | {threads} | {million_ticks / native_s:.2f} | {million_ticks / env_s:.2f} "
        f"| {native_s / env_s:.2f} |",
        flush=True,
    )


def measure_learners() -> None:
    """The same cars start at the same places, alone or in fields that see and follow each other."""
    fields_m = np.linspace(0, SPREAD_M, CARS // LEARNERS)
    stations_m = (fields_m[:, None] + FIELD_GAP_M * np.arange(LEARNERS)).ravel()
    options = {"threads": 1, "end_off_track": False, "laps": None}
    both = [chicane.RaceVectorEnv(CARS // n, learners=n, **options) for n in (1, LEARNERS)]
    actions = [drive(envs, stations_m)[0] for envs in both]
    rounds = []
    for _ in range(ROUNDS):
        cpu_s = np.zeros(len(both))
        for envs in both:
            start(envs, stations_m)
        for step in range(STEPS):
            for which, envs in enumerate(both):
                began = time.process_time()
                envs.step(actions[which][step])
                cpu_s[which] += time.process_time() - began
        rounds.append(CARS * STEPS / cpu_s)
    rounds.sort(key=lambda rates: rates[1] / rates[0])
    (lone, shared), ratios = rounds[ROUNDS // 2], [rates[1] / rates[0] for rates in rounds]
    print("Agent steps for each second of CPU time, on one thread, in the median round.\n")
    print(f"| {CARS} lone cars | {LEARNERS} learners in each world | ratio | least | most |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    print(f"| {lone:,.0f} | {shared:,.0f} | {shared / lone:.2f} ", end="")
    print(f"| {ratios[0]:.2f} | {ratios[-1]:.2f} |\n", flush=True)


def main() -> None:
    measure_learners()
    print("Millions of ticks a second, in the median round. The bare simulation has one thread.\n")
    print("| worlds | threads | bare simulation | environment | ratio |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        for worlds, threads in ((256, 1), (64, 1), (16, 1), (256, 2)):
            measure(worlds, threads, Path(folder))


if __name__ == "__main__":
    main()
