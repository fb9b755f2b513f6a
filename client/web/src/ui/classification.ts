// The standings of a session that has ended.
import type { Classified } from "../api";
import type { Core } from "../core/core";
import { formatGap, formatLapTime } from "../hud/format";
import { driverName, el, table, type Child, type Column } from "./dom";
import { counted, formatPenalty, words } from "./text";

interface Row extends Classified {
  lapsDown: number;
  /** To its penalty. */
  lapsLost: number;
}

function byLapsDriven<Driver extends Classified>(drivers: Driver[]): (Row & Driver)[] {
  return drivers.map((row) => ({ ...row, lapsDown: drivers[0]!.laps - row.laps, lapsLost: 0 }));
}

function raceRows<Driver extends Classified>(core: Core, drivers: Driver[]): (Row & Driver)[] {
  const rows = drivers.map((row) => ({
    ...row,
    ...core.call("result_laps", {
      laps: row.laps,
      totalS: row.total_s ?? 0,
      penaltyS: row.penalty_s,
      winnerLaps: drivers[0]!.laps,
      winnerTotalS: drivers[0]!.total_s ?? 0,
      winnerPenaltyS: drivers[0]!.penalty_s,
    }),
  }));
  // In the first release's stored results a penalty cost no laps. Without a replay, they stand.
  const agrees = ({ lapsDown, gap_s }: Row, place: number): boolean =>
    lapsDown >= (rows[place - 1]?.lapsDown ?? 0) && (lapsDown === 0 || gap_s === null);
  // The disqualified come last, however far they drove.
  const placed = rows.filter(({ status }) => status !== "disqualified");
  return placed.every(agrees) ? rows : byLapsDriven(drivers);
}

function raceOutcome(row: Row): string {
  if (row.status === "racing") return "still racing";
  if (row.status !== "finished") return words(row.status);
  if (row.position === 1) return formatLapTime(row.total_s);
  return row.gap_s === null ? `+${counted(row.lapsDown, "lap")}` : formatGap(row.gap_s);
}

/** The time that ranks a driver outside a race, and that the gaps are between. */
export function penalisedLap({ status, best_lap_s, penalty_s }: Classified): string {
  if (status === "disqualified") return status;
  return formatLapTime(best_lap_s === null ? null : best_lap_s + penalty_s);
}

function lapGap({ position, gap_s }: Classified): string {
  return position > 1 && gap_s !== null ? formatGap(gap_s) : "";
}

function penaltyNote(row: Row): HTMLElement {
  return el(
    "p",
    {},
    el("bdi", {}, row.name),
    ` drove ${counted(row.laps, "lap")}, and lost ${counted(row.lapsLost, "lap")} to a penalty ` +
      `of ${formatPenalty(row.penalty_s)}: ` +
      "one for each of the driver's average laps that fits in it.",
  );
}

/** The time or the gap of each row of the classification. */
export function outcomesOf(core: Core, session: string, drivers: Classified[]): string[] {
  return session === "race"
    ? raceRows(core, drivers).map(raceOutcome)
    : drivers.map((driver) => lapGap(driver) || penalisedLap(driver));
}

/** What a page adds to the table. */
export interface Additions<Driver> {
  name?: (driver: Driver) => Child;
  /** The columns after the driver's name, and those at the end. */
  details?: Column<Driver>[];
  last?: Column<Driver>[];
  // These may make a link of the text.
  bestLap?: (driver: Driver, text: string) => Child;
  finish?: (driver: Driver, text: string) => Child;
}

/** The table, and then a note on each penalty that cost laps. */
export function classificationReport<Driver extends Classified>(
  core: Core,
  session: string,
  drivers: Driver[],
  additions: Additions<Driver> = {},
): Child[] {
  const plain = (_: Driver, text: string): string => text;
  const { name, details = [], last = [], bestLap = plain, finish = plain } = additions;
  const isRace = session === "race";
  const hasPenalties = drivers.some(({ penalty_s }) => penalty_s > 0);
  const rows = isRace ? raceRows(core, drivers) : byLapsDriven(drivers);
  const columns: (Column<Row & Driver> | false)[] = [
    { title: "#", look: "rank", cell: (row) => String(row.position) },
    { title: "Driver", look: "wide", cell: name ?? ((row) => driverName(row.name, row.bot)) },
    ...details,
    { title: "Car", look: "extra text", cell: (row) => el("bdi", {}, row.car) },
    { title: "Laps", look: "extra", cell: (row) => String(row.laps) },
    (isRace || hasPenalties) && {
      title: "Best lap",
      look: "extra",
      cell: (row) => bestLap(row, formatLapTime(row.best_lap_s)),
    },
    hasPenalties && {
      title: "Penalty",
      look: "extra",
      cell: (row) => row.penalty_s > 0 && el("span", "penalty", `+${formatPenalty(row.penalty_s)}`),
    },
    {
      title: "Time",
      look: "time",
      cell: (row) => (isRace ? finish(row, raceOutcome(row)) : bestLap(row, penalisedLap(row))),
    },
    !isRace && { title: "Gap", look: "extra", cell: lapGap },
    ...last,
  ];
  const standings = table(
    columns.filter((column) => column !== false),
    rows,
  );
  return [standings, ...rows.filter(({ lapsLost }) => lapsLost > 0).map(penaltyNote)];
}
