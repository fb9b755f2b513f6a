// The standings of a session that has ended.
import type { Classified, SessionResult } from "../api";
import type { Core } from "../core/core";
import { formatGap, formatLapTime } from "../hud/format";
import { driverName, el, table, type Child, type Column } from "./dom";
import { counted, formatPenalty, words } from "./text";

interface Row extends Classified {
  lapsDown: number;
  /** To its penalty. */
  lapsLost: number;
}

function byLapsDriven(drivers: Classified[]): Row[] {
  return drivers.map((row) => ({ ...row, lapsDown: drivers[0]!.laps - row.laps, lapsLost: 0 }));
}

function raceRows(core: Core, drivers: Classified[]): Row[] {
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
  if (row.status !== "finished") return words(row.status);
  if (row.position === 1) return formatLapTime(row.total_s);
  return row.gap_s === null ? `+${counted(row.lapsDown, "lap")}` : formatGap(row.gap_s);
}

function bestLapOutcome({ position, status, gap_s, best_lap_s }: Row): string {
  if (status === "disqualified") return status;
  return position > 1 && gap_s !== null ? formatGap(gap_s) : formatLapTime(best_lap_s);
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
export function outcomesOf(core: Core, { session, classification }: SessionResult): string[] {
  return session === "race"
    ? raceRows(core, classification).map(raceOutcome)
    : byLapsDriven(classification).map(bestLapOutcome);
}

/** The table, and then a note on each penalty that cost laps. */
export function classificationReport(
  core: Core,
  session: string,
  drivers: Classified[],
  ...moreColumns: Column<Classified>[]
): Child[] {
  const isRace = session === "race";
  const rows = isRace ? raceRows(core, drivers) : byLapsDriven(drivers);
  const standings = table<Row>(
    [
      { title: "#", look: "rank", cell: (row) => String(row.position) },
      { title: "Driver", look: "wide", cell: (row) => driverName(row.name, row.bot) },
      { title: "Car", look: "extra", cell: (row) => row.car },
      { title: "Laps", look: "extra", cell: (row) => String(row.laps) },
      {
        title: "Penalty",
        look: "extra",
        cell: (row) => row.penalty_s > 0 && formatPenalty(row.penalty_s),
      },
      { title: "Best lap", look: "not-on-phone", cell: (row) => formatLapTime(row.best_lap_s) },
      { title: "Time", look: "time", cell: isRace ? raceOutcome : bestLapOutcome },
      ...moreColumns,
    ],
    rows,
  );
  return [standings, ...rows.filter(({ lapsLost }) => lapsLost > 0).map(penaltyNote)];
}
