// The routes of championships, as docs/openapi.yaml describes them.
import { json, type Named } from "../api";
import { apiUrl } from "../http";
import { sendSigned } from "../signed_request";
import type { Driver } from "../store/driver";

export interface RoundSession {
  session: string;
  lap_limit: number | null;
  time_limit_s: number | null;
  result_id: string | null;
}

export interface Round {
  round: number;
  name: string;
  track: Named;
  starts_utc: string | null;
  state: "upcoming" | "begun" | "held" | "skipped";
  sessions: RoundSession[];
}

/** Text that was not given is empty. */
export interface EntryDetails {
  name: string;
  number: number | null;
  car: string;
  team: string;
  class: string;
}

export interface Entrant extends EntryDetails {
  key: string;
}

export interface Score {
  position: number;
  status: string;
  points: number;
  dropped: boolean;
  pole: boolean;
  fastest_lap: boolean;
}

export interface PointsRow {
  position: number;
  name: string;
  class: string;
  points: number;
  /** Null where it did not start. */
  rounds: (Score | null)[];
}

export interface DriverRow extends PointsRow, Entrant {
  bot: boolean;
  /** For the next round. */
  ballast_kg: number;
}

export interface Season {
  name: string;
  title: string;
  finished: boolean;
  rounds: Round[];
}

interface ChampionshipHeading extends Season {
  room: string;
  next_round: number | null;
  sign_up: boolean;
}

export interface ListedChampionship extends ChampionshipHeading {
  /** Whether it is still in the server's config. */
  hosted: boolean;
}

export interface Championship extends ChampionshipHeading {
  points: number[];
  pole_points: number;
  fastest_lap_points: number;
  dropped_scores: number;
  cars: string[];
  /** A class that lists no cars takes any. */
  classes: { name: string; cars: string[] }[];
  entries: Entrant[];
  standings: DriverRow[];
  teams: PointsRow[];
}

export interface DriverSeason extends Season {
  standing: DriverRow;
}

export type SignUpState = "none" | "waiting" | "entered";

export const leagueApi = {
  championships: async () =>
    (await json<{ championships: ListedChampionship[] }>(apiUrl("championships"))).championships,
  championship: (name: string) => json<Championship>(apiUrl("championships", name)),
  driver: (key: string) =>
    json<{ key: string; name: string; championships: DriverSeason[] }>(apiUrl("drivers", key)),
  signUpState: async (name: string, key: string) =>
    (await json<{ state: SignUpState }>(apiUrl("championships", name, "sign-ups", key))).state,
  signUp: (driver: Driver, championship: string, details: EntryDetails) =>
    sendSigned(driver, "chicane sign-up 1", apiUrl("championships", championship, "sign-ups"), {
      ...details,
      championship,
    }),
};
