import os
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

from programs import BUILD, ROOT

os.environ["CHICANE_LIBRARY"] = str(BUILD / "lib/libchicane.so")
sys.path.insert(0, str(ROOT / "client/python"))

# A lap takes about 11 s.
TRACK = """
name = "Loop"
sections = [
  { straight_m = 20 }, { left_deg = 180, radius_m = 18 },
  { straight_m = 40 }, { left_deg = 180, radius_m = 18 }, { straight_m = 20 },
]
road = { width_m = 12, kerb_m = 0, barrier_m = 0 }
"""


def move_into(folder: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    monkeypatch.setenv("CHICANE_ADMIN_TOKEN", "the-token-of-the-tests")
    monkeypatch.delenv("CHICANE_DATABASE", raising=False)
    Path("loop.toml").write_text(TRACK)
    Path("password").write_text("open sesame\n")


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    move_into(tmp_path, monkeypatch)


@pytest.fixture(scope="module")
def module_folder(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """For a server that a module's tests share."""
    folder = tmp_path_factory.mktemp("module")
    with pytest.MonkeyPatch.context() as monkeypatch:
        move_into(folder, monkeypatch)
        yield folder
