"""What the library says of each learner, as observations and as `info`."""

from typing import Any, Final

import numpy as np

from chicane._controls import OBSERVATION_SIZE, Floats
from chicane._endings import IS_REMOVAL, NAMES, Endings
from chicane._handle import Handle
from chicane._library import c
from chicane._results import PROGRESS, REPORT
from chicane._task import Task

Info = dict[str, Any]

PROGRESS_KEYS: Final = tuple(name for name in PROGRESS.names or () if name != "starts")
REPORT_KEYS: Final = tuple(name for name in REPORT.names or () if name != "out")
INFO_KEYS: Final = (*PROGRESS_KEYS, *REPORT_KEYS, "removed", "ending")


class Readings:
    """A row for each learner, world by world. The library writes in place, so hand out only copies.

    Addresses are kept, since finding them would cost more than a step of a few worlds.
    """

    def __init__(self, task: Task, worlds: int, learners: int) -> None:
        self._learners = learners
        self.observations: Floats = np.zeros((worlds * learners, OBSERVATION_SIZE), np.float32)
        self.progress = np.zeros(worlds * learners, PROGRESS)
        self.reports = np.zeros(worlds * learners, REPORT)
        self.endings = Endings(task, self.observations, self.progress, self.reports)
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
        ending = self.endings.codes.item(row)
        values = (
            *self.progress.item(row)[: len(PROGRESS_KEYS)],
            *self.reports.item(row)[: len(REPORT_KEYS)],
            IS_REMOVAL.item(ending),
            NAMES.item(ending),
        )
        info = dict(zip(INFO_KEYS, values, strict=True))
        info["finished"] = bool(info["finished"])
        return self.observations[row].copy(), info

    def of_all(self) -> tuple[Floats, Info]:
        # NumPy's own copy would go field by field.
        progress = np.frombuffer(bytearray(self.progress.tobytes()), PROGRESS)
        reports = np.frombuffer(bytearray(self.reports.tobytes()), REPORT)
        info: Info = {key: progress[key] for key in PROGRESS_KEYS}
        info |= {key: reports[key] for key in REPORT_KEYS}
        info["finished"] = info["finished"].astype(np.bool_)
        info["removed"] = IS_REMOVAL[self.endings.codes]
        info["ending"] = NAMES[self.endings.codes]
        return self.observations.copy(), info
