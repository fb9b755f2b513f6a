// The land round the track. It follows the road's height nearby and rises to hills far away, and
// every cell that the ribbon touches is then pressed down beneath it.
import { Box3, Color, MathUtils, Vector3 } from "three";
import { Marking, surfaceColour } from "./ground_material";
import type { MeshBuilder } from "./mesh_builder";
import { noise, roughNoise } from "./noise";
import { beyondBarrier, intervalOf, pointOf, type Ribbon, sides } from "./ribbon";
import { Column, Surface } from "./shapes";

const finestCellM = 10;
const borderM = 120;
const horizonM = 4000;
const clearanceM = 0.4;
const guideCount = 120;

/** Even lines from `low` to `high`, and ever wider ones out to the horizon. */
function gridLines(low: number, high: number, cellM: number): number[] {
  const count = Math.ceil((high - low) / cellM);
  const lines = Array.from({ length: count + 1 }, (_, index) => low + index * cellM);
  for (let stepM = cellM; lines[0]! > low - horizonM; stepM = Math.min(stepM * 1.25, 260)) {
    lines.unshift(lines[0]! - stepM);
    lines.push(lines.at(-1)! + stepM);
  }
  return lines;
}

function naturalHeightM(guides: readonly Vector3[], x: number, y: number): number {
  let sum = 0;
  let weights = 0;
  let nearestM2 = Infinity;
  for (const guide of guides) {
    const distanceM2 = (guide.x - x) ** 2 + (guide.y - y) ** 2;
    const weight = 1 / (distanceM2 + 200) ** 2;
    sum += guide.z * weight;
    weights += weight;
    nearestM2 = Math.min(nearestM2, distanceM2);
  }
  const awayM = Math.sqrt(nearestM2);
  const knollsM = MathUtils.smoothstep(awayM, 30, 220) * 22 * (noise(x / 170, y / 170) - 0.3);
  const hillsM =
    MathUtils.smoothstep(awayM, 250, 2000) * 520 * roughNoise(x / 900, y / 900, 3) ** 2;
  return sum / weights + knollsM + hillsM;
}

/** From 0 in open country to 1 in a wood. */
export function woodedness(x: number, y: number): number {
  return MathUtils.smoothstep(roughNoise(x / 260 + 40, y / 260, 2), 0.4, 0.58);
}

export class Terrain {
  private readonly xs: number[];
  private readonly ys: number[];
  private readonly heightsM: Float32Array;

  /** `cells` is the most that there may be along the track's longer side. */
  constructor(
    private readonly ribbon: Ribbon,
    cells: number,
  ) {
    const feet = ribbon.rows.flatMap((row) => sides.map((side) => beyondBarrier(row, side, 0)));
    const { min, max } = new Box3().setFromPoints(feet).expandByScalar(borderM);
    const cellM = Math.max(finestCellM, (max.x - min.x) / cells, (max.y - min.y) / cells);
    this.xs = gridLines(min.x, max.x, cellM);
    this.ys = gridLines(min.y, max.y, cellM);

    const guides = Array.from({ length: guideCount }, (_, index) =>
      sides.map((side) =>
        beyondBarrier(ribbon.rowAt((ribbon.lengthM * index) / guideCount), side, 0),
      ),
    ).flat();
    this.heightsM = Float32Array.from(
      this.xs.flatMap((x) => this.ys.map((y) => naturalHeightM(guides, x, y))),
    );
    this.pressUnderRibbon();
  }

  /** The height of the triangles that `draw` makes. */
  heightAt({ x, y }: Vector3): number {
    const [i, j] = [intervalOf(this.xs, x), intervalOf(this.ys, y)];
    const u = MathUtils.inverseLerp(this.xs[i]!, this.xs[i + 1]!, x);
    const v = MathUtils.inverseLerp(this.ys[j]!, this.ys[j + 1]!, y);
    const third = u > v ? this.corner(i + 1, j) : this.corner(i, j + 1);
    return (
      this.corner(i, j) * (1 - Math.max(u, v)) +
      third * Math.abs(u - v) +
      this.corner(i + 1, j + 1) * Math.min(u, v)
    );
  }

  draw(mesh: MeshBuilder): void {
    const wood = new Color(0x27451f);
    const field = new Color(0x8f9a48);
    const place = new Vector3();
    mesh.detail.set(0, 0, 0, Marking.meadow);
    mesh.sheet(this.xs.length, this.ys.length, (i, j) => {
      const { x, y } = place.set(this.xs[i]!, this.ys[j]!, this.corner(i, j));
      const wild = this.ribbon.groundAt(place, 12) ? 0 : 1;
      mesh
        .tint(surfaceColour(Surface.grass))
        .colour.lerp(field, wild * MathUtils.smoothstep(noise(x / 190, y / 190), 0.5, 0.9))
        .lerp(wood, wild * 0.8 * woodedness(x, y));
      return place;
    });
  }

  private corner(i: number, j: number): number {
    return this.heightsM[i * this.ys.length + j]!;
  }

  private pressUnderRibbon(): void {
    const strideM = 4;
    const place = new Vector3();
    this.ribbon.rows.forEach((row, index) => {
      const next = this.ribbon.rows[index + 1] ?? row;
      const reachM = strideM + next.stationM - row.stationM;
      for (let column = 0; column < Column.leftBarrier; column++) {
        const [from, to] = [pointOf(row, column), pointOf(row, column + 1)];
        const steps = Math.ceil(from.distanceTo(to) / strideM) || 1;
        for (let step = 0; step <= steps; step++) {
          this.pressUnder(place.lerpVectors(from, to, step / steps), reachM);
        }
      }
    });
  }

  private pressUnder({ x, y, z }: Vector3, reachM: number): void {
    const [lastI, lastJ] = [
      intervalOf(this.xs, x + reachM) + 1,
      intervalOf(this.ys, y + reachM) + 1,
    ];
    const firstJ = intervalOf(this.ys, y - reachM);
    for (let i = intervalOf(this.xs, x - reachM); i <= lastI; i++) {
      for (let j = firstJ; j <= lastJ; j++) {
        this.heightsM[i * this.ys.length + j] = Math.min(this.corner(i, j), z - clearanceM);
      }
    }
  }
}
