import math
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from support import Server


@pytest.fixture(autouse=True)
def _own_keys(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


@pytest.fixture
def ring(tmp_path: Path) -> Path:
    """An anticlockwise circle about (1000, 0), 30 m in radius and 14 m wide."""
    turns = [math.tau * point / 60 for point in range(60)]
    rows = [f"{1000 + 30 * math.cos(turn):.3f},{30 * math.sin(turn):.3f},7,7" for turn in turns]
    path = tmp_path / "ring.csv"
    path.write_text("\n".join(["x_m,y_m,w_tr_right_m,w_tr_left_m", *rows]))
    return path


@pytest.fixture
def host(tmp_path: Path, ring: Path) -> Iterator[Callable[..., Server]]:
    """Starts servers on the ring, or another track."""
    servers: list[Server] = []

    def start(*flags: object, once: bool = True, track: str | Path = ring) -> Server:
        folder = tmp_path / f"server-{len(servers)}"
        servers.append(Server(folder, "--track", track, *flags, once=once))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
