// The barriers, and what joins them to the land: banks, retaining walls and bridges.
import type { Vector3 } from "three";
import { Marking, surfaceColour } from "./ground_material";
import type { MeshBuilder } from "./mesh_builder";
import type { Batch } from "./scenery_materials";
import { beyondBarrier, pointOf, type Ribbon, runOff, runsOf, type Side, sides } from "./ribbon";
import { headroomM } from "./road";
import { Column, type Row, Surface } from "./shapes";
import type { Terrain } from "./terrain";

export interface Site {
  ribbon: Ribbon;
  terrain: Terrain;
}

const concrete = 0xb8b6ae;
const deckM = 0.8;

/** `repeatM` is the length of barrier that one copy of its texture covers. */
const barriers = {
  adverts: { heightM: 1.1, thicknessM: 0.35, repeatM: 28, top: concrete },
  guardRail: { heightM: 0.95, thicknessM: 0.12, repeatM: 3, top: 0x9aa1a6 },
  tyreWall: { heightM: 1.1, thicknessM: 0.7, repeatM: 5, top: 0x1d1e21 },
};

/** A barrier that crosses another road on the level stops only its own cars, so it is a line. */
function barrierAt(ribbon: Ribbon, row: Row, side: Side): keyof typeof barriers | "line" {
  const foot = beyondBarrier(row, side, 0);
  const other = ribbon.groundAt(foot, -0.5, row);
  if (other && Math.abs(other.heightM - foot.z) < headroomM) return "line";
  if (row.surface === Surface.gravel)
    return ribbon.apartM(row.stationM, 0) < 70 ? "adverts" : "guardRail";
  if (runOff(row, side) === Surface.gravel) return "tyreWall";
  const walled = runOff(row, side) === Surface.asphalt || ribbon.apartM(row.stationM, 0) < 260;
  return walled || row.stationM % 700 > 590 ? "adverts" : "guardRail";
}

/** A strip along the barrier, between two places that are each given as [out, up]. */
type Edge = readonly [number, number];
function strip(mesh: MeshBuilder, rows: Row[], side: Side, edges: [Edge, Edge], repeatM = 1) {
  mesh.sheet(rows.length, 2, (index, edge) => {
    const row = rows[index]!;
    mesh.detail.set((side * row.stationM) / repeatM, edge, 0, 0);
    return beyondBarrier(row, side, ...edges[edge]!);
  });
}

function drawBarrier(batch: Batch, rows: Row[], side: Side, kind: keyof typeof barriers): void {
  const { heightM, thicknessM, repeatM, top } = barriers[kind];
  const foot: Edge = [0, -0.03];
  const lip: Edge = [0, heightM];
  const back: Edge = [thicknessM, heightM];
  strip(batch.of(kind), rows, side, [foot, lip], repeatM);
  strip(batch.of("plain").tint(top), rows, side, [lip, back]);
  strip(batch.of("plain").tint(top), rows, side, [back, [thicknessM, -deckM]]);
  for (const row of [rows[0]!, rows.at(-1)!]) {
    const end = (outM: number) => beyondBarrier(row, side, outM);
    batch.of("plain").tint(top).panel(end(0), end(thicknessM), heightM);
  }
  if (kind !== "guardRail") strip(batch.of("fence"), rows, side, [back, [thicknessM, 3.6]], 4);
}

/** From the barrier's foot: a shoulder, a slope that stops short of any road, and a wall. */
function bankProfile({ ribbon, terrain }: Site, row: Row, side: Side): Vector3[] {
  const shoulderM = 1.5;
  const at = (outM: number) =>
    beyondBarrier(row, side, outM, -0.05 - 0.4 * Math.max(outM - shoulderM, 0));
  let reachM = 0;
  while (reachM < 60 && !ribbon.groundAt(at(reachM + shoulderM), 0.3)) {
    reachM += shoulderM;
    if (at(reachM).z < terrain.heightAt(at(reachM)) - 0.3) break;
  }
  const toe = at(reachM);
  const spansRoad = reachM === 0 && ribbon.groundAt(toe, -0.3, row);
  const base = toe.clone().setZ(spansRoad ? toe.z - deckM : Math.min(toe.z, terrain.heightAt(toe)));
  return [at(0), at(Math.min(reachM, shoulderM)), toe, base];
}

function drawBank(batch: Batch, site: Site, rows: readonly Row[], side: Side): void {
  const profiles = rows.map((row) => bankProfile(site, row, side));
  const grass = batch.of("ground").tint(surfaceColour(Surface.grass));
  grass.detail.set(0, 0, 0, Marking.meadow);
  grass.sheet(rows.length, 3, (index, point) => profiles[index]![point]!);
  const isWalled = (index: number) => profiles[index]![2]!.z > profiles[index]![3]!.z;
  for (let index = 0; index + 1 < rows.length; index++) {
    if (!isWalled(index) && !isWalled(index + 1)) continue;
    const wall = batch.of("plain").tint(concrete);
    wall.sheet(2, 2, (along, down) => profiles[index + along]![2 + down]!);
  }
}

function isBridge(ribbon: Ribbon, row: Row): boolean {
  return [Column.rightBarrier, Column.middle, Column.leftBarrier].some((column) => {
    const point = pointOf(row, column);
    return (ribbon.groundAt(point, 4, row)?.heightM ?? Infinity) < point.z - headroomM;
  });
}

/** The underside of the deck, and an abutment at each end that is not just the end of `rows`. */
function drawBridges(batch: Batch, { ribbon, terrain }: Site, rows: readonly Row[]): void {
  for (const run of runsOf(rows, (row, next) => isBridge(ribbon, row) || isBridge(ribbon, next))) {
    if (!run.kind) continue;
    const mesh = batch.of("plain").tint(concrete);
    const under = (row: Row, edge: number) => beyondBarrier(row, sides[edge]!, 0, -deckM);
    mesh.sheet(run.rows.length, 2, (index, edge) => under(run.rows[index]!, edge));
    for (const row of [run.rows[0]!, run.rows.at(-1)!].filter((end) => !isBridge(ribbon, end))) {
      mesh.sheet(2, 2, (edge, down) => {
        const point = under(row, edge);
        return down ? point.setZ(terrain.heightAt(point) - 3) : point;
      });
    }
  }
}

export function drawRoadside(batch: Batch, site: Site, rows: readonly Row[]): void {
  for (const side of sides) {
    for (const run of runsOf(rows, (row) => barrierAt(site.ribbon, row, side))) {
      if (run.kind === "line") {
        const line = batch.of("roadPaint").tint(0xf2c21b);
        strip(line, run.rows, side, [
          [0, 0.01],
          [0.25, 0.01],
        ]);
      } else {
        drawBarrier(batch, run.rows, side, run.kind);
      }
    }
    drawBank(batch, site, rows, side);
  }
  drawBridges(batch, site, rows);
}
