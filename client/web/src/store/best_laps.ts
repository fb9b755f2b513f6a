// The user's best offline lap on each board, as a ghost.
import { createStore, del, get, update, values, type UseStore } from "idb-keyval";
import type { BoardKey } from "../api";
import { perTab } from "./storage";

export interface BestLap {
  id: string;
  track: string;
  car: string;
  lapS: number;
  file: Uint8Array;
  /** The file holds a locked room's track or car, so it is kept no longer than the password. */
  isPrivate?: boolean;
}

let opened: UseStore | undefined;
const store = (): UseStore => (opened ??= createStore("chicane", "best-laps"));

function privateLaps(): BestLap[] {
  const laps = JSON.parse(perTab.get("laps") ?? "[]") as (BestLap & { file: number[] })[];
  return laps.map((lap) => ({ ...lap, file: Uint8Array.from(lap.file) }));
}

function replacePrivateLap(id: string, ...replacement: BestLap[]): void {
  const laps = [...privateLaps().filter((lap) => lap.id !== id), ...replacement];
  perTab.set("laps", JSON.stringify(laps.map((lap) => ({ ...lap, file: [...lap.file] }))));
}

export function bestLapId(board: BoardKey): string {
  const { track_id, car_id, damage, abs_allowed, tcs_allowed } = board;
  return [track_id, car_id, damage, abs_allowed, tcs_allowed].join("-");
}

export const bestLaps = {
  all: async () => [...privateLaps(), ...(await values<BestLap>(store()))],
  find: async (id: string) =>
    privateLaps().find((lap) => lap.id === id) ?? get<BestLap>(id, store()),
  async remove(id: string): Promise<void> {
    replacePrivateLap(id);
    await del(id, store());
  },
  async offer(lap: BestLap): Promise<void> {
    if (lap.isPrivate) return replacePrivateLap(lap.id, lap);
    // Another tab may have set a better one meanwhile.
    await update<BestLap>(lap.id, (kept) => (kept && kept.lapS <= lap.lapS ? kept : lap), store());
  },
};
