// Seeded, so that every player sees the same scenery.
import { MathUtils } from "three";

/** From 0 to 1, for two whole numbers. */
export function hash(a: number, b: number): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 0x3c6ef372, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Gives numbers from `low` to `high`. */
export type Random = (low: number, high: number) => number;

export function seededRandom(seed: number): Random {
  let throws = 0;
  return (low, high) => low + (high - low) * hash(throws++, seed);
}

/** Smooth, from 0 to 1, with features one unit apart. It repeats after `period` units. */
export function noise(x: number, y: number, period = 4096): number {
  const [i, j] = [Math.floor(x), Math.floor(y)];
  const at = (di: number, dj: number) =>
    hash(MathUtils.euclideanModulo(i + di, period), MathUtils.euclideanModulo(j + dj, period));
  const u = MathUtils.smoothstep(x - i, 0, 1);
  return MathUtils.lerp(
    MathUtils.lerp(at(0, 0), at(1, 0), u),
    MathUtils.lerp(at(0, 1), at(1, 1), u),
    MathUtils.smoothstep(y - j, 0, 1),
  );
}

/** Several octaves of noise, each twice as fine and half as strong as the last. */
export function roughNoise(x: number, y: number, octaves: number, period = 4096): number {
  let sum = 0;
  for (let scale = 1; scale < 2 ** octaves; scale *= 2) {
    sum += noise(x * scale, y * scale, period * scale) / scale;
  }
  return sum / (2 - 2 ** (1 - octaves));
}
