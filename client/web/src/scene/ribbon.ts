// Questions about the track's shape, for placing scenery and cameras.
import { MathUtils, Matrix4, Vector3 } from "three";
import { Column, type Row, type TrackShape } from "./shapes";

/** 1 is the left of the road, and -1 the right. */
export type Side = 1 | -1;
export const sides = [1, -1] as const;

const cellM = 32;
/** The widest margin that `groundAt` can be asked for. */
const reachM = 12;

export function barrierColumn(side: Side): number {
  return side > 0 ? Column.leftBarrier : Column.rightBarrier;
}

export function runOff(row: Row, side: Side): number {
  return side > 0 ? row.leftRunOff : row.rightRunOff;
}

/** Which two neighbours among rising `bounds` a value lies between, as the index of the first. */
export function intervalOf(bounds: readonly number[], value: number): number {
  let low = 0;
  let high = bounds.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (bounds[middle]! <= value) low = middle;
    else high = middle;
  }
  return low;
}

function across(row: Row, offsetM: number, heightM: number, into: Vector3): Vector3 {
  const { centre, forward } = row;
  return into.set(centre.x - forward.y * offsetM, centre.y + forward.x * offsetM, heightM);
}

export function pointOf(row: Row, column: number): Vector3 {
  return across(row, row.offsetsM[column]!, row.heightsM[column]!, new Vector3());
}

/** A place outside the barrier and above its foot. */
export function beyondBarrier(row: Row, side: Side, outM: number, upM = 0): Vector3 {
  const column = barrierColumn(side);
  const offsetM = row.offsetsM[column]! + side * outM;
  return across(row, offsetM, row.heightsM[column]! + upM, new Vector3());
}

/** The ground is level beyond the barriers. */
function heightAt(row: Row, offsetM: number): number {
  const { offsetsM, heightsM } = row;
  let column = 0;
  while (column < Column.leftBarrier - 1 && offsetsM[column + 1]! < offsetM) column++;
  const share = MathUtils.inverseLerp(offsetsM[column]!, offsetsM[column + 1]!, offsetM);
  return MathUtils.lerp(heightsM[column]!, heightsM[column + 1]!, MathUtils.clamp(share, 0, 1));
}

/** Level axes at a place, with x along the row's direction. */
export function frameAt(row: Row, place: Vector3): Matrix4 {
  return new Matrix4().makeRotationZ(Math.atan2(row.forward.y, row.forward.x)).setPosition(place);
}

/** Cuts rows into runs of one kind. Each ends on the row that begins the next. */
export function runsOf<Kind>(
  rows: readonly Row[],
  kindOf: (row: Row, next: Row) => Kind,
): { kind: Kind; rows: Row[] }[] {
  const runs: { kind: Kind; rows: Row[] }[] = [];
  for (let i = 0; i + 1 < rows.length; i++) {
    const kind = kindOf(rows[i]!, rows[i + 1]!);
    if (runs.at(-1)?.kind !== kind) runs.push({ kind, rows: [rows[i]!] });
    runs.at(-1)!.rows.push(rows[i + 1]!);
  }
  return runs;
}

export interface GroundHit {
  stationM: number;
  heightM: number;
}

export class Ribbon {
  readonly lengthM: number;
  /** The first comes again at the end, a lap on. */
  readonly rows: readonly Row[];
  private readonly stationsM: readonly number[];
  private readonly cells = new Map<number, number[]>();
  private readonly ahead = new Vector3();

  constructor(track: TrackShape) {
    this.lengthM = track.lengthM;
    this.rows = [...track.rows, { ...track.rows[0]!, stationM: track.lengthM }];
    this.stationsM = this.rows.map((row) => row.stationM);
    track.rows.forEach((_, index) => this.enter(index));
  }

  /** The last row at or before a station, which may lie outside the lap. */
  rowAt(stationM: number): Row {
    return this.rows[intervalOf(this.stationsM, this.wrapped(stationM))]!;
  }

