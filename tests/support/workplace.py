"""The folder that a test of whole programs works in."""

from pathlib import Path

import pytest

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
