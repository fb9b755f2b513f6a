"""Servers with a broadcast, and what it gives."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from programs import Server, hosting, wait_for

PASSWORD = "open sesame"
LOCKED = 'password_file = "password"'
INDEX = "api/v1/rooms/main/live"
LONG_RACE = "laps = 1000\nbots = 2"


def write_config(**rooms: str) -> str:
    tables = [
        f'[[room]]\nname = "{name}"\ntracks = ["loop.toml"]\n{keys}' for name, keys in rooms.items()
    ]
    Path("server.toml").write_text("\n".join(['port = 0\nhttp_port = 0\ndata = "data"', *tables]))
    return "server.toml"


def serve(**rooms: str) -> AbstractContextManager[Server]:
    return hosting(write_config(**rooms))


def await_index(
    server: Server, state: str = "running", chunks: int = 1, password: str = ""
) -> dict[str, Any]:
    def find() -> dict[str, Any] | None:
        index = dict(server.get("rooms/main/live", password))
        return index if index["state"] == state and len(index["chunks"]) >= chunks else None

    return wait_for(find)


def fetch_piece(server: Server, path: str, password: str = "") -> bytes:
    answer = server.fetch(path.removeprefix("/"), password)
    assert answer.status == 200, answer.body
    return answer.body


def fetch_listed(server: Server, index: dict[str, Any]) -> dict[str, bytes]:
    """The head and the chunks, in their order."""
    return {path: fetch_piece(server, path) for path in [index["head"], *index["chunks"]]}
