"""chicane.h, as ctypes declares it. A call releases the GIL, and raises the errors it returns."""

import ctypes
import enum
import os
from ctypes import c_char, c_char_p, c_double, c_float, c_int, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

API_VERSION = 3


class Error(Exception):
    """A file, a ghost or a connection is at fault. A bad argument is a ValueError."""


class VerificationError(Error):
    """A ghost or a replay is not a true record."""


class Status(enum.IntEnum):
    OK = 0
    ENDED = 2
    BAD_ARGUMENT = -1
    NOT_VERIFIED = -4


class CSensors(ctypes.Structure):
    _fields_ = (
        ("range_angles_rad", ctypes.POINTER(c_float)),
        ("road_ahead_m", ctypes.POINTER(c_float)),
        ("range_angle_count", c_uint32),
        ("road_ahead_count", c_uint32),
    )


class CRainPoint(ctypes.Structure):
    _fields_ = (("at_s", c_uint32), ("rain", c_float))


class CSceneOptions(ctypes.Structure):
    _fields_ = (
        ("api_version", c_uint32),
        ("opponents", c_uint32),
        ("track", c_char_p),
        ("car", c_char_p),
        ("skill", c_char_p),
        ("damage", c_char_p),
        ("circuit", c_char_p),
        ("track_width_m", c_double),
        ("sensors", ctypes.POINTER(CSensors)),
        ("learners", c_uint32),
        ("race_rules", c_uint32),
        ("laps", c_uint32),
        ("car_count", c_uint32),
        ("cars", ctypes.POINTER(c_char_p)),
        ("record_limit_s", c_double),
        ("fuel_rate", c_float),
        ("wear_rate", c_float),
        ("stops", c_uint32),
        ("rain_count", c_uint32),
        ("rain", ctypes.POINTER(CRainPoint)),
        ("random_rain", c_uint32),
        ("pit_lane", ctypes.c_int32),
        ("flags", ctypes.c_int32),
        ("episode_s", c_double),
    )


class CPlacement(ctypes.Structure):
    _fields_ = (
        ("station_m", c_float),
        ("offset_m", c_float),
        ("heading_rad", c_float),
        ("speed_mps", c_float),
    )


class CStart(ctypes.Structure):
    _fields_ = (
        ("api_version", c_uint32),
        ("placement_count", c_uint32),
        ("placements", ctypes.POINTER(CPlacement)),
        ("ballast_kg", ctypes.POINTER(c_float)),
        ("seed", c_uint64),
        ("grip", c_float),
        ("shuffle", c_uint32),
    )


class CView(ctypes.Structure):
    _fields_ = (
        ("api_version", c_uint32),
        ("learner", c_uint32),
        ("width", c_uint32),
        ("height", c_uint32),
        ("span_m", c_float),
    )


class CVerdict(ctypes.Structure):
    _fields_ = (
        ("api_version", c_uint32),
        ("witnessed", c_uint32),
        ("lap_s", c_double),
        ("ticks", c_uint64),
        ("final_hash", c_uint64),
        ("track_id", c_char * 65),
        ("car_id", c_char * 65),
    )


class CClientOptions(ctypes.Structure):
    _fields_ = (
        ("api_version", c_uint32),
        ("leave_after_race", c_uint32),
        ("server", c_char_p),
        ("name", c_char_p),
        ("car", c_char_p),
        ("key_file", c_char_p),
        ("password", c_char_p),
        ("server_key", c_char_p),
        ("sensors", ctypes.POINTER(CSensors)),
    )


def _load() -> ctypes.CDLL:
    path = os.environ.get("CHICANE_LIBRARY") or Path(__file__).with_name("libchicane.so")
    try:
        return ctypes.CDLL(os.fspath(path))
    except OSError as error:
        advice = "run `pip install .` in the checkout, or set CHICANE_LIBRARY"
        raise ImportError(f"{error}; {advice}") from None


def _check(status: Any, *_call: object) -> Any:  # noqa: ANN401
    if status >= 0:
        return status
    kinds = {Status.BAD_ARGUMENT: ValueError, Status.NOT_VERIFIED: VerificationError}
    raise kinds.get(status, Error)(c.chicane_error().decode(errors="replace"))


def _declare(name: str, result: type | None, *arguments: type) -> None:
    function = getattr(c, f"chicane_{name}")
    function.restype = result
    function.argtypes = arguments
    if result is c_int:
        function.errcheck = _check


c = _load()
_declare("error", c_char_p)
_declare("version", c_char_p)
_declare("scene_load", c_int, c_void_p, c_void_p)
_declare("scene_track_length_m", c_double, c_void_p)
_declare("scene_bounds", c_int, c_void_p, c_void_p, c_void_p)
_declare("scene_free", None, c_void_p)
_declare("world_make", c_int, c_void_p, c_void_p)
_declare("world_free", None, c_void_p)
_declare("world_start", c_int, c_void_p, c_void_p)
_declare("world_remove", c_int, c_void_p, c_uint32)
_declare("world_observe", c_int, c_void_p, c_void_p, c_void_p)
_declare("world_report", c_int, c_void_p, c_void_p)
_declare("world_render", c_int, c_void_p, c_void_p, c_void_p)
_declare("world_save_ghost", c_int, c_void_p, c_char_p, c_char_p, c_char_p)
_declare("world_save_replay", c_int, c_void_p, c_char_p, c_char_p, c_char_p)
_declare("world_snapshot", c_int, c_void_p, c_void_p)
_declare("world_restore", c_int, c_void_p, c_void_p)
_declare("snapshot_save", c_int, c_void_p, c_void_p, c_void_p)
_declare("snapshot_load", c_int, c_void_p, c_char_p, c_uint64, c_void_p)
_declare("snapshot_free", None, c_void_p)
_declare("batch_make", c_int, c_void_p, c_uint32, c_uint32, c_void_p)
_declare("batch_free", None, c_void_p)
_declare("batch_step", c_int, c_void_p, c_void_p, c_uint32, c_void_p, c_void_p)
_declare("batch_report", c_int, c_void_p, c_void_p)
_declare("batch_snapshot", c_int, c_void_p, c_void_p)
_declare("batch_restore", c_int, c_void_p, c_void_p)
_declare("verify", c_int, c_char_p, c_void_p)
_declare("client_join", c_int, c_void_p, c_void_p)
_declare("client_wait", c_int, c_void_p, c_double, c_void_p, c_void_p)
_declare("client_act", c_int, c_void_p, c_void_p, c_uint32)
_declare("client_free", None, c_void_p)
