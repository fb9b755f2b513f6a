// The admin's routes, as docs/openapi.yaml describes them.
import { ifAnswered, queryString, read, type Decision, type Query } from "../api";
import { apiUrl, hasStatus, httpStatus, sendAsAdmin } from "../http";
import type { Entrant, EntryDetails } from "../league/league_api";
import { adminToken } from "../store/admin_token";

export interface Person {
  key: string;
  name: string;
}

export interface ConnectedDriver extends Person {
  bot: boolean;
  address: string;
}

export interface ChatLine {
  speaker: "driver" | "race_control" | "server";
  name: string;
  text: string;
}

export interface Report {
  report: number;
  /** Of the session. */
  id: string;
  name: string;
  time_s: number;
  received_utc: string;
  text: string;
}

export interface RoomDecision extends Decision {
  /** Of the session. */
  id: string;
}

export interface SignUp extends Entrant {
  championship: string;
  address: string;
  received_utc: string;
}

export interface Ban {
  target: string;
  comment: string;
}

interface Lists {
  drivers: { drivers: ConnectedDriver[] };
  chat: { chat: ChatLine[]; muted: string[] };
  reports: { reports: Report[] };
  decisions: { decisions: RoomDecision[] };
  "sign-ups": { sign_ups: SignUp[] };
  bans: { bans: Ban[] };
}

type InRoom<Fields = unknown> = { room: string } & Fields;
type OnEntry = { championship: string; driver: string };
type Ruling = InRoom<{ driver: string; result: string; reason: string }>;

/** The fields of each order. The page always gives a `driver` as a key. */
export interface Orders {
  go: InRoom;
  pause: InRoom;
  resume: InRoom;
  skip: InRoom;
  restart: InRoom;
  grid: InRoom<{ drivers: string[] }>;
  say: InRoom<{ text: string }>;
  mute: InRoom<{ driver: string }>;
  unmute: InRoom<{ driver: string }>;
  kick: InRoom<{ driver: string; reason: string }>;
  ban: { target: string; reason: string };
  unban: { target: string };
  penalise: Ruling & { penalty_s: number };
  disqualify: Ruling;
  "drive-through": InRoom<{ driver: string; reason: string }>;
  "safety-car": InRoom<{ state: "on" | "off" }>;
  withdraw: InRoom<{ decision: number; result: string; reason: string }>;
  "close-report": { report: number };
  approve: OnEntry & EntryDetails & { number: number };
  reject: OnEntry;
  "remove-entry": OnEntry;
}

export function isRefusal(error: unknown): boolean {
  return hasStatus(error, httpStatus.unauthorised) || hasStatus(error, httpStatus.forbidden);
}

export class AdminApi {
  constructor(private readonly token: string) {}

  list<Name extends keyof Lists>(name: Name, query: Query = {}): Promise<Lists[Name]> {
    const url = apiUrl("admin", name) + queryString(query);
    return read(sendAsAdmin(this.token, url));
  }

  /** Throws unless the server takes the token. */
  async check(): Promise<void> {
    await this.list("reports");
  }

  async hasReplay(id: string): Promise<boolean> {
    try {
      return (await sendAsAdmin(this.token, apiUrl("replays", id), { method: "HEAD" })).ok;
    } catch (error) {
      if (hasStatus(error, httpStatus.notFound)) return false;
      throw error;
    }
  }

  /** Gives the server's account of what it did. */
  async order<Name extends keyof Orders>(name: Name, fields: Orders[Name]): Promise<string> {
    const answer = sendAsAdmin(this.token, apiUrl("admin", name), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(fields),
    });
    return (await read<{ done: string }>(answer)).done;
  }
}

/** The ordinary routes take a wrong token for a stranger's, and would hide a member's rooms. */
export async function forgetRefusedToken(): Promise<void> {
  const token = adminToken.get();
  if (token === null) return;
  const checked = new AdminApi(token).check();
  await ifAnswered(checked.catch((error: unknown) => isRefusal(error) && adminToken.forget()));
}
