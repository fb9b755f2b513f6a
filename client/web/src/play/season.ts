// The championship that a room is running. The roster says only that an admin holds the room, so
// the rest comes from the HTTP routes.
import { api, isLocked, type Room } from "../api";
import { linkTo } from "../app";
import {
  leagueApi,
  type Championship,
  type DriverRow,
  type Entrant,
  type Round,
} from "../league/league_api";
import { driverName, linkButton, table, type Column } from "../ui/dom";
import { formatStart } from "../ui/text";

export interface RoomSeason {
  room: Room;
  championship: Championship;
  /** Of this browser's key. The server gives the driver its name and car. */
  entry: Entrant | undefined;
}

/** A whole field may be waiting behind one address, which has one rate limit. */
const refreshMs = 5000;
/** The routes are a moment behind the roster. */
const settlingMs = 500;

export class SeasonWatcher {
  /** Null outside a championship. It is a new object whenever it has changed. */
  season: RoomSeason | null = null;
  private dueMs = 0;
  private isAsking = false;

  constructor(
    private readonly room: string,
    private readonly key: string | null,
  ) {}

  /** Call every frame while the season is shown. */
  poll(): void {
    if (this.isAsking || performance.now() < this.dueMs) return;
    this.isAsking = true;
    this.dueMs = performance.now() + refreshMs;
    // The panel says so itself when the server is away, and the next poll tries again.
    void this.ask()
      .catch(() => {})
      .finally(() => (this.isAsking = false));
  }

  /** For when the room has moved on. */
  hurry(): void {
    this.dueMs = Math.min(this.dueMs, performance.now() + settlingMs);
  }

  private async ask(): Promise<void> {
    const room = await api.room(this.room);
    let season: RoomSeason | null = null;
    if (!isLocked(room) && room.championship) {
      const championship = await leagueApi.championship(room.championship);
      const entry = championship.entries.find(({ key }) => key === this.key);
      season = { room, championship, entry };
    }
    if (JSON.stringify(season) !== JSON.stringify(this.season)) this.season = season;
  }
}

export function championshipButton(name: string): HTMLElement {
  return linkButton("Championship", linkTo("championship", { name }));
}

function roundOf({ room, championship }: RoomSeason): Round | undefined {
  return championship.rounds.find(({ round }) => round === room.round);
}

/** Such as `Winter Cup · round 2 of 5`. */
export function seasonHeading({ room, championship: { title, rounds } }: RoomSeason): string {
  return room.hold === "finished" ? title : `${title} · round ${room.round} of ${rounds.length}`;
}

/** What the season waits for, if anything. */
export function seasonStatus(season: RoomSeason): string | undefined {
  const round = roundOf(season);
  switch (season.room.hold) {
    case "schedule":
      return round?.starts_utc
        ? `${round.name} starts on ${formatStart(round.starts_utc)}.`
        : undefined;
    case "grid":
      return "Waiting for an admin to set the grid.";
    case "recording":
      return "Waiting for the last session to go on record.";
    case "elsewhere":
      return "Another server runs this championship. Join again from the list of rooms.";
    case "finished":
      return "The championship is over.";
    default:
      return undefined;
  }
}

export function finalTable({ championship: { standings } }: RoomSeason): HTMLElement {
  const classColumn: Column<DriverRow> = { title: "Class", cell: (row) => row.class };
  return table<DriverRow>(
    [
      { title: "#", look: "rank", cell: (row) => String(row.position) },
      { title: "Final table", look: "wide", cell: (row) => driverName(row.name, row.bot) },
      ...(standings.some((row) => row.class) ? [classColumn] : []),
      { title: "Points", look: "time", cell: (row) => String(row.points) },
    ],
    standings,
  );
}
