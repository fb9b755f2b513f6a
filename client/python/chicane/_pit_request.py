"""The four numbers of a Chicane-v2 action that ask for a pit stop: stop, fuel, tyres and repair."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from chicane._arguments import real
from chicane._sensor import Tyres

PIT_FIELDS: Final = [
    ("pit_stop", "u4"),
    ("pit_fuel", "f4"),
    ("pit_tyres", "u4"),
    ("pit_repair", "u4"),
]


def pit_request(
    stop: bool = True, *, fuel: float = 0, tyres: Tyres | None = None, repair: bool = False
) -> NDArray[np.float32]:
    """The numbers that follow steer and pedal. The crew fills the tank up to the share `fuel`."""
    if not 0 <= real("fuel", fuel) <= 1:
        raise ValueError(f"`fuel` is {fuel}; expected a share of the tank, from 0 to 1")
    if tyres is not None and tyres not in list(Tyres):
        raise ValueError(f"`tyres` is {tyres!r}; expected one of chicane.Tyres, or None")
    tyre_level = 0 if tyres is None else (tyres - 0.5) / len(Tyres)
    return np.array([bool(stop), fuel, tyre_level, bool(repair)], np.float32)


def write_pit_requests(levels: NDArray[np.floating], actions: NDArray[np.void]) -> None:
    """The compounds share the range from 0 to 1 evenly."""
    if np.isnan(levels).any():
        raise ValueError("an action has NaN in its pit request")
    actions["pit_stop"] = levels[..., 0] > 0
    actions["pit_fuel"] = levels[..., 1]
    actions["pit_tyres"] = np.ceil(levels[..., 2].clip(0, 1) * len(Tyres))
    actions["pit_repair"] = levels[..., 3] > 0
