"""What the library says of a bot's race, and of a file."""

import ctypes
import dataclasses
from typing import Final

import numpy as np

from chicane._arguments import Name, text
from chicane._library import API_VERSION, CVerdict, c


@dataclasses.dataclass(frozen=True)
class Progress:
    """How a bot is doing on a server. A lap time is 0 until there is one."""

    time_s: float
    distance_m: float
    last_lap_s: float
    best_lap_s: float
    x_m: float
    y_m: float
    z_m: float
    yaw_rad: float
    laps: int
    position: int
    starts: int


PROGRESS: Final = np.dtype(
    {
        "names": [field.name for field in dataclasses.fields(Progress)],
        "formats": ["f8"] * 7 + ["f4"] + ["u4"] * 3,
    }
)

REPORT: Final = np.dtype(
    [
        ("contact_s", "f8"),
        ("off_track_s", "f8"),
        ("penalty_s", "f8"),
        ("steps", "u8"),
        ("car_contacts", "u4"),
        ("wall_contacts", "u4"),
        ("grip", "f4"),
        ("ballast_kg", "f4"),
        ("finished", "u4"),
        ("out", "u4"),
    ]
)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Verdict:
    """What simulating a file again has proved. `lap_s` is 0 for a replay."""

    lap_s: float
    ticks: int
    final_hash: str
    witnessed: bool
    track_id: str
    car_id: str


def verify(path: Name) -> Verdict:
    """Simulates a ghost or a replay again. Raises VerificationError unless it is a true record."""
    found = CVerdict(api_version=API_VERSION)
    c.chicane_verify(text("path", path), ctypes.byref(found))
    return Verdict(
        lap_s=found.lap_s,
        ticks=found.ticks,
        final_hash=f"{found.final_hash:016x}",
        witnessed=bool(found.witnessed),
        track_id=found.track_id.decode(),
        car_id=found.car_id.decode(),
    )
