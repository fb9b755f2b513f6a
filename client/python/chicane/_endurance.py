"""The options for fuel, wear, rain, stops and flags, which are named as in a room's config."""

import dataclasses
import reprlib
from collections.abc import Iterable, Sequence
from typing import Final, Literal, TypedDict

from chicane._arguments import pair, real, whole
from chicane._library import CRainPoint, CSceneOptions

Rain = Literal["none", "random"] | Sequence[tuple[int, float]] | None

MOST_STOPS: Final = 100
LONGEST_SESSION_S: Final = 86_400


class EnduranceOptions(TypedDict, total=False):
    fuel_rate: float
    wear_rate: float
    stops: int
    rain: Rain
    pit_lane: bool | None
    flags: bool | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class Endurance:
    fuel_rate: float = 0
    wear_rate: float = 0
    stops: int = 0
    rain: Rain = None
    pit_lane: bool | None = None
    flags: bool | None = None

    def add_endurance(self, scene: CSceneOptions) -> None:
        scene.fuel_rate = real("fuel_rate", self.fuel_rate)
        scene.wear_rate = real("wear_rate", self.wear_rate)
        scene.stops = whole("stops", self.stops, 0, MOST_STOPS)
        scene.pit_lane = _switch("pit_lane", self.pit_lane)
        scene.flags = _switch("flags", self.flags)
        if isinstance(self.rain, str) and self.rain in ("none", "random"):
            scene.random_rain = self.rain == "random"
        elif self.rain is not None:
            points = _forecast(self.rain)
            scene.rain_count = len(points)
            scene.rain = (CRainPoint * len(points))(*points)


def asked_features(scene: CSceneOptions) -> list[str]:
    """The options that make a scene more than a sprint."""
    asked = {
        "fuel_rate": scene.fuel_rate != 0,
        "wear_rate": scene.wear_rate != 0,
        "stops": scene.stops > 0,
        "rain": scene.rain_count > 0 or scene.random_rain,
        "pit_lane": scene.pit_lane > 0,
        "flags": scene.flags > 0,
    }
    return [name for name, is_asked in asked.items() if is_asked]


def _switch(name: str, value: bool | None) -> int:
    """CHICANE_ON, CHICANE_OFF, or the default."""
    if value not in (None, True, False):
        raise TypeError(f"`{name}` is {value!r}; expected True, False or None")
    return 0 if value is None else 1 if value else -1


def _forecast(rain: object) -> list[CRainPoint]:
    if isinstance(rain, str) or not isinstance(rain, Iterable):
        raise ValueError(
            f"`rain` is {reprlib.repr(rain)}; expected 'random', or (seconds, rain) points"
        )
    points = []
    for point in rain:
        at_s, level = (real("rain", number) for number in pair("rain", point))
        if not (0 <= at_s <= LONGEST_SESSION_S and at_s.is_integer()):
            raise ValueError(
                f"`rain` has the time {at_s}; expected whole seconds from 0 to {LONGEST_SESSION_S}"
            )
        points.append(CRainPoint(int(at_s), level))
    return points
