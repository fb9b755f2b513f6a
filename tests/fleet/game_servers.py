"""Servers under Agones, each beside a stand-in for its sidecar."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from programs import Server, hosting
from sidecar import Sidecar

# Whoever joins it waits for others who never come.
WAITING_ROOM = '[[room]]\nname = "main"\nwait_for = 8\n'


@contextmanager
def game_server(
    sidecar: Sidecar, config: str = WAITING_ROOM, flags: str = "", database: str = ""
) -> Iterator[Server]:
    """It is Ready, or has been. Its data folder has the sidecar's name."""
    file = Path(f"{sidecar.name}.toml")
    file.write_text(f'data = "{sidecar.name}"\nport = 0\nhttp_port = 0\n{config}')
    if database:
        flags += f" --database {shlex.quote(database)}"
    with (
        patch.dict(os.environ, sidecar.environment),
        hosting(str(file), f"--agones {flags}") as server,
    ):
        sidecar.terminate = server.process.terminate
        sidecar.wait_until(lambda: "Ready" in sidecar.states)
        yield server
