// Sessions in a server's data folder, written as the first release left them.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sourceFolder, type Programs } from "./programs";

type Fields = Record<string, unknown>;

export interface MadeUpDriver {
  name: string;
  /** By default that of the name. */
  key?: string;
  grid?: number;
  penalty_s?: number;
  /** The three sectors of each. A negative first sector marks an invalid lap. */
  laps?: number[][];
}

export const keyOf = (name: string): string => createHash("sha256").update(name).digest("hex");

const label = (name: string) => ({ name, id: keyOf(name) });
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function lapRows({ name, laps = [[10, 10, 10]] }: MadeUpDriver, position: number) {
  let endS = 0;
  return laps.map((signed, index) => {
    const sectors = signed.map(Math.abs);
    const [sector_1_s, sector_2_s, sector_3_s] = sectors;
    const times = { start_s: endS, lap_s: sum(sectors), sector_1_s, sector_2_s, sector_3_s };
    endS += times.lap_s;
    return { position, name, lap: index + 1, ...times, valid: signed[0]! > 0 };
  });
}

/** `drivers` are in the order of the classification. */
export function madeUpResults(track: string, drivers: MadeUpDriver[]): Fields {
  const laps = drivers.map((driver, index) => lapRows(driver, index + 1));
  const classification = drivers.map(({ name, key, grid, penalty_s = 0 }, index) => ({
    ...{ position: index + 1, name, key: key ?? keyOf(name), bot: false, car: "gt" },
    ...{ grid: grid ?? index + 1, status: "finished", laps: laps[index]!.length, penalty_s },
    total_s: sum(laps[index]!.map(({ lap_s }) => lap_s)) + penalty_s,
    best_lap_s: Math.min(...laps[index]!.filter(({ valid }) => valid).map(({ lap_s }) => lap_s)),
  }));
  return {
    ...{ version: 1, session: "race", lap_limit: laps[0]!.length, time_limit_s: null },
    ...{ track: label(track), cars: [label("gt")], ticks: 7200, final_hash: "0".repeat(16) },
    ...{ complete: true, truncated: false, classification },
    laps: laps.flat().sort((a, b) => a.start_s + a.lap_s - b.start_s - b.lap_s),
    ...{ contacts: [], penalties: [], incidents: [] },
  };
}

function dataFolder(programs: Programs, ...path: string[]): string {
  const folder = join(programs.folder, "data", ...path);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Call it before the server starts. Gives the session's id. */
export function storeResults(
  programs: Programs,
  room: string,
  ended: string | Date,
  results: Fields,
): string {
  const ended_utc = new Date(ended).toISOString().replace(".000", "");
  const id = `${ended_utc.replaceAll(/[-:Z]/g, "").replace("T", "-")}-000-${room}`;
  const whole: Fields = { id, room, ended_utc, ...results };
  const heading = Object.entries(whole).filter(([, value]) => !Array.isArray(value));
  const winner = (results.classification as MadeUpDriver[])[0]!.name;
  const folder = dataFolder(programs, "results", id);
  writeFileSync(join(folder, "results.json"), JSON.stringify(whole));
  writeFileSync(
    join(folder, "summary.json"),
    JSON.stringify({ ...Object.fromEntries(heading), winner }),
  );
  const key = join(sourceFolder, "tests/golden/v1/data/server.key");
  copyFileSync(key, join(dataFolder(programs), "server.key"));
  return id;
}

/** Makes a replay of tests/golden that of a stored session. Gives its new path. */
export function storeReplayFile(programs: Programs, id: string, name: string): string {
  const file = join(dataFolder(programs, "replays"), `${id}.replay`);
  copyFileSync(join(sourceFolder, "tests/golden", name), file);
  return file;
}

/** A replay of tests/golden, with the results that `chicane results` gives it. */
export async function storeReplay<Results>(programs: Programs, name: string) {
  const replay = join(sourceFolder, "tests/golden", name);
  const results = await programs.ask<Results & Fields>("results", replay);
  const id = storeResults(programs, "main", "2026-03-14T15:09:26Z", results);
  return { id, results, file: storeReplayFile(programs, id, name) };
}
