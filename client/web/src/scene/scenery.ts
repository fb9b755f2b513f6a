import { Group } from "three";
import { BoxMarker } from "./box_marker";
import { drawBuildings } from "./buildings";
import { Gantry } from "./gantry";
import { Batch, type SceneryMaterials } from "./scenery_materials";
import { drawPitLane } from "./pit_lane";
import type { Detail } from "./quality";
import type { Ribbon } from "./ribbon";
import { drawRoad, drawStartPaint } from "./road";
import { drawRoadside } from "./roadside";
import type { TrackShape } from "./shapes";
import { Terrain } from "./terrain";
import { drawTrees } from "./trees";

/** About 500 m of track. Shorter pieces cull better, and longer ones take fewer draw calls. */
const rowsPerBatch = 256;

/** Keeps the longest tracks within memory. */
const mostTreeTries = 20_000;

/** Everything that stands still. */
export class Scenery {
  readonly group = new Group();
  readonly gantry: Gantry;
  readonly boxMarker: BoxMarker | undefined;

  constructor(track: TrackShape, ribbon: Ribbon, materials: SceneryMaterials, detail: Detail) {
    const site = { ribbon, terrain: new Terrain(ribbon, detail.terrainCells) };
    const landmarks = new Batch();
    site.terrain.draw(landmarks.of("ground"));
    drawStartPaint(landmarks.of("roadPaint"), ribbon, track);
    const clearings = drawBuildings(landmarks, ribbon, track.pitLane);
    if (track.pitLane) {
      this.boxMarker = new BoxMarker(ribbon, track.pitLane);
      this.group.add(drawPitLane(landmarks, ribbon, track.pitLane), this.boxMarker.mesh);
    }
    this.gantry = new Gantry(landmarks, ribbon);
    this.group.add(...landmarks.build(materials), this.gantry.lamps);

    const treesPerM = Math.min(detail.treesPerM, mostTreeTries / ribbon.lengthM);
    for (let first = 0; first < track.rows.length; first += rowsPerBatch) {
      const rows = ribbon.rows.slice(first, first + rowsPerBatch + 1);
      const batch = new Batch();
      drawRoad(batch.of("ground"), ribbon, rows);
      drawRoadside(batch, site, rows);
      drawTrees(batch.of("trees"), site, rows, clearings, treesPerM);
      this.group.add(...batch.build(materials));
    }
  }
}
