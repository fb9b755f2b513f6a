"""Servers on the loop, and drivers for them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import chicane
from chicane import Sensor
from programs import Server, ask, hosting, run, running, wait_for

PASSWORD = "open sesame"
LOCKED = 'password_file = "password"'
ONE_LAP = 'laps = 1\npace = "stepped"\nwait_for = 1'
TRIAL = 'mode = "time-trial"'

Action = tuple[float, float]
Policy = Callable[[NDArray[np.float32]], Action]


def write_config(top: str = "", **rooms: str) -> str:
    tables = [
        f'[[room]]\nname = "{name}"\ntracks = ["loop.toml"]\n{keys}' for name, keys in rooms.items()
    ]
    Path("server.toml").write_text(
        "\n".join(['port = 0\nhttp_port = 0\ndata = "data"', top, *tables])
    )
    return "server.toml"


def serve(top: str = "", **rooms: str) -> AbstractContextManager[Server]:
    return hosting(write_config(top, **rooms))


def race_once(top: str = "", room: str = ONE_LAP, bot_flags: str = "") -> str:
    """A remote driver's session in the room `main`. Gives its id."""
    with hosting(write_config(top, main=room), "--once") as server:
        run(f"chicane bot {server.address} --name Ann {bot_flags}")
        return id_of(wait_for(lambda: server.results)[0])


def house_race_once(top: str = "") -> str:
    with hosting(
        write_config(top, main='laps = 1\npace = "stepped"\nbots = 2'), "--once"
    ) as server:
        return id_of(wait_for(lambda: server.results)[0])


def id_of(result: dict[str, Any]) -> str:
    return Path(result["results"]).parent.name


def listed(server: Server, password: str = "") -> list[str]:
    return [result["id"] for result in server.get("results", password)["results"]]


def standings(server: Server, password: str = "") -> list[dict[str, Any]]:
    return list(server.get("rooms/main", password)["standings"])


def board(server: Server, flags: str = "") -> list[dict[str, Any]]:
    return [
        entry
        for page in ask(f"chicane leaderboard {server.url} {flags}")
        for entry in page["entries"]
    ]


def bot(server: Server, name: str, flags: str = "") -> AbstractContextManager[object]:
    return running(f"chicane bot {server.address} --name '{name}' {flags}")


def own_key(name: str) -> str:
    """The file of a key that is nobody else's."""
    digits = name.encode().hex().ljust(64, "0")
    Path(f"{name}.key").write_text(f"chicane-secret-key-1 {digits}\n")
    return f"{name}.key"


def built_in_lap(name: str, skill: str = "pro", file: str = "") -> str:
    file = file or f"{name}.ghost"
    driver = f"--name {name} --key {own_key(name)} --skill {skill}"
    run(f"chicane lap --track loop.toml {driver} --out {file}")
    return file


def pursuit(speed_mps: float, swerve_m: float = 0) -> Policy:
    """Holds a speed. After the line it aims this far to the left of the middle."""

    def policy(seen: NDArray[np.float32]) -> Action:
        x, y = seen[Sensor.ROAD_X_M][1], seen[Sensor.ROAD_Y_M][1]
        y += swerve_m if 0 < seen[Sensor.STATION_M] < 30 else 0
        steer = 10 * y / (x**2 + y**2) - seen[Sensor.HEADING_RAD] / 4
        return float(steer), float(speed_mps - seen[Sensor.SPEED_MPS]) / 3

    return policy


def drive_lap(name: str, policy: Policy) -> list[Action]:
    """Saves NAME.ghost, signed with a key of its own, and gives the actions."""
    env = chicane.RaceEnv(track="loop.toml", laps=1)
    seen, _ = env.reset(seed=1)
    actions, ended = [], False
    while not ended:
        actions.append(policy(seen))
        seen, _, terminated, truncated, _ = env.step(np.array(actions[-1], np.float32))
        ended = terminated or truncated
    env.save_ghost(f"{name}.ghost", name=name, key_file=own_key(name))
    env.close()
    return actions
