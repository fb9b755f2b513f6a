// Tools for shaping a car. While it is built, z is the height above the ground at rest.
import { MathUtils, Vector3 } from "three";
import type { Mounts } from "../cameras";
import { MeshBuilder } from "../mesh_builder";
import type { CarShape } from "../shapes";

/** How the material treats a vertex. Paint and accent take the car's own colours. */
export const Finish = { matt: 0, paint: 1, accent: 2, gloss: 3, lamp: 4, brakeLamp: 5, flame: 6 };

export const carbon = 0x1b1c20;
export const glass = 0x0b1118;

export interface CarDesign {
  body: CarMeshBuilder;
  /** What only the driver sees. */
  interior: MeshBuilder;
  mounts: Mounts;
  steeringWheel: Vector3;
  tyreWidthM: number;
  /** The rim's share of the wheel's radius. */
  rimShare: number;
  rimColour: number;
}

export class CarMeshBuilder extends MeshBuilder {
  /** `fineness` is 1 for the smoothest skins, and less for fewer triangles. */
  constructor(
    readonly car: CarShape,
    readonly fineness: number,
  ) {
    super();
    this.frame.makeTranslation(0, 0, -car.cgHeightM);
  }

  /** Sets the look of what follows, and the `Part` that it comes off with. */
  use(finish: number, colour = 0xffffff, part = 0): this {
    this.detail.set(finish, part, 0, 0);
    return this.tint(colour);
  }

  /** From 0 at the tail to 1 at the nose. */
  x(along: number): number {
    return MathUtils.lerp(this.car.low.x, this.car.high.x, along);
  }

  along(x: number): number {
    return MathUtils.inverseLerp(this.car.low.x, this.car.high.x, x);
  }

  get heightM(): number {
    return this.car.high.z + this.car.cgHeightM;
  }

  get floorM(): number {
    return this.car.low.z + this.car.cgHeightM;
  }

  /** A place on the car, from its centre of mass. */
  mount(x: number, y: number, z: number): Vector3 {
    return new Vector3(x, y, z).applyMatrix4(this.frame);
  }

  /** An aerofoil across the car, whose trailing edge is at x and z. DRS lifts its nose. */
  wing(x: number, z: number, chordM: number, halfSpanM: number, dropM: number, opensM = 0): void {
    this.sheet(11, 2, (step, edge) => {
      const turnRad = (step / 10) * 2 * Math.PI;
      const along = (1 - Math.cos(turnRad)) / 2;
      this.detail.z = along * opensM;
      const camberM = dropM * along * (2 - along);
      const thicknessM = 0.05 * chordM * Math.sin(turnRad);
      return new Vector3(x + along * chordM, (2 * edge - 1) * halfSpanM, z - camberM + thicknessM);
    });
    this.detail.z = 0;
  }

  /** A flat plate along the car, seen from both sides. Its corners are [x, z], in order. */
  plate(y: number, corners: readonly [Pair, Pair, Pair, Pair]): void {
    for (const order of [
      [0, 1, 3, 2],
      [1, 0, 2, 3],
    ]) {
      this.sheet(2, 2, (i, j) => {
        const [x, z] = corners[order[2 * i + j]!]!;
        return new Vector3(x, y, z);
      });
    }
  }

  /** A flame that shows while the car boosts. */
  flame(x: number, y: number, z: number): void {
    this.use(Finish.flame);
    this.sheet(3, 7, (step, corner) => {
      const radiusM = [0, 0.075, 0.04][step]!;
      const turnRad = (corner * Math.PI) / 3;
      this.tint([0xff7a1a, 0x58a8ff, 0xeaf4ff][step]!);
      const behindM = [0.7, 0.2, 0][step]!;
      return new Vector3(
        x - behindM,
        y + radiusM * Math.sin(turnRad),
        z + radiusM * Math.cos(turnRad),
      );
    });
  }
}

export type Pair = readonly [number, number];

/** A smooth curve through [place, value] pairs, which is level beyond its ends. */
export function curve(knots: readonly Pair[]): (place: number) => number {
  const knot = (index: number) => knots[MathUtils.clamp(index, 0, knots.length - 1)]!;
  const slope = (index: number) =>
    (knot(index + 1)[1] - knot(index - 1)[1]) / (knot(index + 1)[0] - knot(index - 1)[0]);
  return (place) => {
    let index = 0;
    while (index + 2 < knots.length && knot(index + 1)[0] < place) index++;
    const [[from, start], [to, end]] = [knot(index), knot(index + 1)];
    const t = MathUtils.clamp((place - from) / (to - from), 0, 1);
    const bulge = t * (1 - t) * (to - from) * ((1 - t) * slope(index) - t * slope(index + 1));
    return MathUtils.lerp(start, end, t * t * (3 - 2 * t)) + bulge;
  };
}

/** A point for each place along the car, and across it from -1 on the right to 1 on the left. */
export type Skin = (along: number, across: number) => Vector3;

/** Draws a part of a skin. `liftM` raises it off the skin, as a window or a lamp. */
export function cover(
  mesh: CarMeshBuilder,
  skin: Skin,
  along: Pair,
  across: Pair,
  liftM = 0,
): void {
  const rows = Math.ceil((along[1] - along[0]) * 72 * mesh.fineness) + 2;
  const columns = Math.ceil((across[1] - across[0]) * 12 * Math.max(mesh.fineness, 0.5)) + 1;
  const nudge = 0.004;
  mesh.sheet(rows, columns, (row, column) => {
    const u = MathUtils.lerp(...along, row / (rows - 1));
    const v = MathUtils.lerp(...across, column / (columns - 1));
    if (liftM === 0) return skin(u, v);
    const ahead = skin(u + nudge, v).sub(skin(u - nudge, v));
    const outward = ahead.cross(skin(u, v + nudge).sub(skin(u, v - nudge)));
    return outward.setLength(liftM / mesh.fineness).add(skin(u, v));
  });
}

/** Draws a part of the left of a skin, and its mirror image. */
export function coverBoth(
  mesh: CarMeshBuilder,
  skin: Skin,
  along: Pair,
  across: Pair,
  liftM = 0.008,
) {
  cover(mesh, skin, along, across, liftM);
  cover(mesh, skin, along, [-across[1], -across[0]], liftM);
}

/** Closes a skin with a flat face, which looks forward (1) or back (-1). */
export function cap(mesh: MeshBuilder, skin: Skin, along: number, facing: 1 | -1): void {
  const steps = 24;
  const middle = skin(along, 0).lerp(skin(along, 1), 0.7).setY(0);
  mesh.sheet(steps + 2, 2, (step, rim) =>
    rim ? skin(along, facing * ((2 * (step % (steps + 1))) / steps - 1)) : middle,
  );
}
