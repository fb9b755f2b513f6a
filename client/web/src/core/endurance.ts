// What the module says of fuel, tyres, rain, pits and flags, and what it takes as a pit request.
// wasm/endurance_view.cpp and wasm/pit_lane_view.cpp write these. A sprint has none of them.

/** In the order of `Compound` in shared/physics/vehicle/pit_request.hpp. */
export const compounds = ["none", "soft", "medium", "hard", "wet"] as const;
export type Compound = (typeof compounds)[number];

/** Stations rise from the entry to the exit, so they are negative before the start line. */
export interface PitLane {
  /** Tells this lane from any other on the same track. */
  id: string;
  onLeft: boolean;
  limitKph: number;
  entryM: number;
  /** The limit holds between the wall's ends. */
  wallFromM: number;
  wallToM: number;
  exitM: number;
  /** The station of the middle of each box. */
  boxesM: number[];
  /** Offsets to the left: of the middle of the wall and of the boxes, and of the lane's edge. */
  wallM: number;
  boxM: number;
  outerM: number;
  /** The offset of a smooth way through, for each metre from the entry. */
  pathM: Float32Array;
  wallThicknessM: number;
  boxWidthM: number;
  boxLengthM: number;
}

export interface FuelView {
  /** Both are ranges, at the rate that this car has burnt it so far. */
  laps: number;
  tankLaps: number;
  /** What will be left when the car next reaches its box. */
  lapsAtBox: number;
  /** Estimates, from here and from the next stop. An endless session has neither. */
  lapsToFinish?: number;
  lapsFromBoxToFinish?: number;
  /** Until the car has driven a lap, its rate is in part estimated from its engine. */
  isGuess: boolean;
  isEmpty: boolean;
}

export interface PitView {
  phase: "on_track" | "in_lane" | "in_box" | "served";
  /** `lane` is behind the wall, and the other two lead to it and from it. */
  zone: "none" | "entry" | "lane" | "exit";
  onLeft: boolean;
  limitKph: number;
  /** Along the track. `toEntryM` is 0 from the entry to the line where the limit begins. */
  toEntryM: number;
  toLimitM: number;
  /** The station of its box. */
  boxM: number;
  /** In the lane. It is negative once the box is behind. */
  toBoxM: number;
  /** The car must brake now, to be down to the limit at the line. */
  mustBrake: boolean;
  isSpeeding: boolean;
  /** In the box: the whole stop, and what is left of it. Otherwise the stop asked about. */
  serviceS: number;
  serviceLeftS: number;
  canRepair: boolean;
  stops: number;
  stopsOwed: number;
  driveThroughs: number;
}

/** The car that the call asked about. */
export interface CarStatus {
  fuel?: FuelView;
  /** `wear` is in the order of the wheels, from 0 when new to 1. Without it they do not wear. */
  tyres?: { compound: Compound; wear?: number[] };
  ballastKg: number;
  flag: "none" | "blue" | "yellow" | "safety_car";
  pits?: PitView;
}

export interface Weather {
  /** From 0 to 1: now, and then after each `stepS`. */
  rain: number[];
  stepS: number;
  /** Of a road that no car has driven on, from 0 to 1. */
  wetness: number;
  /** The road's wetness from 0 to 255: `across` from right to left, for each even step of a lap. */
  water: Uint8Array;
  across: number;
}

export interface EnduranceView {
  car?: CarStatus;
  weather?: Weather;
  /** From when it is called. `inS` falls to 0, and then the limit holds. */
  safetyCar?: { inS: number; limitKph: number };
}

/** As `PitRequest`. Without `pitStop` the rest is only timed, and the server hears none of it. */
export interface PitRequest {
  pitStop: boolean;
  pitRepair: boolean;
  /** A place in `compounds`. */
  pitTyres: number;
  pitFuelPercent: number;
}
