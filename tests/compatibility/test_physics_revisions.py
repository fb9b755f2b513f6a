"""Laps and races on every built-in track, as each release recorded them.

`reported.jsonl` in each folder holds what that release said of its files.
"""

import json
from pathlib import Path
from typing import Any

import pytest

from programs import ROOT, ask, columns

GOLDEN = ROOT / "tests/golden"


def reported(release: str, folder: str) -> list[dict[str, Any]]:
    lines = (GOLDEN / release / folder / "reported.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in lines.splitlines()]


@pytest.mark.parametrize(("release", "revision"), [("v1", 1), ("v1.1", 2)])
def test_a_revision_has_not_changed_by_a_bit(
    release: str, revision: int, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(GOLDEN / release)
    pins = [line.split() for line in Path("physics/hashes.txt").read_text().splitlines()]
    assert columns(ask("chicane verify physics"), "final_hash", "file", "physics_revision") == [
        (final_hash, f"physics/{name}", revision) for final_hash, name in pins
    ]


@pytest.mark.parametrize("path", ["scalar", "widest"])
@pytest.mark.parametrize(
    ("release", "folder"), [("v1", "laps"), ("v1", "races"), ("v1.1", "races")]
)
def test_each_file_has_the_same_bits(
    release: str, folder: str, path: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(GOLDEN / release)
    if path == "scalar":
        monkeypatch.setenv("CHICANE_SIMD", path)
    pins = reported(release, folder)
    assert len(pins) == len(list(Path(folder).iterdir())) - 1
    for pin, verdict in zip(pins, ask(f"chicane verify {folder}"), strict=True):
        pin.pop("tables", None)
        assert {key: verdict[key] for key in pin} == pin


@pytest.mark.parametrize(
    ("release", "pin"),
    [
        pytest.param(release, pin, id=f"{release}/{pin['file']}")
        for release in ("v1", "v1.1")
        for pin in reported(release, "races")
    ],
)
def test_each_race_has_the_same_facts(release: str, pin: dict[str, Any]) -> None:
    """The order of the classification is no part of a physics revision."""
    (results,) = ask(f"chicane results {GOLDEN / release / pin['file']}")
    for name, table in pin["tables"].items():
        rows = [[row[column] for column in table["columns"]] for row in results[name]]
        assert sorted(rows, key=str) == sorted(table["rows"], key=str), name
