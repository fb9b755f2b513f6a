"""What the library says of each learner, as observations and as `info`."""

import operator
from typing import Any, Final

import numpy as np

from chicane._controls import Floats
from chicane._endings import IS_REMOVAL, NAMES, Endings
from chicane._handle import Handle
from chicane._library import c
from chicane._results import PROGRESS, REPORT
from chicane._task import Task

Info = dict[str, Any]

PROGRESS_KEYS: Final = tuple(name for name in PROGRESS.names or () if name != "starts")
REPORT_KEYS: Final = tuple(name for name in REPORT.names or () if name != "out")
INFO_KEYS: Final = (*PROGRESS_KEYS, *REPORT_KEYS, "removed", "ending")

_progress_columns: Final = operator.itemgetter(*PROGRESS_KEYS)
_report_columns: Final = operator.itemgetter(*REPORT_KEYS)


class Readings:
    """A row for each learner, world by world. The library writes in place, so hand out only copies.

    Addresses are kept, since finding them would cost more than a step of a few worlds.
    """

    def __init__(self, task: Task, worlds: int, learners: int) -> None:
        self._learners = learners
        self.observations: Floats = np.zeros((worlds * learners, task.observation_size), np.float32)
        self.progress = np.zeros(worlds * learners, PROGRESS)
        self.reports = np.zeros(worlds * learners, REPORT)
        self.endings = Endings(task, self.observations, self.progress, self.reports)
        self._progress_bytes = self.progress.view(np.uint8).data
        self._report_bytes = self.reports.view(np.uint8).data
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

    def of_all(self, besides: Info) -> tuple[Floats, Info]:
        """`info` also gets the items of `besides`."""
        info = besides.copy()
        # NumPy's own copy would go field by field.
        progress = np.frombuffer(bytearray(self._progress_bytes), PROGRESS)
        reports = np.frombuffer(bytearray(self._report_bytes), REPORT)
        info.update(zip(PROGRESS_KEYS, _progress_columns(progress), strict=True))
        info.update(zip(REPORT_KEYS, _report_columns(reports), strict=True))
        info["finished"] = info["finished"].astype(np.bool_)
        codes = self.endings.codes
        if np.count_nonzero(codes):
            info["removed"], info["ending"] = IS_REMOVAL[codes], NAMES[codes]
        else:
            info["removed"] = np.zeros(len(codes), np.bool_)
            info["ending"] = np.empty(len(codes), object)  # It is filled with None.
        return self.observations.copy(), info
