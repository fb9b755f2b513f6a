"""The options of an environment, and the scenes that they describe."""

import ctypes
import dataclasses
import math
from collections.abc import Sequence
from typing import Any, Final, Literal, Self

from numpy.typing import ArrayLike

from chicane._arguments import Name, check_options, pair, real, text, whole
from chicane._controls import ControlOptions, Controls
from chicane._endurance import Endurance, EnduranceOptions, asked_features
from chicane._handle import Handle
from chicane._library import API_VERSION, CSceneOptions, CView, c

Skill = Literal["novice", "amateur", "pro", "ace", "mixed"]
Damage = Literal["off", "visual", "full"]
Cars = Name | Sequence[Name]

MOST_LAPS: Final = 2**32 - 1
MOST_SEATS: Final = 64
USUAL_RECORD_S: Final = 3600
LONGEST_RECORD_S: Final = 86_400
TICKS_PER_SECOND: Final = 240


class TaskOptions(ControlOptions, EnduranceOptions, total=False):
    track: Name | Sequence[Name]
    car: Cars | Sequence[Cars]
    opponents: int
    skill: Skill
    damage: Damage
    circuit: str | None
    track_width_m: float | None
    race_rules: bool
    random_start: bool
    grip: ArrayLike | None
    ballast_kg: ArrayLike | None
    grip_range: tuple[float, float] | None
    ballast_range_kg: tuple[float, float] | None
    end_off_track: bool
    laps: int | None
    time_limit_s: float | None
    max_episode_steps: int | None
    record_limit_s: float | None
    render_mode: Literal["rgb_array"] | None
    render_size: tuple[int, int]
    render_span_m: float


@dataclasses.dataclass(frozen=True, kw_only=True)
class Task(Controls, Endurance):
    track: Name | Sequence[Name] = "circuit"
    car: Cars | Sequence[Cars] = "gt"
    opponents: int = 0
    skill: Skill = "pro"
    damage: Damage = "full"
    circuit: str | None = None
    track_width_m: float | None = None
    race_rules: bool = False
    random_start: bool = False
    grip: ArrayLike | None = None
    ballast_kg: ArrayLike | None = None
    grip_range: tuple[float, float] | None = None
    ballast_range_kg: tuple[float, float] | None = None
    end_off_track: bool = True
    laps: int | None = 1
    time_limit_s: float | None = 600
    max_episode_steps: int | None = None
    record_limit_s: float | None = None
    render_mode: Literal["rgb_array"] | None = None
    render_size: tuple[int, int] = (640, 480)
    render_span_m: float = 100

    @classmethod
    def of(cls, options: TaskOptions) -> Self:
        check_options(options, cls)
        return cls(**options)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.max_episode_steps is not None:
            whole("max_episode_steps", self.max_episode_steps, 1, 2**63)
        if self.render_mode not in (None, "rgb_array"):
            raise ValueError(f"`render_mode` is {self.render_mode!r}; expected 'rgb_array' or None")
        self.view(0)

    @property
    def last_time_s(self) -> float:
        return _duration_s("time_limit_s", self.time_limit_s)

    @property
    def metadata(self) -> dict[str, object]:
        """For Gymnasium. A video with a frame for each step plays in real time."""
        return {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND / self.action_repeat}

    def view(self, learner: int) -> CView:
        size = pair("render_size", self.render_size)
        width, height = (whole("render_size", pixels, 16, 4096) for pixels in size)
        if not 10 <= real("render_span_m", self.render_span_m) <= 10_000:
            raise ValueError(f"`render_span_m` is {self.render_span_m}; expected 10 to 10000")
        return CView(API_VERSION, learner, width, height, self.render_span_m)

    def load_scenes(self, worlds: int | None, learners: int) -> list[Handle]:
        """One for each world of a vector environment, or for a lone world if `worlds` is None.

        The worlds of a scene are together, so that they share vector lanes.
        """
        tracks = _listed(self.track)
        fields: Sequence[Any] = [self.car] if worlds is None else _listed(self.car)
        count = worlds or 1
        if not 1 <= len(tracks) <= count:
            raise ValueError(f"`track` lists {len(tracks)} tracks; expected 1 to {count}")
        if not 1 <= len(fields) <= count // len(tracks):
            raise ValueError(
                f"`car` lists {len(fields)} cars; expected 1 to {count // len(tracks)},"
                " so that each has a world on each track"
            )
        scenes = [self._load_scene(track, cars, learners) for track in tracks for cars in fields]
        return [scenes[index * len(scenes) // count] for index in range(count)]

    def _load_scene(self, track: Name, cars: Cars, learners: int) -> Handle:
        names = [text("car", "gt" if car is None else car) for car in _listed(cars)]
        if not names:
            raise ValueError("`car` is an empty list; expected at least one car")
        options = CSceneOptions(
            api_version=self.api_version,
            opponents=whole("opponents", self.opponents, 0, MOST_SEATS - learners),
            track=text("track", track),
            skill=text("skill", self.skill),
            damage=text("damage", self.damage),
            circuit=text("circuit", self.circuit),
            track_width_m=real("track_width_m", self.track_width_m or 0),
            sensors=ctypes.pointer(self.sensors()),
            learners=learners,
            race_rules=bool(self.race_rules),
            laps=0 if self.laps is None else whole("laps", self.laps, 1, MOST_LAPS),
            car_count=len(names),
            cars=(ctypes.c_char_p * len(names))(*names),
            record_limit_s=self._record_s(),
            episode_s=0 if math.isinf(self._longest_s) else min(self._longest_s, LONGEST_RECORD_S),
        )
        self.add_endurance(options)
        if not self.has_endurance and (asked := asked_features(options)):
            raise ValueError(
                f"`{asked[0]}` needs Chicane-v2, or `version=2`, whose policy can make a pit stop"
            )
        return Handle.make(c.chicane_scene_load, c.chicane_scene_free, ctypes.byref(options))

    @property
    def _longest_s(self) -> float:
        steps_s = (self.max_episode_steps or math.inf) * self.action_repeat / TICKS_PER_SECOND
        return min(self.last_time_s, steps_s)

    def _record_s(self) -> float:
        """By default, an episode that has a limit is recorded whole."""
        if self.record_limit_s is not None:
            return _duration_s("record_limit_s", self.record_limit_s)
        if math.isinf(self._longest_s):
            return USUAL_RECORD_S
        return min(max(self._longest_s, USUAL_RECORD_S), LONGEST_RECORD_S)


def _listed(value: object) -> Sequence[Any]:
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return value
    return [value]


def _duration_s(name: str, value: float | None) -> float:
    if value is None:
        return math.inf
    if not real(name, value) > 0:
        raise ValueError(f"`{name}` is {value}; expected more than 0")
    return value
