"""What the library says of each learner, as observations and as `info`."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from chicane._controls import OBSERVATION_SIZE, Floats
from chicane._handle import Handle
from chicane._library import c
from chicane._results import PROGRESS, REPORT

Info = dict[str, Any]
Flags = NDArray[np.bool_]

PROGRESS_KEYS: Final = tuple(name for name in PROGRESS.names or () if name != "starts")
REPORT_KEYS: Final = REPORT.names or ()
FLAG_KEYS: Final = ("finished", "removed")
INFO_KEYS: Final = PROGRESS_KEYS + REPORT_KEYS


class Readings:
    """A row for each learner, world by world. The library writes in place, so hand out only copies.

    Addresses are kept, since finding them would cost more than a step of a few worlds.
    """

    def __init__(self, worlds: int, learners: int) -> None:
        self._learners = learners
        self.observations: Floats = np.zeros((worlds * learners, OBSERVATION_SIZE), np.float32)
        self.progress = np.zeros(worlds * learners, PROGRESS)
        self.reports = np.zeros(worlds * learners, REPORT)
        self.observations_at = self.observations.ctypes.data
        self.progress_at = self.progress.ctypes.data
        self.reports_at = self.reports.ctypes.data

    def read_world(self, index: int, world: Handle) -> None:
        row = index * self._learners
        c.chicane_world_observe(
            world,
            self.observations_at + row * self.observations.strides[0],
            self.progress_at + row * PROGRESS.itemsize,
        )
        c.chicane_world_report(world, self.reports_at + row * REPORT.itemsize)

    def of_row(self, row: int) -> tuple[Floats, Info]:
        values = (*self.progress.item(row)[: len(PROGRESS_KEYS)], *self.reports.item(row))
        info = dict(zip(INFO_KEYS, values, strict=True))
        for key in FLAG_KEYS:
            info[key] = bool(info[key])
        return self.observations[row].copy(), info

    def of_all(self) -> tuple[Floats, Info]:
        # NumPy's own copy would go field by field.
        progress = np.frombuffer(bytearray(self.progress.tobytes()), PROGRESS)
        reports = np.frombuffer(bytearray(self.reports.tobytes()), REPORT)
        info = {key: progress[key] for key in PROGRESS_KEYS}
        for key in REPORT_KEYS:
            info[key] = reports[key].astype(np.bool_) if key in FLAG_KEYS else reports[key]
        return self.observations.copy(), info
