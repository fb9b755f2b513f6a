// Live timing, with the orders for the session.
import type { Room, Standing } from "../api";
import { linkTo } from "../app";
import { formatGap, formatLapTime } from "../hud/format";
import { penalisedLap } from "../ui/classification";
import { dotted, driverName, el, fill, linkButton, tag } from "../ui/dom";
import { card } from "../ui/layout";
import { LiveTable } from "../ui/polling";
import { progressTags } from "../ui/room_progress";
import { capitalised, formatPenalty, words } from "../ui/text";
import type { AdminApi } from "./admin_api";
import { rulingButtons, type JudgedSession } from "./driver_orders";
import { askGrid } from "./grid";
import { RoadGaps } from "./road_gaps";
import { SessionOrders } from "./session_orders";
import type { Steward } from "./steward";

const holds: Record<Room["hold"], string> = {
  none: "",
  drivers: "Waiting for more drivers",
  ready: "Waiting for the drivers to be ready",
  admin: "Waiting for your go",
  schedule: "Waiting for the round's start time",
  grid: "Waiting for you to set the grid",
  recording: "Putting the last session on record",
  finished: "",
};

interface TimingRow extends Standing {
  /** Null in a time trial, which has no stewards. */
  session: JudgedSession | null;
  gap: string;
  interval: string;
}

function driverCell({ name, bot, status, penalty_s }: TimingRow): HTMLElement {
  return el(
    "span",
    "name",
    driverName(name, bot),
    status !== "racing" && tag(words(status), status === "finished" ? "good" : "bad"),
    penalty_s > 0 && tag(`+${formatPenalty(penalty_s)}`, "warn"),
  );
}

function lastLapCell({ last_lap: lap }: TimingRow): HTMLElement {
  return el("span", lap?.valid === false ? "bad" : "", formatLapTime(lap?.lap_s ?? null));
}

/** What the others' gaps are measured from. */
function leaderText({ session }: Room, leader: Standing): string {
  if (session !== "race") return penalisedLap(leader);
  const { laps, status, total_s } = leader;
  return status === "racing" ? `Lap ${laps + 1}` : formatLapTime(total_s);
}

export class TimingCard {
  readonly element: HTMLElement;
  private readonly progress = el("div", "tags");
  private readonly orders: SessionOrders;
  private readonly table: LiveTable<TimingRow>;
  private readonly gaps = new RoadGaps();

  constructor(admin: AdminApi, steward: Steward) {
    this.orders = new SessionOrders(steward, (room) => askGrid(admin, steward, room));
    this.orders.element.append(linkButton("Watch", linkTo("spectate", { room: steward.room })));
    this.table = new LiveTable<TimingRow>(
      [
        { title: "#", look: "rank", cell: (row) => String(row.position) },
        { title: "Driver", look: "wide", cell: driverCell },
        { title: "Laps", look: "extra", cell: (row) => String(row.laps) },
        { title: "Last lap", look: "extra", cell: lastLapCell },
        { title: "Best lap", look: "extra", cell: (row) => formatLapTime(row.best_lap_s) },
        { title: "Interval", look: "extra", cell: (row) => row.interval },
        { title: "Gap", look: "time", cell: (row) => row.gap },
        {
          title: "",
          look: "row-actions",
          cell: (row) => row.session && rulingButtons(steward, row, row.session),
        },
      ],
      (row) => `${row.session?.id} ${row.key}`,
    );
    this.table.show([]);
    this.element = card("Live timing", this.progress, this.orders.element, this.table.element);
  }

  show(room: Room): void {
    const { session_id: id, standings, track, round } = room;
    const title = `${capitalised(words(room.session))} at ${track.name}`;
    const session = id !== null && room.mode === "race" ? { id, title } : null;
    const place = dotted(
      round !== null && `Round ${round}`,
      track.name,
      !room.under_way && holds[room.hold],
    );
    fill(this.progress, ...progressTags(room), el("span", "quiet", place));
    this.orders.show(room);
    this.gaps.record(room);
    this.table.show(
      standings.map((row, index) => ({
        ...row,
        session,
        gap: index > 0 ? this.gapBetween(room, standings[0]!, row) : leaderText(room, row),
        interval: index > 0 ? this.gapBetween(room, standings[index - 1]!, row) : "",
      })),
    );
  }

  private gapBetween(room: Room, ahead: Standing, behind: Standing): string {
    if (ahead.gap_s !== null && behind.gap_s !== null) return formatGap(behind.gap_s - ahead.gap_s);
    const isOnRoad = room.session === "race" && behind.status === "racing";
    return isOnRoad ? this.gaps.between(ahead, behind) : "";
  }
}
