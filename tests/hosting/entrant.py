"""A tournament's entrant that drives well, until it fails in the way that it is told to."""

import argparse
import os
import signal
import subprocess
import threading
from pathlib import Path

import chicane
from league import pursuit

FAULTS = ["crash-at-once", "crash-after-a-lap", "quit", "hang", "idle", "park", "wreck"]


def hang() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    subprocess.Popen(["sleep", "3600"], start_new_session=True)
    Path("hanging").touch()
    threading.Event().wait()


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("address")
    parser.add_argument("name")
    parser.add_argument("fault", choices=FAULTS)
    args = parser.parse_args()

    def fail(progress: chicane.Progress) -> None:
        if args.fault == "crash-at-once" or (args.fault == "crash-after-a-lap" and progress.laps):
            os.kill(os.getpid(), signal.SIGKILL)
        if args.fault == "quit" and progress.distance_m > 30:
            os._exit(3)
        if args.fault == "hang" and progress.distance_m > 30:
            hang()

    if args.fault == "idle":
        hang()
    policies: dict[str, chicane.Policy] = {
        "park": lambda _: (0, -1),
        "wreck": lambda seen: (0, -1 if seen[chicane.Sensor.DAMAGE_M] else 1),
    }
    policy = policies.get(args.fault, pursuit(11))
    chicane.drive(args.address, policy, name=args.name, on_progress=fail)


if __name__ == "__main__":
    main()
