"""A bot that stops for fuel and tyres. It races alone, and then on the server that you name."""

import argparse
import math

import numpy as np
from numpy.typing import NDArray

import chicane
from chicane import Sensor, Tyres

CORNERING_MPS2 = 7.0
BRAKING_MPS2 = 5.0
RESERVE_LAPS = 1.3


class Driver:
    """Follows the road, or the way through the pit lane when it needs a stop."""

    def __init__(self) -> None:
        self.is_pitting = False

    def __call__(self, seen: NDArray[np.float32]) -> NDArray[np.float32]:
        # Beside the lane, it is too late to change its mind.
        if seen[Sensor.PIT_ENTRY_M] < seen[Sensor.PIT_EXIT_M]:
            is_short = seen[Sensor.FUEL_LAPS] < min(RESERVE_LAPS, seen[Sensor.LAPS_LEFT])
            self.is_pitting = bool(is_short or seen[Sensor.STOPS_OWED])
        x = seen[Sensor.PIT_X_M if self.is_pitting else Sensor.ROAD_X_M]
        y = seen[Sensor.PIT_Y_M if self.is_pitting else Sensor.ROAD_Y_M]
        steer = 10 * y[1] / (x[1] ** 2 + y[1] ** 2) - seen[Sensor.HEADING_RAD] / 4

        grip = seen[Sensor.TYRE_GRIP].min()
        radius_m = 1 / (np.abs(seen[Sensor.ROAD_CURVATURE_PER_M]) + 1e-4)
        safe_mps = np.sqrt(grip * (CORNERING_MPS2 * radius_m + BRAKING_MPS2 * np.hypot(x, y))).min()
        if self.is_pitting:
            # The limiter and the stop work by themselves, but braking for the line is up to us.
            gain = grip * BRAKING_MPS2 * max(seen[Sensor.PIT_LINE_M] - 20, 0)
            safe_mps = min(safe_mps, math.sqrt(seen[Sensor.PIT_LIMIT_MPS] ** 2 + gain))
        pedal = (safe_mps - seen[Sensor.SPEED_MPS]) / 3

        tyres = Tyres.WET if seen[Sensor.RAIN] > 0.4 else Tyres.HARD
        request = chicane.pit_request(self.is_pitting, fuel=1, tyres=tyres)
        return np.array([steer, pedal, *request], np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", nargs="?", help="HOST:PORT[/ROOM]")
    parser.add_argument("--track", default="circuit", help="for the race alone")
    args = parser.parse_args()

    env = chicane.RaceEnv(
        version=2, track=args.track, race_rules=True, laps=3, fuel_rate=10, wear_rate=5, stops=1
    )
    driver = Driver()
    seen, info = env.reset(seed=1)
    while info["ending"] is None:
        seen, _, _, _, info = env.step(driver(seen))
    print(f"Alone: {info['ending']} in {info['time_s']:.1f} s, stops {seen[Sensor.STOPS]:.0f}")

    if args.server:
        result = chicane.drive(
            args.server, Driver(), version=2, name="Stopper", leave_after_race=True
        )
        print(f"Raced: position {result.position} after {result.laps} laps")


if __name__ == "__main__":
    main()
