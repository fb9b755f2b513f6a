"""Learns to pass by racing against itself, and saves a replay of the result.

Four cars start in a line, each with more ballast than the one behind, so the fast ones start last.
All of them can follow the road. What they learn is how to answer the cars around them: which lane
to take, and when to lift. The cross-entropy method trains those weights, as in learn.py, but here
the policies of a generation race each other.
"""

import argparse

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

import chicane
from chicane import Sensor

Array = NDArray[np.floating]

BALLAST_KG = (0, 350, 700, 1050)  # From the last car to the first.
CARS = len(BALLAST_KG)
POPULATION = 32
ELITE = 6
ROUNDS = 2  # How often each policy of a generation drives each of the cars.
RACE_S = 30
ACTION_REPEAT = 12
FEATURES = 6
CONTACT_COST = 1.0  # In places.
CRASH_COST = 3.0
METRES_PER_PLACE = 200
# Training draws its seeds from below this.
HELD_OUT_SEED = 2**32


def read_traffic(seen: Array) -> Array:
    """For the lane and for the pedal: features of the nearest cars, added up."""
    x, y = seen[:, Sensor.RIVAL_X_M], seen[:, Sensor.RIVAL_Y_M]
    curvature = seen[:, Sensor.ROAD_CURVATURE_PER_M][:, 1:2]
    # How far a rival is to our left, across the road and not across our nose.
    beside_m = y + x * seen[:, [Sensor.HEADING_RAD]] - curvature * x**2 / 2
    its_lane = seen[:, [Sensor.TRACK_POSITION]] + 2 * beside_m / seen[:, Sensor.ROAD_WIDTH_M][:, :1]
    is_there = seen[:, Sensor.RIVAL_DISTANCE_M] < 60
    ahead, level, behind = (is_there * np.exp(-(((x - at) / 10) ** 2)) for at in (15, 0, -15))
    side, in_line = np.tanh(beside_m / 2), np.exp(-((beside_m / 2) ** 2))
    closing = -seen[:, Sensor.RIVAL_VX_MPS] / 5
    lane = [ahead, ahead * side, ahead * its_lane, level * side, level * its_lane, behind * side]
    pedal = [ahead, level, *(in_line * each for each in (ahead, ahead * closing, level, behind))]
    features: Array = np.array([lane, pedal]).sum(axis=-1).transpose(2, 0, 1)
    return features


def policy(weights: Array, seen: Array) -> Array:
    """For rows of cars. With weights of 0, a car keeps to the middle and ignores the others."""
    lane, lift = np.tanh((weights * read_traffic(seen)).sum(axis=-1)).T
    x, y = seen[:, Sensor.ROAD_X_M], seen[:, Sensor.ROAD_Y_M]
    aim_m = y[:, 2] + 0.35 * lane * seen[:, Sensor.ROAD_WIDTH_M][:, 2]
    steer = 12 * aim_m / (x[:, 2] ** 2 + aim_m**2) - seen[:, Sensor.HEADING_RAD] / 4
    radius_m = 1 / (np.abs(seen[:, Sensor.ROAD_CURVATURE_PER_M]) + 1e-4)
    safe_mps = np.sqrt(8 * radius_m + 6 * np.hypot(x, y)).min(axis=-1)
    pedal = np.minimum((safe_mps - seen[:, Sensor.SPEED_MPS]) / 3, 1 - 2 * lift)
    return np.stack([steer, pedal], axis=-1)


def make_worlds(count: int, track: str) -> chicane.RaceVectorEnv:
    return chicane.RaceVectorEnv(
        count,
        learners=CARS,
        wait_for_all=True,
        autoreset_mode=AutoresetMode.DISABLED,
        threads=1,  # More are faster only if their cores are idle.
        track=track,
        ballast_kg=np.tile(BALLAST_KG, count),
        laps=None,
        time_limit_s=RACE_S,
        action_repeat=ACTION_REPEAT,
    )


def race(envs: chicane.RaceVectorEnv, weights: Array, seed: int) -> dict[str, Array]:
    """Runs one race in each world, with a set of weights for each row, and tells how each did."""
    stations_m = np.random.default_rng(seed).uniform(0, 10_000, envs.num_worlds)
    seen, start = envs.reset(seed=seed, options={"station_m": stations_m, "speed_mps": 12})
    for _ in range(RACE_S * 240 // ACTION_REPEAT):
        seen, *_, info = envs.step(policy(weights, seen))
    return {
        "places": start["position"].astype(float) - info["position"],
        "metres": info["distance_m"] - start["distance_m"],
        "contacts": info["car_contacts"].astype(float),
        "crashes": np.isin(info["ending"], ["off_track", "wrecked"]).astype(float),
    }


def train(track: str, generations: int, seed: int) -> Array:
    envs = make_worlds(POPULATION * ROUNDS, track)
    random = np.random.default_rng(seed)
    mean, spread = np.zeros((2, FEATURES)), np.ones((2, FEATURES))
    for generation in range(generations):
        population = random.normal(mean, spread, (POPULATION, 2, FEATURES))
        each_often = np.arange(envs.num_worlds) % POPULATION
        drivers = np.stack([random.permutation(each_often) for _ in range(CARS)], axis=1).ravel()
        result = race(envs, population[drivers], int(random.integers(HELD_OUT_SEED)))
        rewards = result["places"] + result["metres"] / METRES_PER_PLACE
        rewards -= CONTACT_COST * result["contacts"] + CRASH_COST * result["crashes"]
        elite = population[np.argsort(np.bincount(drivers, rewards))[-ELITE:]]
        # Some noise is kept, or the search would settle on the first thing that works.
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.3 * (1 - generation / generations)
        gained = result["places"][::CARS].mean()
        print(f"Generation {generation + 1}: the last car gains {gained:.2f} places", flush=True)
    return mean


def examine(title: str, envs: chicane.RaceVectorEnv, weights: Array) -> None:
    """The weights drive the last car, behind three with none, from starts new to them."""
    field = np.zeros((envs.num_envs, 2, FEATURES))
    field[::CARS] = weights
    last = {key: rows[::CARS] for key, rows in race(envs, field, HELD_OUT_SEED).items()}
    is_clean = (last["contacts"] == 0) & (last["crashes"] == 0)
    print(
        f"{title}: {(last['places'] * is_clean).mean():.2f} clean passes,"
        f" {last['contacts'].mean():.2f} contacts and {last['crashes'].mean():.2f} crashes a race"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--track", default="circuit")
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--races", type=int, default=100, help="for the test before and after")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--replay", default="passing.replay", help="where to save a race")
    args = parser.parse_args()

    envs = make_worlds(args.races, args.track)
    # As in the first generation, each race has random weights of its own.
    examine("Before", envs, np.random.default_rng(args.seed).normal(size=(args.races, 2, FEATURES)))
    examine("After", envs, train(args.track, args.generations, args.seed))
    envs.save_replay(0, args.replay, name="Learner")
    print(f"See {args.replay}")


if __name__ == "__main__":
    main()
