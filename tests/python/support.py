"""Where things are, and real servers on loopback."""

import json
import os
import runpy
import subprocess
from pathlib import Path
from typing import Any

import chicane

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("CHICANE_BUILD", ROOT / "build"))
EXAMPLES = ROOT / "client/python/examples"

# Only ends a test that hangs, so it leaves room for a very busy machine.
PATIENCE_S = 180

follow: chicane.Policy = runpy.run_path(str(EXAMPLES / "follow.py"))["policy"]


def run(*command: object, cwd: Path | None = None) -> str:
    words = [str(word) for word in command]
    return subprocess.check_output(words, text=True, timeout=PATIENCE_S, cwd=cwd)


def results_of(replay: Path) -> dict[str, Any]:
    return json.loads(run(BUILD / "bin/chicane", "results", "--json", replay))


def finish(env: chicane.RaceEnv, seed: int = 0) -> dict[str, Any]:
    """Lets `follow` drive an episode, and returns its last info."""
    seen, _ = env.reset(seed=seed)
    while True:
        seen, _, terminated, truncated, info = env.step(follow(seen))
        if terminated or truncated:
            return info


class Server:
    """Hosts sessions, of one lap by default: only one, unless `once` is false."""

    def __init__(self, folder: Path, *flags: object, once: bool = True) -> None:
        usual = ["--json", "--port", 0, "--http-port", 0, "--data", folder]
        usual += ["--once"] if once else []
        usual += [] if "--laps" in flags else ["--laps", 1]
        command = [str(word) for word in (BUILD / "bin/chicane-server", *usual, *flags)]
        self.log = folder.with_suffix(".log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, text=True
            )
        listening = self.read("listening")
        self.address = f"127.0.0.1:{listening['port']}"
        self.key = listening["key"]

    def read(self, event: str) -> dict[str, Any]:
        return next(line for line in map(json.loads, self.process.stdout) if line["event"] == event)

    def standing(self, name: str) -> dict[str, Any]:
        self.result = self.read("result")
        return next(each for each in self.result["standings"] if each["name"] == name)

    def close(self) -> None:
        with self.process:
            self.process.kill()
