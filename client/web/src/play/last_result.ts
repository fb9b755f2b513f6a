// The result of a room's last session. It comes first from the session itself, and then from the
// server's archive, which also has those that ended while this page was not connected.
import type { Room } from "../api";
import type { Tally } from "../core/calls";
import type { Core } from "../core/core";
import { formatAddedTime } from "../hud/format";
import type { HudStanding } from "../hud/hud_state";
import { resultAddress } from "../results/address";
import { resultsApi, type SessionResult } from "../results/results_api";
import { outcomesOf } from "../ui/classification";
import { dotted, driverName, el, table, tag, type Child, type Column } from "../ui/dom";
import { capitalised, formatDate, words } from "../ui/text";

/** Before each look in the archive, which takes a moment to store a session. */
const waitsMs = [200, 1000, 3000, 10_000, 30_000];
/** How many sessions may end in rooms of one name while the archive stores the one that was seen. */
const namesakesSearched = 10;

export interface ResultRow extends Omit<HudStanding, "carId"> {
  isOwn: boolean;
}

/** What this page saw of a session's end. */
export interface Witnessed {
  session: string;
  track: string;
  rows: ResultRow[];
  tally: Tally;
}

interface Summary extends Omit<Witnessed, "tally"> {
  stopped: boolean;
  tally?: Tally;
  stored?: Pick<SessionResult, "id" | "ended_utc">;
}

function agreement({ hashMismatches, finalHash }: Tally): HTMLElement {
  const verdict =
    hashMismatches === 0
      ? "agreed with the server at every check"
      : `differed from the server ${hashMismatches} times, and was put right`;
  return el("p", "small", `This browser ${verdict}. Final hash `, el("code", {}, finalHash));
}

function order(rows: ResultRow[]): HTMLElement {
  const car: Column<ResultRow> = { title: "Car", cell: (row) => row.board?.car };
  const driver = ({ name, isOwn, penaltyS }: ResultRow): HTMLElement => {
    const cell = driverName(name);
    if (isOwn) cell.append(tag("you", "accent"));
    if (penaltyS) cell.append(tag(formatAddedTime(penaltyS)));
    return cell;
  };
  const list = table<ResultRow>(
    [
      { title: "#", look: "rank", cell: (row) => `${(row.board?.place ?? rows.indexOf(row)) + 1}` },
      { title: "Last session", look: "wide", cell: driver },
      ...(rows.some((row) => row.board) ? [car] : []),
      { title: "Time", look: "time", cell: (row) => row.detail },
    ],
    rows,
  );
  rows.forEach(({ isOwn }, place) => list.tBodies[0]!.rows[place]!.classList.toggle("own", isOwn));
  return list;
}

export class LastResult {
  /** A new object whenever it has changed. */
  summary: Summary | null = null;
  private witnessed: Witnessed | null = null;
  private newestId = "";
  private search = 0;
  private readonly finalHashes = new Map<string, string>();

  /** `key` is the user's, unless the user only watches. */
  constructor(
    private readonly core: Core,
    private readonly room: Room,
    private readonly key: string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  witness(session: Witnessed): void {
    // Such as a race of house drivers that has given way to the user.
    if (this.key && session.tally.stopped && !session.rows.some((row) => row.isOwn)) return;
    this.witnessed = session;
    this.summary = { ...session, stopped: session.tally.stopped };
  }

  /** Call it on joining, and when a session has ended. */
  async lookUp(): Promise<void> {
    const search = ++this.search;
    for (const waitMs of waitsMs) {
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      if (this.signal.aborted || search !== this.search) return;
      // The room itself says so when the server is away.
      if (await this.readNewest(search).catch(() => false)) return;
    }
  }

  /** The result's page opens beside the room, which the user then does not leave. */
  report(): Child {
    if (!this.summary) return null;
    const { session, track, rows, stopped, tally, stored } = this.summary;
    const href = stored && resultAddress(stored.id);
    const own = rows.findIndex((row) => row.isOwn);
    const { place = own, size = rows.length } = rows[own]?.board ?? {};
    const about = dotted(
      capitalised(words(session)),
      track,
      stored && formatDate(stored.ended_utc),
    );
    return el(
      "div",
      "last-result",
      el(
        "p",
        "tags",
        about,
        own >= 0 && tag(`you: ${place + 1} of ${size}`, "accent"),
        stopped && tag("stopped before its end", "warn"),
        href && el("a", { href, target: "_blank", className: "link" }, "Full result"),
      ),
      order(rows),
      tally && agreement(tally),
    );
  }

  /** Whether there is nothing more to wait for. */
  private async readNewest(search: number): Promise<boolean> {
    const { witnessed } = this;
    const hasDriven = witnessed?.rows.some((row) => row.isOwn) ?? true;
    const driver = hasDriven ? this.key : undefined;
    // In a fleet, the newest session of a room's name may be another server's.
    const isAmbiguous = this.room.qualified_name !== undefined && driver === undefined;
    if (isAmbiguous && !witnessed) return true;
    const query = { room: this.room.name, driver, limit: isAmbiguous ? namesakesSearched : 1 };
    const ids = (await resultsApi.list(query)).results.map(({ id }) => id);
    const id = isAmbiguous ? await this.findByHash(ids, witnessed!.tally.finalHash) : ids[0];
    if (id === undefined || id === this.newestId) return false;
    const result = await resultsApi.result(id);
    if (search !== this.search) return true;
    this.newestId = id;
    this.witnessed = null;
    this.summary = this.summaryOf(result, witnessed);
    return true;
  }

  private async findByHash(ids: string[], finalHash: string): Promise<string | undefined> {
    for (const id of ids) {
      if (!this.finalHashes.has(id))
        this.finalHashes.set(id, (await resultsApi.result(id)).final_hash);
      if (this.finalHashes.get(id) === finalHash) return id;
    }
    return undefined;
  }

  private summaryOf(result: SessionResult, witnessed: Witnessed | null): Summary {
    const { id, ended_utc, session, classification } = result;
    // A trial's stored result has one row for a driver, whatever cars it drove.
    const isTrial = session === "time-trial" && witnessed?.session === session;
    const isSame = isTrial || witnessed?.tally.finalHash === result.final_hash;
    const outcomes = outcomesOf(this.core, session, classification);
    const rows = classification.map(({ name, key, penalty_s }, place) => ({
      name,
      isOwn: key === this.key,
      detail: outcomes[place]!,
      penaltyS: penalty_s,
    }));
    return {
      session,
      track: result.track.name,
      rows: isTrial ? witnessed.rows : rows,
      stopped: !result.complete && session !== "time-trial",
      tally: isSame ? witnessed?.tally : undefined,
      stored: { id, ended_utc },
    };
  }
}
