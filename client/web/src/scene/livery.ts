/** The id of the ghost, which is beyond every seat. */
export const ghostId = 64;

const paints = [
  0xe0261c, 0x1668e3, 0xffc21a, 0x12a35a, 0xff6f12, 0xeeeeee, 0x8a3ee6, 0x14bfd1, 0xf0509e,
  0x9bd61f, 0x23262e, 0x19318f, 0x8f1428,
];
const accents = [0xf5f5f5, 0xffd21f, 0x15171c, 0xf5f5f5, 0x15171c, 0xe0261c, 0x3fe0ff];

// The two lists' lengths share no factor, so 91 cars differ.
export function paintOf(carId: number): number {
  return paints[carId % paints.length]!;
}

export function accentOf(carId: number): number {
  return accents[carId % accents.length]!;
}

/** Formula 1's, which most people know. */
export const compoundColours = { soft: 0xf0281e, medium: 0xffd21f, hard: 0xf5f5f5, wet: 0x2a8cff };

export const cssColourOf = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

const cssPaints = paints.map(cssColourOf);

export function cssPaintOf(carId: number): string {
  return carId === ghostId ? "#9fdcff" : cssPaints[carId % cssPaints.length]!;
}
