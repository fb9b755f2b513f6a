"""Every car on every built-in track, full grids and crashes, as the first release recorded them.

`reported.jsonl` in each folder holds what that release said of its files.
"""

import json
from pathlib import Path
from typing import Any

import pytest

from programs import ROOT, ask


def reported(folder: str) -> list[dict[str, Any]]:
    lines = (ROOT / "tests/golden/v1" / folder / "reported.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in lines.splitlines()]


@pytest.mark.parametrize("path", ["scalar", "widest"])
@pytest.mark.parametrize("folder", ["laps", "races"])
def test_each_file_has_the_same_bits(
    folder: str, path: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    if path == "scalar":
        monkeypatch.setenv("CHICANE_SIMD", path)
    pins = reported(folder)
    assert len(pins) == len(list(Path(folder).iterdir())) - 1
    for pin, verdict in zip(pins, ask(f"chicane verify {folder}"), strict=True):
        pin.pop("tables", None)
        assert {key: verdict[key] for key in pin} == pin


@pytest.mark.parametrize("pin", reported("races"), ids=lambda pin: pin["file"])
def test_each_race_has_the_same_facts(pin: dict[str, Any]) -> None:
    """The order of the classification is no part of a physics revision."""
    (results,) = ask(f"chicane results {pin['file']}")
    for name, table in pin["tables"].items():
        rows = [[row[column] for column in table["columns"]] for row in results[name]]
        assert sorted(rows, key=str) == sorted(table["rows"], key=str), name
