"""A moment of an episode, in memory or as bytes."""

import ctypes
from typing import Self

from chicane._handle import Handle
from chicane._library import c


class Snapshot:
    """All of one world's episode at one moment. An environment's `snapshot` makes it.

    It never changes. It can be pickled, and fits any environment with the same options.
    """

    def __init__(self, source: Handle | bytes) -> None:
        if not isinstance(source, Handle | bytes):
            raise ValueError("the snapshot is damaged")
        self._source = source

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        if isinstance(self._source, bytes):
            return type(self), (self._source,)
        size = ctypes.c_uint64()
        c.chicane_snapshot_save(self._source, None, ctypes.byref(size))
        saved = ctypes.create_string_buffer(size.value)
        c.chicane_snapshot_save(self._source, saved, ctypes.byref(size))
        return type(self), (saved.raw,)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def _load(self, scene: Handle) -> Handle:
        """Bytes need a scene to be driven in, which only the first `restore` pays for."""
        if isinstance(saved := self._source, bytes):
            saved = self._source = Handle.make(
                c.chicane_snapshot_load, c.chicane_snapshot_free, scene, saved, len(saved)
            )
        return saved
