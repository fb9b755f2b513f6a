"""A championship called `cup`, whose rounds are one lap of the loop."""

from typing import Any

from league import write_config
from programs import Server, ask, wait_for

ROUND = "[[championship.round]]\n"


def write_cup(room: str, keys: str = "", rounds: str = ROUND) -> str:
    cup = f'[[championship]]\nname = "cup"\npoints = [10, 6, 4]\n{keys}\n{rounds}'
    return write_config(main=f'laps = 1\npace = "stepped"\n{room}\n{cup}')


def order(server: Server, name: str, rest: str = "") -> dict[str, Any]:
    return ask(f"chicane admin {name} {server.url} {rest}")[0]


def await_hold(server: Server, hold: str, password: str = "") -> None:
    wait_for(lambda: server.get("rooms/main", password)["hold"] == hold)


def race_of(server: Server, number: int, password: str = "") -> dict[str, Any]:
    """Waits for the results of that round's race."""

    def result_id() -> str:
        rounds = server.get("championships/cup", password)["rounds"]
        return str(rounds[number - 1]["sessions"][-1]["result_id"] or "")

    return dict(server.get(f"results/{wait_for(result_id)}", password))
