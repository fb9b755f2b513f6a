// What is built round a track must leave the way clear. None of this needs a browser.
import { expect, test } from "@playwright/test";
import { drawBuildings } from "../../client/web/src/scene/buildings";
import { Batch, type SceneryMaterials } from "../../client/web/src/scene/scenery_materials";
import { AdaptiveQuality } from "../../client/web/src/scene/quality";
import { pointOf, Ribbon } from "../../client/web/src/scene/ribbon";
import { drawRoadside } from "../../client/web/src/scene/roadside";
import { decodeTrack } from "../../client/web/src/scene/shapes";
import { Terrain } from "../../client/web/src/scene/terrain";
import { drawTrees } from "../../client/web/src/scene/trees";

const offsetsM = [-16, -12, -9, -7, -6.5, -6, -4, -2, 0, 2, 4, 6, 6.5, 7, 9, 12, 16];

/** A banked figure of eight, whose roads cross with `gapM` between their heights. */
function figureOfEight(gapM: number): Ribbon {
  const rowCount = 700;
  const floats: number[] = [];
  let lengthM = 0;
  for (let row = 0; row < rowCount; row++) {
    const turn = (2 * Math.PI * row) / rowCount + 0.25;
    const [dx, dy] = [300 * Math.cos(turn), 240 * Math.cos(2 * turn)];
    const pace = Math.hypot(dx, dy);
    const z = (gapM / 2) * Math.cos(turn) + 25 * Math.sin(turn) ** 3;
    const bank = 0.3 * Math.sin(turn) ** 3;
    floats.push(300 * Math.sin(turn), 120 * Math.sin(2 * turn), z, dx / pace, dy / pace);
    floats.push(bank, lengthM, 0, 3, 2, ...offsetsM.flatMap((out) => [out, z + bank * out]));
    lengthM += (pace * 2 * Math.PI) / rowCount;
  }
  return new Ribbon(decodeTrack(Float32Array.from([lengthM, 0, ...floats])));
}

for (const [crossing, gapM] of [
  ["level crossing", 0],
  ["bridge", 9],
] as const) {
  test(`the land stays under a hilly, banked road with a ${crossing}`, () => {
    const ribbon = figureOfEight(gapM);
    for (const cells of [8, 180]) {
      const terrain = new Terrain(ribbon, cells);
      const points = ribbon.rows.flatMap((row) =>
        offsetsM.map((_, column) => pointOf(row, column)),
      );
      expect(Math.max(...points.map((point) => terrain.heightAt(point) - point.z))).toBeLessThan(0);
    }
  });

  test(`no barrier, bank, tree or building stands in the way at a ${crossing}`, () => {
    const ribbon = figureOfEight(gapM);
    const site = { ribbon, terrain: new Terrain(ribbon, 40) };
    const batch = new Batch();
    drawRoadside(batch, site, ribbon.rows);
    drawTrees(batch.of("trees"), site, ribbon.rows, drawBuildings(batch, ribbon), 1);

    const point = pointOf(ribbon.rows[0]!, 0);
    const [inTheWay, overhead] = [[] as number[][], [] as number[][]];
    for (const mesh of batch.build({ byName: {} } as SceneryMaterials)) {
      const positions = mesh.geometry.getAttribute("position");
      for (let index = 0; index < positions.count; index++) {
        const ground = ribbon.groundAt(point.fromBufferAttribute(positions, index), -3);
        const aboveM = ground ? point.z - ground.heightM : 0;
        if (aboveM > 0.2) (aboveM < 5 ? inTheWay : overhead).push(point.toArray());
      }
    }
    expect(inTheWay).toEqual([]);
    expect(overhead.length > 0).toBe(gapM > 0);
  });
}

test("the picture steps down until it is fast, but not for a slow display or a hidden tab", () => {
  const settle = (frameMs: (pixelRatio: number, frame: number) => number) => {
    const adaptiveQuality = new AdaptiveQuality("auto");
    for (let [frame, nowMs] = [0, 0]; frame < 2000; frame++) {
      adaptiveQuality.observe((nowMs += frameMs(adaptiveQuality.level.pixelRatio, frame)));
    }
    return adaptiveQuality.level;
  };
  const best = { pixelRatio: 2, shadows: true };
  expect(settle((ratio) => 30 * ratio ** 2)).toEqual({ pixelRatio: 0.75, shadows: false });
  expect(settle(() => 1000 / 30)).toEqual(best);
  expect(settle((_, frame) => (frame % 50 ? 1000 / 60 : 5000))).toEqual(best);
});
