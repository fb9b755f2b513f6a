"""Where each reading is in an observation, and what the coded ones mean."""

import enum
from typing import Final

# For each version of the environments.
OBSERVATION_SIZES: Final = {1: 96, 2: 161}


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

    # From Chicane-v2.
    FUEL: Final = 96
    FUEL_KG: Final = 97
    FUEL_LAPS: Final = 98
    COMPOUND: Final = 99
    TYRE_WEAR: Final = slice(100, 104)
    TYRE_GRIP: Final = slice(104, 108)
    WETNESS: Final = 108
    ROAD_WETNESS: Final = slice(109, 119)
    RAIN: Final = 119
    RAIN_FORECAST: Final = slice(120, 126)
    PIT_SIDE: Final = 126
    PIT_ENTRY_M: Final = 127
    PIT_LINE_M: Final = 128
    PIT_BOX_M: Final = 129
    PIT_EXIT_M: Final = 130
    PIT_LIMIT_MPS: Final = 131
    PIT_X_M: Final = slice(132, 142)
    PIT_Y_M: Final = slice(142, 152)
    PIT_PHASE: Final = 152
    SERVICE_S: Final = 153
    SPEED_LIMIT_MPS: Final = 154
    STOPS: Final = 155
    STOPS_OWED: Final = 156
    DRIVE_THROUGHS: Final = 157
    FLAG: Final = 158
    LAPS_LEFT: Final = 159
    TIME_LEFT_S: Final = 160


class Tyres(enum.IntEnum):
    """What `Sensor.COMPOUND` reads. It is 0 where there is no choice."""

    SOFT = 1
    MEDIUM = 2
    HARD = 3
    WET = 4


class PitPhase(enum.IntEnum):
    ON_TRACK = 0
    IN_LANE = 1
    IN_BOX = 2
    SERVED = 3


class Flag(enum.IntEnum):
    NONE = 0
    BLUE = 1
    YELLOW = 2
    SAFETY_CAR = 3
