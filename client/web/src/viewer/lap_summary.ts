// Two laps in figures: the sectors, and the stretches of road in which time was lost.
import { formatGap, formatLapTime } from "../hud/format";
import { button, el, table, type Child, type Column } from "../ui/dom";
import { formatDistance, type LapTrace } from "./lap_trace";

export interface Stretch {
  fromM: number;
  toM: number;
  /** Negative if time was gained. */
  lostS: number;
}

/** Each is then about a corner or a straight. */
const stretchCount = 24;

export function stretchesOf(first: LapTrace, second: LapTrace | null): Stretch[] {
  const stretchM = first.lengthM / stretchCount;
  return Array.from({ length: stretchCount }, (_, index) => {
    const [fromM, toM] = [index * stretchM, (index + 1) * stretchM];
    const lostS = second ? first.gapTo(second, toM) - first.gapTo(second, fromM) : 0;
    return { fromM, toM, lostS };
  });
}

export function describeStretch({ fromM, toM, lostS }: Stretch): string {
  return `${formatGap(lostS, 2)} s at ${Math.round(fromM)}–${formatDistance(toM)}`;
}

function headline(first: LapTrace, second: LapTrace): HTMLElement {
  const gapS = first.lap.timeS - second.lap.timeS;
  const size = Math.abs(gapS).toFixed(3);
  const verdict = `${size} s ${gapS > 0 ? "slower" : "faster"} than`;
  return el(
    "p",
    {},
    el("bdi", "first", first.title),
    ` is ${Number(size) > 0 ? verdict : "as fast as"} `,
    el("bdi", "second", second.title),
  );
}

function sectorTable(first: LapTrace, second: LapTrace | null): HTMLElement {
  const sectors = first.lap.sectorsS.length;
  // The row after the sectors is the whole lap.
  const timeOf = ({ lap }: LapTrace, row: number): number => lap.sectorsS[row] ?? lap.timeS;
  const times = (title: string, look: string, trace: LapTrace): Column<number> => ({
    title,
    look,
    cell: (row) => (row < sectors ? timeOf(trace, row).toFixed(3) : formatLapTime(trace.lap.timeS)),
  });
  const columns: Column<number>[] = [
    { title: "Sector", cell: (row) => (row < sectors ? `S${row + 1}` : "Lap") },
    times("Lap", "first", first),
  ];
  if (second) {
    const gap = (row: number): Child => {
      const gapS = timeOf(first, row) - timeOf(second, row);
      return el("strong", gapS > 0 ? "bad" : "good", formatGap(gapS));
    };
    columns.push(times("Against", "second", second), { title: "Gap", cell: gap });
  }
  return table(columns, [...Array(sectors + 1).keys()]);
}

/** `onPick` is given a distance that the user wants to see. */
export function lapSummary(
  first: LapTrace,
  second: LapTrace | null,
  onPick: (distanceM: number) => void,
): Child[] {
  const worst = stretchesOf(first, second).sort((a, b) => b.lostS - a.lostS)[0]!;
  return [
    second ? headline(first, second) : el("p", "quiet", "Choose a lap to compare it against."),
    sectorTable(first, second),
    worst.lostS > 0 &&
      button(`Most lost: ${describeStretch(worst)}`, () => onPick(worst.fromM), "small"),
  ];
}
