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
from chicane._pit_request import PIT_FIELDS, write_pit_requests
from chicane._sensor import OBSERVATION_SIZES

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

DRIVING_FIELDS: Final = [("steer", "f4"), ("throttle", "f4"), ("brake", "f4"), ("buttons", "u4")]


class ControlOptions(TypedDict, total=False):
    version: int
    action_repeat: int
    buttons: Sequence[Button]
    range_angles_rad: ArrayLike | None
    road_ahead_m: ArrayLike | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class Controls:
    version: int = 1
    action_repeat: int = 4
    buttons: Sequence[Button] = ()
    range_angles_rad: ArrayLike | None = None
    road_ahead_m: ArrayLike | None = None

    def __post_init__(self) -> None:
        whole("version", self.version, 1, 2)
        whole("action_repeat", self.action_repeat, 1, 240)
        # A set would not do, since the order is that of the action's numbers.
        if not isinstance(self.buttons, Sequence) or not set(self.buttons) <= set(BUTTONS):
            raise ValueError(f"`buttons` is {self.buttons!r}; expected a list of some of {BUTTONS}")

    @property
    def has_endurance(self) -> bool:
        return self.version >= 2

    @property
    def api_version(self) -> int:
        """The version of chicane.h whose structs hold these observations and actions."""
        return 3 if self.has_endurance else 2

    @property
    def observation_size(self) -> int:
        return OBSERVATION_SIZES[self.version]

    @property
    def action_size(self) -> int:
        return 2 + len(PIT_FIELDS) * self.has_endurance + len(self.buttons)

    def sensors(self) -> CSensors:
        angles = _c_floats("range_angles_rad", self.range_angles_rad)
        distances = _c_floats("road_ahead_m", self.road_ahead_m)
        return CSensors(angles, distances, len(angles or ()), len(distances or ()))


class Actions:
    """An array of `chicane_action`s, which ctypes takes as its address."""

    def __init__(self, controls: Controls, shape: tuple[int, ...]) -> None:
        buttons = controls.buttons
        self._bits = [(button, np.uint32(1 << BUTTONS.index(button))) for button in buttons]
        self._shape = (*shape, controls.action_size)
        self._first_button = controls.action_size - len(buttons)
        self._has_pit_request = controls.has_endurance
        fields = DRIVING_FIELDS + (PIT_FIELDS if self._has_pit_request else [])
        self._actions = actions = np.zeros(shape, fields)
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
        if self._has_pit_request:
            write_pit_requests(levels[..., 2 : self._first_button], self._actions)
        if self._bits:
            self._buttons.fill(0)
        for column, (button, bit) in enumerate(self._bits, start=self._first_button):
            if np.isnan(levels[..., column]).any():
                raise ValueError(f"an action has NaN for the button {button!r}")
            self._buttons |= (levels[..., column] > 0) * bit


def _c_floats(name: str, values: ArrayLike | None) -> ctypes.Array[ctypes.c_float] | None:
    if values is None:
        return None
    numbers = [real(name, value) for value in np.ravel(values).tolist()]
    return (ctypes.c_float * len(numbers))(*numbers)
