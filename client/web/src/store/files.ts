// Ghosts and replays, wherever they are. The query of a page's address names one.
import { api, type Query } from "../api";
import type { PageContext } from "../app";
import { resultsApi } from "../results/results_api";
import { bestLaps } from "./best_laps";

export interface RaceFile {
  name: string;
  bytes: Uint8Array;
  /** It came from the user's disk, so nobody has checked it. */
  local: boolean;
}

/** The page holds a file in memory several times over. This is hours of a full grid. */
const maxFileBytes = 256 << 20;

let localFile: RaceFile | null = null;
/** It starts from the clock, so an address from before a reload never names a later file. */
let localFileNumber = Date.now();

/** The page keeps only the last file from the user's disk, and only until a reload. */
export class LostFileError extends Error {
  constructor() {
    super("the page no longer has that file; open it again, or drop it here");
  }
}

export async function readBytes(file: File): Promise<Uint8Array> {
  if (file.size > maxFileBytes) {
    const megabytes = Math.ceil(file.size / 2 ** 20);
    throw new Error(
      `${file.name} is not checked: it has ${megabytes} MB, and the page takes at most ` +
        `${maxFileBytes >> 20}. Use chicane verify`,
    );
  }
  return new Uint8Array(await file.arrayBuffer());
}

/** Gives the query that names it, until the next one is opened. */
export async function openLocalFile(file: File): Promise<Query> {
  localFile = { name: file.name, bytes: await readBytes(file), local: true };
  return { file: ++localFileNumber };
}

export function ghostFileName(track: string, lapS: number): string {
  return `${track}-${lapS.toFixed(3)}.ghost`;
}

/** Null if the query names none. */
export async function findFile({ query, driver }: PageContext): Promise<RaceFile | null> {
  const [ghost, replay, best, file] = ["ghost", "replay", "best", "file"].map((name) =>
    query.get(name),
  );
  if (ghost)
    return { name: `${ghost}.ghost`, bytes: await api.file("ghosts", ghost), local: false };
  if (replay) {
    return { name: `${replay}.replay`, bytes: await api.file("replays", replay), local: false };
  }
  const [result, trialLap] = [query.get("result"), query.get("lap")];
  if (result && trialLap) {
    return {
      name: `${trialLap}.ghost`,
      bytes: await resultsApi.ghost(result, trialLap),
      local: false,
    };
  }
  if (best) {
    const lap = await bestLaps.find(best);
    if (!lap) throw new Error("this browser does not have that lap");
    return { name: ghostFileName(lap.track, lap.lapS), bytes: driver.sign(lap.file), local: false };
  }
  if (file && (!localFile || Number(file) !== localFileNumber)) throw new LostFileError();
  return file ? localFile : null;
}

export function saveFile(name: string, content: Blob | Uint8Array | string): void {
  const url = URL.createObjectURL(new Blob([content.slice()]));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  // The browser gives no sign of when it has read the blob.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
