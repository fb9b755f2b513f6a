// What a user who is in no session is waiting for, in words.
import type { LinkState, Roster } from "../core/calls";
import { capitalised } from "../ui/text";
import { seasonStatus, type RoomSeason } from "./season";

const linkNotes: Record<Exclude<LinkState, "connected">, string> = {
  connecting: "Joining…",
  stalled: "The server is not answering. Waiting for it…",
  reconnecting: "The connection is lost. Trying again…",
  stopped: "The server has stopped. The page will join again if it comes back.",
};

export interface RoomSituation {
  link: LinkState;
  /** Null until this connection has brought one. */
  roster: Roster | null;
  season: RoomSeason | null;
  /** How many remote drivers a weekend waits for. */
  waitFor: number;
}

export function paddockNote({ link, roster, season, waitFor }: RoomSituation): string {
  if (link !== "connected") return linkNotes[link];
  if (!roster) return linkNotes.connecting;
  const session = roster.mode === "race" ? roster.session : "time trial";
  if (roster.underWay) {
    return roster.mode === "race"
      ? `The ${session} is under way.`
      : "The next time trial starts when everybody has done their laps.";
  }
  return {
    none: `${capitalised(session)} starts in a few seconds.`,
    drivers:
      waitFor > 1 ? `Waiting until ${waitFor} drivers have joined.` : "Waiting for a driver.",
    ready: `${capitalised(session)} starts when all are ready, or a minute after most are.`,
    admin: (season && seasonStatus(season)) ?? `Waiting for an admin to start the ${session}.`,
  }[roster.hold];
}
