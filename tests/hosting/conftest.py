import os
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

from programs import BUILD, ROOT
from workplace import move_into

os.environ["CHICANE_LIBRARY"] = str(BUILD / "lib/libchicane.so")
sys.path.insert(0, str(ROOT / "client/python"))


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
