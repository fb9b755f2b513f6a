import type { Room } from "../api";
import { tag, type Child } from "./dom";
import { counted, formatClock, words } from "./text";

function progressOf(room: Room): string {
  if (!room.under_way) return "waiting to start";
  if (room.time_left_s !== null) return `${formatClock(room.time_left_s)} left`;
  return room.laps_left ? `${counted(room.laps_left, "lap")} to go` : "under way";
}

/** Which session a room is at, and how far that has got. */
export function progressTags(room: Room): Child[] {
  if (room.hold === "finished") return [tag("season over", "accent")];
  return [
    tag(words(room.session), "accent"),
    room.lap_limit !== null && tag(counted(room.lap_limit, "lap")),
    tag(progressOf(room), room.under_way ? "good" : ""),
    room.paused && tag("paused", "warn"),
  ];
}
