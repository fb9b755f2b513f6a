import os
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

from postgres import Postgres, running_postgres
from programs import BUILD, ROOT
from workplace import move_into

os.environ["CHICANE_LIBRARY"] = str(BUILD / "lib/libchicane.so")
sys.path.insert(0, str(ROOT / "client/python"))


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    move_into(tmp_path, monkeypatch)


@pytest.fixture(scope="session")
def postgres() -> Iterator[Postgres]:
    with running_postgres() as server:
        yield server


@pytest.fixture
def database(postgres: Postgres) -> str:
    """The URL of an empty one."""
    postgres.start()
    return postgres.create_database()
