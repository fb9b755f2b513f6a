// What never changes in a race: the track and the cars. Axes are x forward, y left and z up.
import { Vector3 } from "three";
import type { PitLane } from "../core/endurance";
import { FloatReader } from "./float_reader";

export const Surface = { asphalt: 0, kerb: 1, gravel: 2, grass: 3, ice: 4 } as const;

/** The points of a row, from the right barrier to the left one. */
export const Column = {
  rightBarrier: 0,
  rightKerb: 3,
  rightEdge: 5,
  middle: 8,
  leftEdge: 11,
  leftKerb: 13,
  leftBarrier: 16,
} as const;

/** A cross-section. Its surfaces hold until the next. */
export interface Row {
  centre: Vector3;
  /** Level, and of unit length. */
  forward: Vector3;
  /** The rise for each metre to the left. */
  bank: number;
  stationM: number;
  surface: number;
  rightRunOff: number;
  leftRunOff: number;
  /** For each column: the level distance to the left of the centre, and the ground's height. */
  offsetsM: number[];
  heightsM: number[];
}

export interface TrackShape {
  lengthM: number;
  gridSlots: { stationM: number; offsetM: number }[];
  rows: Row[];
  pitLane?: PitLane;
}

/** Places are from the centre of mass. */
export interface WheelShape {
  xM: number;
  yM: number;
  radiusM: number;
  camberRad: number;
}

export interface CarShape {
  /** The corners of the body's box, from the centre of mass. */
  low: Vector3;
  high: Vector3;
  massKg: number;
  cgHeightM: number;
  lockRad: number;
  limitRpm: number;
  hasAbs: boolean;
  hasTcs: boolean;
  hasBoost: boolean;
  hasDrs: boolean;
  /** Front left, front right, rear left, rear right. */
  wheels: [WheelShape, WheelShape, WheelShape, WheelShape];
}

function readRow(reader: FloatReader): Row {
  const row: Row = {
    centre: reader.vector(new Vector3()),
    forward: new Vector3(reader.next(), reader.next(), 0),
    bank: reader.next(),
    stationM: reader.next(),
    surface: reader.next(),
    rightRunOff: reader.next(),
    leftRunOff: reader.next(),
    offsetsM: [],
    heightsM: [],
  };
  for (let column = 0; column <= Column.leftBarrier; column++) {
    row.offsetsM.push(reader.next());
    row.heightsM.push(reader.next());
  }
  return row;
}

/** Copies what `flatten_track` wrote. */
export function decodeTrack(floats: Float32Array): TrackShape {
  const reader = new FloatReader().open(floats);
  const lengthM = reader.next();
  const gridSlots = Array.from({ length: reader.next() }, () => ({
    stationM: reader.next(),
    offsetM: reader.next(),
  }));
  const rows: Row[] = [];
  while (!reader.done) rows.push(readRow(reader));
  return { lengthM, gridSlots, rows };
}

/** Copies what `flatten_model` wrote. */
export function decodeCar(floats: Float32Array): CarShape {
  const reader = new FloatReader().open(floats);
  const wheel = (): WheelShape => ({
    xM: reader.next(),
    yM: reader.next(),
    radiusM: reader.next(),
    camberRad: reader.next(),
  });
  return {
    low: reader.vector(new Vector3()),
    high: reader.vector(new Vector3()),
    massKg: reader.next(),
    cgHeightM: reader.next(),
    lockRad: reader.next(),
    limitRpm: reader.next(),
    hasAbs: reader.next() > 0,
    hasTcs: reader.next() > 0,
    hasBoost: reader.next() > 0,
    hasDrs: reader.next() > 0,
    wheels: [wheel(), wheel(), wheel(), wheel()],
  };
}
