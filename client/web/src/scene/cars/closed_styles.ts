// The lines of the closed cars. Places run from 0 at the tail to 1 at the nose, and heights are
// shares of the car's own, so a style fits any car file.
import type { CarDesign, Pair } from "./car_mesh_builder";

export interface ClosedStyle extends Pick<CarDesign, "tyreWidthM" | "rimShare" | "rimColour"> {
  /** The top of the body, without the cabin and the bulges over the wheels. */
  deck: Pair[];
  /** Shares of the width. */
  plan: Pair[];
  /** From the foot of the rear window to the foot of the windscreen. */
  roof: Pair[];
  /** Where the roof panel lies between those two windows. */
  roofPanel: Pair;
  cabinWidth: number;
  /** How much narrower the cabin is at its top. */
  tumblehome: number;
  wing: { height: number; span: number; chordM: number; along: number };
  tailLamps: "bars" | "strip" | "round" | "upright";
}

export const grandTourer: ClosedStyle = {
  deck: [
    [0, 0.7],
    [0.12, 0.73],
    [0.4, 0.69],
    [0.72, 0.65],
    [0.9, 0.52],
    [0.97, 0.41],
    [1, 0.31],
  ],
  plan: [
    [0, 0.88],
    [0.06, 0.97],
    [0.2, 1],
    [0.5, 0.94],
    [0.8, 1],
    [0.93, 0.94],
    [1, 0.68],
  ],
  roof: [
    [0.1, 0.72],
    [0.28, 0.89],
    [0.44, 1],
    [0.57, 0.975],
    [0.76, 0.62],
  ],
  roofPanel: [0.38, 0.585],
  cabinWidth: 0.78,
  tumblehome: 0.27,
  wing: { height: 0.99, span: 0.92, chordM: 0.36, along: 0 },
  tailLamps: "round",
  tyreWidthM: 0.32,
  rimShare: 0.72,
  rimColour: 0xc9ccd1,
};

export const streamliner: ClosedStyle = {
  deck: [
    [0, 0.62],
    [0.15, 0.68],
    [0.45, 0.68],
    [0.74, 0.63],
    [0.9, 0.48],
    [1, 0.25],
  ],
  plan: [
    [0, 0.9],
    [0.08, 0.98],
    [0.22, 1],
    [0.52, 0.88],
    [0.8, 1],
    [0.93, 0.93],
    [1, 0.6],
  ],
  roof: [
    [0.03, 0.62],
    [0.28, 0.83],
    [0.5, 1],
    [0.64, 0.95],
    [0.82, 0.55],
  ],
  roofPanel: [0.2, 0.61],
  cabinWidth: 0.62,
  tumblehome: 0.36,
  wing: { height: 0.84, span: 0.94, chordM: 0.32, along: 0 },
  tailLamps: "strip",
  tyreWidthM: 0.33,
  rimShare: 0.76,
  rimColour: 0x4a4d55,
};

export const coupe: ClosedStyle = {
  deck: [
    [0, 0.69],
    [0.1, 0.71],
    [0.4, 0.68],
    [0.68, 0.68],
    [0.9, 0.6],
    [0.98, 0.52],
    [1, 0.46],
  ],
  plan: [
    [0, 0.88],
    [0.06, 0.96],
    [0.21, 1],
    [0.5, 0.94],
    [0.79, 1],
    [0.95, 0.94],
    [1, 0.78],
  ],
  roof: [
    [0.12, 0.7],
    [0.29, 0.95],
    [0.4, 1],
    [0.52, 0.975],
    [0.67, 0.67],
  ],
  roofPanel: [0.29, 0.53],
  cabinWidth: 0.82,
  tumblehome: 0.22,
  wing: { height: 0.82, span: 0.8, chordM: 0.22, along: 0.005 },
  tailLamps: "bars",
  tyreWidthM: 0.27,
  rimShare: 0.76,
  rimColour: 0xc79a3c,
};

export const hatchback: ClosedStyle = {
  deck: [
    [0, 0.66],
    [0.1, 0.69],
    [0.45, 0.68],
    [0.75, 0.67],
    [0.93, 0.59],
    [1, 0.49],
  ],
  plan: [
    [0, 0.88],
    [0.06, 0.97],
    [0.19, 1],
    [0.5, 0.94],
    [0.81, 1],
    [0.95, 0.95],
    [1, 0.8],
  ],
  roof: [
    [0.015, 0.66],
    [0.11, 0.93],
    [0.2, 0.985],
    [0.42, 1],
    [0.58, 0.965],
    [0.76, 0.66],
  ],
  roofPanel: [0.12, 0.59],
  cabinWidth: 0.86,
  tumblehome: 0.18,
  wing: { height: 1.02, span: 0.72, chordM: 0.34, along: 0.03 },
  tailLamps: "upright",
  tyreWidthM: 0.23,
  rimShare: 0.62,
  rimColour: 0xf0f0ec,
};
