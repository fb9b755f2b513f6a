// The laps and their sectors. An invalid lap sets no best time.
import { formatLapTime } from "../hud/format";
import { dotted, driverName, el, facts, tag, type Child, type Column } from "../ui/dom";
import type { PagedContent } from "./paged_card";
import type { Lap } from "./results_api";
import type { StoredSession } from "./stored_session";

const sectors = ["sector_1_s", "sector_2_s", "sector_3_s"] as const;
type Timing = "lap_s" | (typeof sectors)[number];

const marks = { overall: "fastest of all", own: "driver's best" };

function fastest(laps: Lap[], timing: Timing): Lap | undefined {
  let best: Lap | undefined;
  for (const lap of laps) if (lap.valid && lap[timing] < (best?.[timing] ?? Infinity)) best = lap;
  return best;
}

function marked(kind: keyof typeof marks, time: Child): HTMLElement {
  const look = { className: `best ${kind}`, title: marks[kind] };
  return el("span", look, time, el("span", "unseen", ` (${marks[kind]})`));
}

function timingColumn(session: StoredSession, timing: Timing, title: string): Column<Lap> {
  const { laps, classification } = session.result;
  const overallS = fastest(laps, timing)?.[timing];
  const ownS = classification.map((row) => fastest(session.lapsOf(row), timing)?.[timing]);
  const cell = (lap: Lap): Child => {
    const time = timing === "lap_s" ? session.lap(lap) : lap[timing].toFixed(3);
    if (!lap.valid) return el("s", "quiet", time);
    if (lap[timing] === overallS) return marked("overall", time);
    return lap[timing] === ownS[lap.position - 1] ? marked("own", time) : time;
  };
  return { title, look: timing === "lap_s" ? "time" : "extra", cell };
}

function bestTimes(session: StoredSession, laps: Lap[]): Child {
  const bestLap = fastest(laps, "lap_s");
  if (!bestLap) return null;
  const setBy = (lap: Lap, time: Child): Child => dotted(time, lap.name, `lap ${lap.lap}`);
  let idealS = 0;
  const bestSectors = sectors.map((sector, index): [string, Child] => {
    const lap = fastest(laps, sector)!;
    const startS = sectors.slice(0, index).reduce((sum, one) => sum + lap[one], lap.start_s);
    idealS += lap[sector];
    return [
      `Sector ${index + 1}`,
      setBy(lap, session.fromLine(startS, lap.name, lap[sector].toFixed(3))),
    ];
  });
  return facts(["Best lap", setBy(bestLap, session.lap(bestLap))], ...bestSectors, [
    "Ideal lap",
    formatLapTime(idealS),
  ]);
}

export function lapsContent(session: StoredSession): PagedContent<Lap> {
  const { result } = session;
  const invalidTag = (lap: Lap): Child =>
    session.isThroughPits(lap) ? tag("pits") : tag("invalid", "bad");
  const driverCell = (lap: Lap): Child =>
    el("span", "name", driverName(lap.name), !lap.valid && invalidTag(lap));
  const byTime = (a: Lap, b: Lap): number => Number(b.valid) - Number(a.valid) || a.lap_s - b.lap_s;
  const legend = (kind: keyof typeof marks): Child => el("span", `best ${kind}`, marks[kind]);
  return {
    title: "Laps",
    columns: [
      { title: "Lap", look: "titled", cell: (lap) => String(lap.lap) },
      { title: "Driver", look: "wide", cell: driverCell },
      ...sectors.map((sector, index) => timingColumn(session, sector, `S${index + 1}`)),
      timingColumn(session, "lap_s", "Time"),
    ],
    rowsOf: (key) => result.laps.filter((lap) => !key || session.keyAt(lap.position) === key),
    views: [
      { name: "", label: "As driven", arrange: (laps) => laps },
      { name: "fastest", label: "Fastest first", arrange: (laps) => [...laps].sort(byTime) },
    ],
    summary: (laps) => bestTimes(session, laps),
    note: el(
      "span",
      "tags",
      legend("overall"),
      legend("own"),
      "The ideal lap is the sum of the best sectors. An invalid lap sets no best time.",
    ),
  };
}
