// The user's best lap on each board: the offline one that the browser keeps, and the leaderboard's.
import { createStore, del, get, update, values, type UseStore } from "idb-keyval";
import { api, type BoardKey, type ListedLap } from "../api";

export interface BestLap {
  id: string;
  track: string;
  car: string;
  lapS: number;
  /** As it was signed when it was driven. `Driver.sign` brings it up to date. */
  file: Uint8Array;
}

let opened: UseStore | undefined;
const store = (): UseStore => (opened ??= createStore("chicane", "best-laps"));

export function bestLapId(board: BoardKey): string {
  const { track_id, car_id, damage, abs_allowed, tcs_allowed } = board;
  return [track_id, car_id, damage, abs_allowed, tcs_allowed].join("-");
}

export function boardOfId(id: string): BoardKey {
  const [track_id = "", car_id = "", damage, abs, tcs] = id.split("-");
  return {
    track_id,
    car_id,
    damage: damage as BoardKey["damage"],
    abs_allowed: abs === "true",
    tcs_allowed: tcs === "true",
  };
}

/** The key's fastest lap on each board, by `bestLapId`. A bot's counts only where it is alone. */
export async function listedBestLaps(key: string): Promise<Map<string, ListedLap>> {
  const { laps } = await api.lapsOf(key);
  // A map keeps the last of each id.
  laps.sort(({ entry: a }, { entry: b }) => Number(b.bot) - Number(a.bot) || b.lap_s - a.lap_s);
  return new Map(laps.map((lap) => [bestLapId(lap.board), lap]));
}

export const bestLaps = {
  all: async () => values<BestLap>(store()),
  find: async (id: string) => get<BestLap>(id, store()),
  remove: async (id: string) => del(id, store()),
  /** Another tab may have set a better one meanwhile. */
  offer: async (lap: BestLap) =>
    update<BestLap>(lap.id, (kept) => (kept && kept.lapS <= lap.lapS ? kept : lap), store()),
};
