import type { Room } from "../api";
import { tag, type Child } from "./dom";
import { counted, formatClock, formatEstimate, words } from "./text";

function progressOf(room: Room): string {
  if (!room.under_way) return "waiting to start";
  if (room.time_left_s !== null) return `${formatClock(room.time_left_s)} left`;
  return room.laps_left ? `${counted(room.laps_left, "lap")} to go` : "under way";
}

/** What a driver who joined now would have to wait for, if anything. */
export function waitNote(room: Room): string {
  if (room.gives_way) return "Only house drivers are racing, so Drive starts a new race.";
  if (room.session !== "race" || room.ends_in_s === null || room.paused) return "";
  return `This race ends in ${formatEstimate(room.ends_in_s)}. Join now to drive in the next session.`;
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
