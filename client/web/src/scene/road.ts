// The ground between the barriers, and the paint on it.
import { MathUtils, type Vector3 } from "three";
import { Marking, markingAt, surfaceColour } from "./ground_material";
import type { MeshBuilder } from "./mesh_builder";
import { pointOf, type Ribbon, runsOf } from "./ribbon";
import { Column, type Row, Surface, type TrackShape } from "./shapes";

/** Roads nearer in height than this meet, and beyond it one is a bridge. */
export const headroomM = 2.5;

interface Band {
  from: number;
  to: number;
  surfaceOf: (row: Row) => number;
}

const roadBand: Band = { from: Column.rightEdge, to: Column.leftEdge, surfaceOf: (r) => r.surface };
const bands: Band[] = [
  { from: Column.rightBarrier, to: Column.rightKerb, surfaceOf: (row) => row.rightRunOff },
  { from: Column.rightKerb, to: Column.rightEdge, surfaceOf: () => Surface.kerb },
  roadBand,
  { from: Column.leftEdge, to: Column.leftKerb, surfaceOf: () => Surface.kerb },
  { from: Column.leftKerb, to: Column.leftBarrier, surfaceOf: (row) => row.leftRunOff },
];

// In the order of `Surface`.
const roadMarkings = [Marking.road, Marking.kerb, Marking.dirtRoad, Marking.lawn, Marking.smooth];
const sideMarkings = [Marking.smooth, Marking.kerb, Marking.loose, Marking.lawn, Marking.smooth];
const pavedRunOff = 0x6d7480;

/** Where the rubber lies: inside at an apex, and outside before and after it. */
function racingLineM(ribbon: Ribbon, row: Row): number {
  const bend = (spanM: number) =>
    (ribbon.bendAt(row.stationM, spanM * 0.7) + ribbon.bendAt(row.stationM, spanM * 1.3)) / 2;
  const share = 0.5 + 0.32 * Math.tanh(260 * (bend(40) - 0.85 * bend(110)));
  return MathUtils.lerp(row.offsetsM[Column.rightEdge]!, row.offsetsM[Column.leftEdge]!, share);
}

/** Where two stretches cross on the level, road lies over run-off, and earlier over later. */
function sunk(ribbon: Ribbon, row: Row, band: Band, point: Vector3): Vector3 {
  const other = ribbon.groundAt(point, 6, row);
  if (other && Math.abs(other.heightM - point.z) < headroomM) {
    point.z -= (band === roadBand ? 0 : 0.03) + (other.stationM < row.stationM ? 0.012 : 0);
  }
  return point;
}

function drawBand(mesh: MeshBuilder, ribbon: Ribbon, rows: Row[], band: Band, surface: number) {
  const isRoad = band === roadBand;
  const marking = (isRoad ? roadMarkings : sideMarkings)[surface]!;
  const linesM = rows.map((row) => (isRoad ? racingLineM(ribbon, row) : 0));
  mesh.tint(!isRoad && surface === Surface.asphalt ? pavedRunOff : surfaceColour(surface));
  mesh.sheet(rows.length, band.to - band.from + 1, (index, step) => {
    const row = rows[index]!;
    const offsetM = row.offsetsM[band.from + step]!;
    const [rightM, leftM] = [row.offsetsM[Column.rightEdge]!, row.offsetsM[Column.leftEdge]!];
    const insideM = Math.min(leftM - offsetM, offsetM - rightM);
    const across = MathUtils.clamp(MathUtils.inverseLerp(rightM, leftM, offsetM), -1, 2);
    mesh.detail.set(row.stationM, insideM, offsetM - linesM[index]!, markingAt(marking, across));
    return sunk(ribbon, row, band, pointOf(row, band.from + step));
  });
}

export function drawRoad(mesh: MeshBuilder, ribbon: Ribbon, rows: readonly Row[]): void {
  for (const band of bands) {
    const isThere = (row: Row) => row.offsetsM[band.to]! > row.offsetsM[band.from]!;
    const surfaceOf = (row: Row, next: Row) =>
      isThere(row) || isThere(next) ? band.surfaceOf(row) : null;
    for (const run of runsOf(rows, surfaceOf)) {
      if (run.kind !== null) drawBand(mesh, ribbon, run.rows, band, run.kind);
    }
  }
}

/** The chequered line, which begins where laps are timed, and a bracket for each grid slot. */
export function drawStartPaint(mesh: MeshBuilder, ribbon: Ribbon, track: TrackShape): void {
  const patch = (stationM: number, offsetM: number, lengthM: number, widthM: number) =>
    mesh.sheet(2, 2, (along, left) => {
      const point = ribbon.place(stationM + along * lengthM, offsetM + left * widthM);
      return point.setZ(point.z + 0.006);
    });
  const { offsetsM } = ribbon.rowAt(0);
  const rightM = offsetsM[Column.rightEdge]!;
  const roadM = offsetsM[Column.leftEdge]! - rightM;
  const squares = Math.round(roadM / 0.5);
  for (let rank = 0; rank < 3; rank++) {
    for (let file = 0; file < squares; file++) {
      mesh.tint((rank + file) % 2 ? 0x17181b : 0xeeeeea);
      patch(rank * 0.5, rightM + (file * roadM) / squares, 0.5, roadM / squares);
    }
  }
  mesh.tint(0xdededa);
  for (const { stationM, offsetM } of track.gridSlots) {
    patch(stationM + 2.8, offsetM - 1.3, 0.16, 2.6);
    patch(stationM + 1.6, offsetM - 1.3, 1.2, 0.12);
    patch(stationM + 1.6, offsetM + 1.18, 1.2, 0.12);
  }
}
