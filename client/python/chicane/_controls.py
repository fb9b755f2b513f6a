"""What a policy sees and does. The environments and `drive` share all of it."""

import ctypes
import dataclasses
import reprlib
from collections.abc import Sequence
from typing import Final, Literal, TypedDict, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chicane._arguments import real, whole
from chicane._library import CSensors

Floats = NDArray[np.float32]

# In the order of their bits.
Button = Literal[
    "handbrake",
    "boost",
    "drs",
    "manual",
    "shift_up",
    "shift_down",
    "reverse",
    "clutch",
    "abs_off",
    "tcs_off",
    "reset",
]
BUTTONS: Final = get_args(Button)

OBSERVATION_SIZE: Final = 96
ACTION: Final = np.dtype([("steer", "f4"), ("throttle", "f4"), ("brake", "f4"), ("buttons", "u4")])


class Sensor:
    """Where each reading is in an observation: `observation[..., Sensor.SPEED_MPS]`."""

    SPEED_MPS: Final = 0
    SIDE_SPEED_MPS: Final = 1
    YAW_RATE_RADPS: Final = 2
    HEADING_RAD: Final = 3
    TRACK_POSITION: Final = 4
    STATION_M: Final = 5
    OFF_TRACK: Final = 6
    STEER_RAD: Final = 7
    ENGINE_RPM: Final = 8
    GEAR: Final = 9
    BOOST: Final = 10
    SLIPSTREAM: Final = 11
    DAMAGE_M: Final = 12
    WHEEL_SPEED_MPS: Final = slice(13, 17)
    RANGE_M: Final = slice(17, 36)
    ROAD_X_M: Final = slice(36, 46)
    ROAD_Y_M: Final = slice(46, 56)
    ROAD_CURVATURE_PER_M: Final = slice(56, 66)
    ROAD_WIDTH_M: Final = slice(66, 76)
    RIVAL_DISTANCE_M: Final = slice(76, 80)
    RIVAL_X_M: Final = slice(80, 84)
    RIVAL_Y_M: Final = slice(84, 88)
    RIVAL_VX_MPS: Final = slice(88, 92)
    RIVAL_VY_MPS: Final = slice(92, 96)


class ControlOptions(TypedDict, total=False):
    action_repeat: int
    buttons: Sequence[Button]
    range_angles_rad: ArrayLike | None
    road_ahead_m: ArrayLike | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class Controls:
    action_repeat: int = 4
    buttons: Sequence[Button] = ()
    range_angles_rad: ArrayLike | None = None
    road_ahead_m: ArrayLike | None = None

    def __post_init__(self) -> None:
        whole("action_repeat", self.action_repeat, 1, 240)
        # A set would not do, since the order is that of the action's numbers.
        if not isinstance(self.buttons, Sequence) or not set(self.buttons) <= set(BUTTONS):
            raise ValueError(f"`buttons` is {self.buttons!r}; expected a list of some of {BUTTONS}")

    def sensors(self) -> CSensors:
        angles = _c_floats("range_angles_rad", self.range_angles_rad)
        distances = _c_floats("road_ahead_m", self.road_ahead_m)
        return CSensors(angles, distances, len(angles or ()), len(distances or ()))


class Actions:
    """An array of `chicane_action`s, which ctypes takes as its address."""

    def __init__(self, buttons: Sequence[Button], shape: tuple[int, ...]) -> None:
        self._bits = [(button, np.uint32(1 << BUTTONS.index(button))) for button in buttons]
        self._shape = (*shape, 2 + len(buttons))
        actions = np.zeros(shape, ACTION)
        self._as_parameter_ = ctypes.c_void_p(actions.ctypes.data)
        self._steer, self._throttle = actions["steer"], actions["throttle"]
        self._brake, self._buttons = actions["brake"], actions["buttons"]

    def write(self, actions: ArrayLike) -> None:
        """Takes a policy's. The library clamps them, which picks one pedal, and refuses NaN."""
        levels = np.asarray(actions)
        if levels.dtype != np.float32:
            if levels.dtype.kind not in "biuf":
                raise TypeError(f"an action is {reprlib.repr(actions)}; expected numbers")
            levels = levels.astype(float).clip(-1, 1)
        if levels.shape != self._shape:
            raise ValueError(f"an action has the shape {levels.shape}; expected {self._shape}")
        self._steer[...] = levels[..., 0]
        self._throttle[...] = levels[..., 1]
        np.negative(self._throttle, out=self._brake)
        if self._bits:
            self._buttons.fill(0)
        for column, (button, bit) in enumerate(self._bits, start=2):
            if np.isnan(levels[..., column]).any():
                raise ValueError(f"an action has NaN for the button {button!r}")
            self._buttons |= (levels[..., column] > 0) * bit


def _c_floats(name: str, values: ArrayLike | None) -> ctypes.Array[ctypes.c_float] | None:
    if values is None:
        return None
    numbers = [real(name, value) for value in np.ravel(values).tolist()]
    return (ctypes.c_float * len(numbers))(*numbers)
