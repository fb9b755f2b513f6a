"""Servers that share a database and a key."""

import shlex
from contextlib import AbstractContextManager
from pathlib import Path

from programs import Server, hosting

FLEET_KEY = f"chicane-secret-key-1 {bytes(range(32)).hex()}\n"


def fleet_server(
    name: str, database: str, config: str = "", flags: str = "", *, own_key: bool = False
) -> AbstractContextManager[Server]:
    """Its data folder is `name`, so the same name restarts a server."""
    Path(f"{name}.toml").write_text(f'name = "{name}"\nport = 0\nhttp_port = 0\n{config}')
    if not own_key and not Path(name).exists():
        Path(name).mkdir()
        Path(name, "server.key").write_text(FLEET_KEY)
    return hosting(f"{name}.toml", f"--data {name} --database {shlex.quote(database)} {flags}")
