// The user's best offline lap on each board, as a ghost.
import { createStore, del, get, update, values, type UseStore } from "idb-keyval";
import type { BoardKey } from "../api";

export interface BestLap {
  id: string;
  track: string;
  car: string;
  lapS: number;
  file: Uint8Array;
}

let opened: UseStore | undefined;
const store = (): UseStore => (opened ??= createStore("chicane", "best-laps"));

export function bestLapId(board: BoardKey): string {
  const { track_id, car_id, damage, abs_allowed, tcs_allowed } = board;
  return [track_id, car_id, damage, abs_allowed, tcs_allowed].join("-");
}

export const bestLaps = {
  all: async () => values<BestLap>(store()),
  find: async (id: string) => get<BestLap>(id, store()),
  remove: async (id: string) => del(id, store()),
  /** Another tab may have set a better one meanwhile. */
  offer: async (lap: BestLap) =>
    update<BestLap>(lap.id, (kept) => (kept && kept.lapS <= lap.lapS ? kept : lap), store()),
};
