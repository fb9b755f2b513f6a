// The server's HTTP routes, as docs/openapi.yaml describes them.
import { apiUrl, send, sendAs } from "./http";

export interface Named {
  name: string;
  id: string;
}

export const damageModes = ["off", "visual", "full"] as const;

export interface ServerInfo {
  name: string;
  version: string;
  key: string;
}

/** A driver's place in the session that is under way. */
export interface Standing extends Classified {
  distance_m: number;
  ticks: number;
  last_lap: { lap_s: number; valid: boolean } | null;
  stops: number;
  stops_owed: number;
  compound: "soft" | "medium" | "hard" | "wet" | null;
  in_pits: boolean;
  drive_throughs: number;
}

export interface RoomEndurance {
  fuel_rate: number;
  wear_rate: number;
  /** That each car must make in a race. */
  stops: number;
  /** Each point is seconds and rain. */
  rain: "random" | [number, number][] | null;
  pit_lane: boolean;
  flags: boolean;
  ballast: boolean;
}

export interface Room extends Pick<BoardKey, "damage" | "abs_allowed" | "tcs_allowed"> {
  name: string;
  /** These two are only from servers that share a database, where rooms may share a name. */
  qualified_name?: string;
  server_name?: string;
  mode: "race" | "time-trial";
  pace: "realtime" | "stepped";
  session: string;
  session_id: string | null;
  under_way: boolean;
  paused: boolean;
  paused_by_admin: boolean;
  /** Who has called it. */
  safety_car: "off" | "marshal" | "race_control";
  /** What the next session waits for. */
  hold:
    | "none"
    | "drivers"
    | "ready"
    | "admin"
    | "schedule"
    | "grid"
    | "recording"
    | "elsewhere"
    | "finished";
  championship: string | null;
  round: number | null;
  has_password: boolean;
  seats: number;
  lap_limit: number | null;
  laps_left: number | null;
  time_left_s: number | null;
  /** An estimate. */
  ends_in_s: number | null;
  /** Only house drivers are racing, so the race starts again for a driver who joins. */
  gives_way: boolean;
  /** Its server is being retired, so it takes no new driver. */
  draining: boolean;
  wait_for: number;
  /** Null for a sprint. */
  endurance: RoomEndurance | null;
  spectators: number;
  track: Named & { length_m: number };
  tracks: Named[];
  cars: Named[];
  drivers: { name: string; bot: boolean }[];
  standings: Standing[];
}

/** All that a stranger sees of a private room. */
export interface LockedRoom {
  name: string;
  has_password: true;
}

export type ListedRoom = Room | LockedRoom;

export function isLocked(room: ListedRoom): room is LockedRoom {
  return !("mode" in room);
}

/** The name that leads to this very room. */
export function exactName(room: ListedRoom): string {
  return (!isLocked(room) && room.qualified_name) || room.name;
}

/** Without the server that a qualified name has. */
export function plainName(name: string): string {
  return name.replace(/@.*/, "");
}

export interface RoomPage {
  rooms: ListedRoom[];
  total: number;
}

/** What tells one board from another. */
export interface BoardKey {
  track_id: string;
  car_id: string;
  damage: (typeof damageModes)[number];
  abs_allowed: boolean;
  tcs_allowed: boolean;
}

export interface Board extends BoardKey {
  track: string;
  car: string;
  physics_revision: number;
  hosted: boolean;
  entries: number;
}

export interface Entry {
  rank: number | null;
  name: string;
  lap_s: number;
  sectors_s: number[];
  provenance: "witnessed" | "offline";
  bot: boolean;
  ghost_id: string;
  key: string;
  entered_utc: string;
  touched_wall: boolean;
}

export interface ListedLap {
  board: Board;
  entry: Entry;
}

export interface Classified {
  position: number;
  name: string;
  key: string;
  bot: boolean;
  car: string;
  status: string;
  laps: number;
  total_s: number | null;
  penalty_s: number;
  best_lap_s: number | null;
  gap_s: number | null;
}

export interface Decision {
  decision: number;
  kind: "penalty" | "disqualification" | "withdrawal";
  name: string;
  penalty_s: number | null;
  withdraws: number | null;
  withdrawn: boolean;
  decided_utc: string;
  reason: string;
}

export const ticksPerSecond = 240;

export type Query = Record<string, string | number | boolean | undefined>;

export function queryString(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `?${text}` : "";
}

export function boardQuery(board: BoardKey & { physics_revision?: number }): Query {
  const { track_id, car_id, damage, abs_allowed, tcs_allowed, physics_revision } = board;
  return { track: track_id, car: car_id, damage, abs_allowed, tcs_allowed, physics_revision };
}

export async function read<Answer>(response: Promise<Response>): Promise<Answer> {
  return (await (await response).json()) as Answer;
}

export function json<Answer>(url: string, options?: RequestInit): Promise<Answer> {
  return read(send(url, options));
}

/** How long a verdict waits for what only adds to it. */
const answerTimeoutMs = 5000;

/** Null if the request fails, or takes too long. */
export function ifAnswered<Answer>(request: Promise<Answer>): Promise<Answer | null> {
  const silence = new Promise<null>((resolve) => setTimeout(() => resolve(null), answerTimeoutMs));
  return Promise.race([request.catch(() => null), silence]);
}

export const api = {
  server: () => read<ServerInfo>(sendAs([], apiUrl("server"))),
  roomPage: (query: Query) => json<RoomPage>(apiUrl("rooms") + queryString(query)),
  rooms: async (query: Query = {}): Promise<ListedRoom[]> => (await api.roomPage(query)).rooms,
  /** As they look to someone who has just these passwords. */
  roomsFor: (passwords: string[], query: Query = {}) =>
    read<RoomPage>(sendAs(passwords, apiUrl("rooms") + queryString(query))),
  room: (name: string) => json<ListedRoom>(apiUrl("rooms", name)),
  boards: async () => (await json<{ boards: Board[] }>(apiUrl("boards"))).boards,
  leaderboard: (query: Query) =>
    json<{ board: Board; total: number; entries: Entry[] }>(
      apiUrl("leaderboard") + queryString(query),
    ),
  lap: (ghostId: string) => json<ListedLap>(apiUrl("laps", ghostId)),
  lapsOf: (key: string) =>
    json<{ name: string | null; laps: ListedLap[] }>(apiUrl("drivers", key, "laps")),
  /** The key is null if the name is free, or if none of its owner's laps may be seen. */
  nameOwner: (name: string) =>
    json<{ taken: boolean; key: string | null }>(apiUrl("names") + queryString({ name })),
  file: async (kind: "content" | "ghosts" | "replays", id: string) =>
    new Uint8Array(await (await send(apiUrl(kind, id))).arrayBuffer()),
  upload: (ghost: Uint8Array) =>
    json<Entry>(apiUrl("ghosts"), {
      method: "POST",
      headers: { "Content-Type": "application/octet-stream" },
      body: new Blob([ghost.slice()]),
    }),
};
