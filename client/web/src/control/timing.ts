// Live timing, with the orders for the session.
import type { Room, Standing } from "../api";
import { linkTo } from "../app";
import { formatGap, formatLapTime } from "../hud/format";
import { compoundLabel } from "../results/compound";
import { penalisedLap } from "../ui/classification";
import { dotted, driverName, el, fill, linkButton, tag, type Column } from "../ui/dom";
import { card } from "../ui/layout";
import { LiveTable } from "../ui/polling";
import { progressTags } from "../ui/room_progress";
import { capitalised, counted, formatPenalty, words } from "../ui/text";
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
  elsewhere: "Another server runs this championship",
  finished: "",
};

interface TimingRow extends Standing {
  /** Null in a time trial, which has no stewards. */
  session: JudgedSession | null;
  gap: string;
  interval: string;
}

function driverCell(row: TimingRow): HTMLElement {
  const { name, bot, status, penalty_s, in_pits, drive_throughs: owed } = row;
  return el(
    "span",
    "name tagged",
    driverName(name, bot),
    status !== "racing" && tag(words(status), status === "finished" ? "good" : "bad"),
    penalty_s > 0 && tag(`+${formatPenalty(penalty_s)}`, "warn"),
    owed > 0 && tag(owed > 1 ? counted(owed, "drive-through") : "drive-through", "warn"),
    in_pits && tag("in pits", "accent"),
  );
}

function stopsCell({ stops, stops_owed, compound }: TimingRow): HTMLElement {
  const count = stops_owed > 0 ? `${stops} of ${stops + stops_owed}` : String(stops);
  return el("span", "name tagged", el("span", {}, count), compound && compoundLabel(compound));
}

const stopsColumn: Column<TimingRow> = { title: "Stops", look: "extra", cell: stopsCell };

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
  private table: LiveTable<TimingRow>;
  private hasStops = false;
  private readonly gaps = new RoadGaps();

  constructor(
    admin: AdminApi,
    private readonly steward: Steward,
  ) {
    this.orders = new SessionOrders(steward, (room) => askGrid(admin, steward, room));
    this.orders.element.append(linkButton("Watch", linkTo("spectate", { room: steward.room })));
    this.table = this.newTable();
    this.table.show([]);
    this.element = card("Live timing", this.progress, this.orders.element, this.table.element);
  }

  show(room: Room): void {
    const { session_id: id, standings, track, round } = room;
    const title = `${capitalised(words(room.session))} at ${track.name}`;
    const hasDriveThroughs = room.session === "race" && room.endurance?.pit_lane === true;
    const session = id !== null && room.mode === "race" ? { id, title, hasDriveThroughs } : null;
    const place = dotted(
      round !== null && `Round ${round}`,
      track.name,
      !room.under_way && holds[room.hold],
    );
    fill(this.progress, ...progressTags(room), el("span", "quiet", place));
    this.orders.show(room);
    this.gaps.record(room);
    this.fitColumns(room);
    this.table.show(
      standings.map((row, index) => ({
        ...row,
        session,
        gap: index > 0 ? this.gapBetween(room, standings[0]!, row) : leaderText(room, row),
        interval: index > 0 ? this.gapBetween(room, standings[index - 1]!, row) : "",
      })),
    );
  }

  private newTable(): LiveTable<TimingRow> {
    return new LiveTable<TimingRow>(
      [
        { title: "#", look: "rank", cell: (row) => String(row.position) },
        { title: "Driver", look: "wide", cell: driverCell },
        { title: "Laps", look: "extra", cell: (row) => String(row.laps) },
        ...(this.hasStops ? [stopsColumn] : []),
        { title: "Last lap", look: "extra", cell: lastLapCell },
        { title: "Best lap", look: "extra", cell: (row) => formatLapTime(row.best_lap_s) },
        { title: "Interval", look: "extra", cell: (row) => row.interval },
        { title: "Gap", look: "time", cell: (row) => row.gap },
        {
          title: "",
          look: "row-actions",
          cell: (row) => row.session && rulingButtons(this.steward, row, row.session),
        },
      ],
      (row) => `${row.session?.id} ${row.key}`,
    );
  }

  /** A room's next round may have a pit lane, or none. */
  private fitColumns(room: Room): void {
    const hasStops = room.endurance?.pit_lane === true;
    if (hasStops === this.hasStops) return;
    this.hasStops = hasStops;
    const table = this.newTable();
    this.table.element.replaceWith(table.element);
    this.table = table;
  }

  private gapBetween(room: Room, ahead: Standing, behind: Standing): string {
    if (ahead.gap_s !== null && behind.gap_s !== null) return formatGap(behind.gap_s - ahead.gap_s);
    const isOnRoad = room.session === "race" && behind.status === "racing";
    return isOnRoad ? this.gaps.between(ahead, behind) : "";
  }
}
