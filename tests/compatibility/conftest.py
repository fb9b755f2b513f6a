import os
import shutil
import sys
from pathlib import Path

import pytest

from programs import BUILD, ROOT

os.environ["CHICANE_LIBRARY"] = str(BUILD / "lib/libchicane.so")
sys.path.insert(0, str(ROOT / "client/python"))


@pytest.fixture(autouse=True)
def _in_a_copy_of_version_1(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    copy = shutil.copytree(ROOT / "tests/golden/v1", tmp_path / "v1")
    monkeypatch.chdir(copy)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(copy / "config"))
    monkeypatch.delenv("CHICANE_DATABASE", raising=False)
