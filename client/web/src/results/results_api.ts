// The routes of stored results, as docs/openapi.yaml and docs/results.md describe them.
import { json, queryString, type Classified, type Decision, type Named, type Query } from "../api";
import type { PenaltyCause } from "../core/calls";
import { apiUrl, send } from "../http";
import type { Entrant, Score } from "../league/league_api";
import type { FittedCompound } from "./compound";

export const sessionKinds = ["practice", "qualifying", "race", "time-trial"] as const;

export interface ResultHeading {
  id: string;
  room: string;
  ended_utc: string;
  session: string;
  lap_limit: number | null;
  time_limit_s: number | null;
  track: Named;
  final_hash: string;
  complete: boolean;
  truncated: boolean;
}

export interface SessionRound {
  name: string;
  title: string;
  round: number;
  round_name: string;
  counts: boolean;
  class_winners: { class: string; winner: string | null }[];
}

/** The summary of a result whose file is damaged has no heading but its id. */
export type ListedResult = Partial<ResultHeading & { drivers: number; winner: string | null }> & {
  id: string;
  has_replay: boolean;
  championship: SessionRound | null;
};

export interface ResultRow extends Classified {
  grid: number | null;
}

/** Whose row it is, by the position in the classification. */
export interface DriverRow {
  position: number;
  name: string;
}

export interface Lap extends DriverRow {
  lap: number;
  start_s: number;
  lap_s: number;
  sector_1_s: number;
  sector_2_s: number;
  sector_3_s: number;
  valid: boolean;
}

export interface Occasion extends DriverRow {
  lap: number;
  time_s: number;
  station_m: number;
}

export interface Contact extends Occasion {
  other_position: number | null;
  other_name: string | null;
  duration_s: number;
  closing_speed_mps: number;
}

export interface Penalty extends Occasion {
  cause: PenaltyCause;
  /** 0 for a drive-through. */
  penalty_s: number;
}

export interface Incident extends Occasion {
  kind: "reset" | "wrong_way" | "retirement";
  duration_s: number;
}

export interface Stop extends Occasion {
  kind: "stop" | "drive_through";
  lane_s: number;
  standing_s: number;
  fuel_kg: number;
  tyres: FittedCompound | null;
  repaired: boolean;
}

export interface Stint extends DriverRow {
  first_lap: number;
  laps: number;
  compound: FittedCompound | null;
}

export interface SafetyCarPeriod {
  /** Of the driver whose car had stopped, or null if race control called it. */
  name: string | null;
  lap: number;
  time_s: number;
  duration_s: number;
}

export interface WeatherChange {
  lap: number;
  time_s: number;
  weather: "dry" | "light_rain" | "rain" | "heavy_rain";
}

export interface Resume {
  time_s: number;
  resumed_utc: string;
}

export interface ResultDecision extends Decision {
  position: number | null;
  in_replay: boolean;
}

export interface SessionResult extends ResultHeading {
  classification: ResultRow[];
  laps: Lap[];
  contacts: Contact[];
  penalties: Penalty[];
  incidents: Incident[];
  resumes: Resume[];
  decisions: ResultDecision[];
  stops: Stop[];
  stints: Stint[];
  safety_cars: SafetyCarPeriod[];
  weather: WeatherChange[];
}

export interface RoundEntry extends Entrant {
  score: Score | null;
}

export interface SessionContext {
  has_replay: boolean;
  ghosts: { id: string; key: string; lap_s: number }[];
  weekend: ListedResult[];
  championship: (SessionRound & { drivers: RoundEntry[] }) | null;
}

export interface FoundDriver {
  key: string;
  name: string;
  sessions: number;
}

export interface FilterChoices {
  rooms: string[];
  tracks: string[];
  /** Of the drivers. */
  total: number;
  drivers: FoundDriver[];
}

export const resultsApi = {
  list: (query: Query) =>
    json<{ total: number; results: ListedResult[] }>(apiUrl("results") + queryString(query)),
  choices: (query: Query) => json<FilterChoices>(apiUrl("result-filters") + queryString(query)),
  result: (id: string) => json<SessionResult>(apiUrl("results", id)),
  context: (id: string) => json<SessionContext>(apiUrl("results", id, "context")),
  ghost: async (id: string, ghost: string) =>
    new Uint8Array(await (await send(apiUrl("results", id, "ghosts", ghost))).arrayBuffer()),
};
