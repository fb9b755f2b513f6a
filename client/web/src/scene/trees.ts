import { Vector3 } from "three";
import type { MeshBuilder } from "./mesh_builder";
import { type Random, seededRandom, noise } from "./noise";
import { beyondBarrier, sides } from "./ribbon";
import type { Site } from "./roadside";
import type { Row } from "./shapes";
import { woodedness } from "./terrain";

/** A circle of ground that a building has taken. */
export interface Clearing {
  centre: Vector3;
  radiusM: number;
}

/** Three crossed pictures. */
function drawTree(mesh: MeshBuilder, foot: Vector3, rand: Random): void {
  const isConifer = noise(foot.x / 140, foot.y / 140) + rand(-0.2, 0.2) > 0.58;
  const kind = isConifer ? 2 : Math.floor(rand(0, 2));
  const heightM = isConifer ? rand(12, 21) : rand(8, 16);
  const reachM = heightM * (isConifer ? 0.32 : rand(0.36, 0.48));
  const [firstRad, light] = [rand(0, Math.PI), rand(0.85, 1.35)];
  for (let leaf = 0; leaf < 3; leaf++) {
    const angleRad = firstRad + (leaf * Math.PI) / 3;
    const arm = new Vector3(Math.cos(angleRad), Math.sin(angleRad), 0).multiplyScalar(reachM);
    mesh.colour.setRGB(light * rand(0.95, 1.15), light, light);
    mesh.panel(foot.clone().sub(arm), foot.clone().add(arm), heightM, kind / 3, (kind + 1) / 3);
  }
}

/** `triesPerM` is for each side of the road. About half of the tries find room in a wood. */
export function drawTrees(
  mesh: MeshBuilder,
  { ribbon, terrain }: Site,
  rows: readonly Row[],
  clearings: readonly Clearing[],
  triesPerM: number,
): void {
  const [fromM, toM] = [rows[0]!.stationM, rows.at(-1)!.stationM];
  const rand = seededRandom(Math.round(fromM));
  for (let stationM = fromM; stationM < toM; stationM += 1 / triesPerM) {
    for (const side of sides) {
      const foot = beyondBarrier(ribbon.rowAt(stationM), side, 10 + 320 * rand(0, 1) ** 2.6);
      if (rand(0, 1) > 0.06 + woodedness(foot.x, foot.y) || ribbon.groundAt(foot, 9)) continue;
      const isTaken = ({ centre, radiusM }: Clearing) =>
        Math.hypot(centre.x - foot.x, centre.y - foot.y) < radiusM;
      if (!clearings.some(isTaken)) drawTree(mesh, foot.setZ(terrain.heightAt(foot) - 0.3), rand);
    }
  }
}