  /** The ground at a station and an offset. */
  place(stationM: number, offsetM: number, into = new Vector3()): Vector3 {
    const index = intervalOf(this.stationsM, this.wrapped(stationM));
    const row = this.rows[index]!;
    const next = this.rows[index + 1]!;
    const share = MathUtils.inverseLerp(row.stationM, next.stationM, this.wrapped(stationM));
    across(next, offsetM, heightAt(next, offsetM), this.ahead);
    return across(row, offsetM, heightAt(row, offsetM), into).lerp(this.ahead, share);
  }

  /** The height of the ground under a place, on the stretch of road near a station. */
  heightNear(stationM: number, place: Vector3): number {
    const row = this.rowAt(stationM);
    const nearest = this.rowAt(row.stationM + aheadOf(row, place));
    return heightAt(nearest, offsetOf(nearest, place));
  }

  /** The mean curvature within `spanM` either way, positive to the left. */
  bendAt(stationM: number, spanM: number): number {
    const steps = 4;
    let turnRad = 0;
    for (let step = -steps; step < steps; step++) {
      const from = this.rowAt(stationM + (spanM * step) / steps).forward;
      const to = this.rowAt(stationM + (spanM * (step + 1)) / steps).forward;
      turnRad += Math.atan2(from.x * to.y - from.y * to.x, from.dot(to));
    }
    return turnRad / (2 * spanM);
  }

  /** The shorter way round between two stations. */
  apartM(stationM: number, otherM: number): number {
    const gapM = this.wrapped(stationM - otherM);
    return Math.min(gapM, this.lengthM - gapM);
  }

  /**
   * The lowest ground over or under a place that lies between barriers, or within `marginM` of
   * them. It leaves out the stretch of road that `own` belongs to.
   */
  groundAt(place: Vector3, marginM: number, own?: Row): GroundHit | undefined {
    let lowest: GroundHit | undefined;
    for (const index of this.cells.get(cellKey(place.x, place.y)) ?? []) {
      const row = this.rows[index]!;
      const next = this.rows[index + 1]!;
      if (own && this.apartM(row.stationM, own.stationM) < cellM) continue;
      if (aheadOf(row, place) < 0 || aheadOf(next, place) > 0) continue;
      const offsetM = offsetOf(row, place);
      if (offsetM < row.offsetsM[Column.rightBarrier]! - marginM) continue;
      if (offsetM > row.offsetsM[Column.leftBarrier]! + marginM) continue;
      const heightM = heightAt(row, offsetM);
      if (!lowest || heightM < lowest.heightM) lowest = { stationM: row.stationM, heightM };
    }
    return lowest;
  }

  private wrapped(stationM: number): number {
    return MathUtils.euclideanModulo(stationM, this.lengthM);
  }

  private enter(index: number): void {
    const corners = this.rows
      .slice(index, index + 2)
      .flatMap((row) => sides.map((side) => beyondBarrier(row, side, reachM)));
    const xs = corners.map((corner) => corner.x);
    const ys = corners.map((corner) => corner.y);
    const first = (values: number[]) => Math.floor(Math.min(...values) / cellM) * cellM;
    for (let x = first(xs); x <= Math.max(...xs); x += cellM) {
      for (let y = first(ys); y <= Math.max(...ys); y += cellM) {
        const key = cellKey(x, y);
        if (!this.cells.has(key)) this.cells.set(key, []);
        this.cells.get(key)!.push(index);
      }
    }
  }
}

function cellKey(x: number, y: number): number {
  return Math.floor(x / cellM) * 4096 + Math.floor(y / cellM);
}

function aheadOf({ centre, forward }: Row, place: Vector3): number {
  return (place.x - centre.x) * forward.x + (place.y - centre.y) * forward.y;
}

function offsetOf({ centre, forward }: Row, place: Vector3): number {
  return (place.y - centre.y) * forward.x - (place.x - centre.x) * forward.y;
}
