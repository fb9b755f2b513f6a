import type { Room } from "../api";
import { tag, type Child } from "./dom";
import { counted, formatClock, formatEstimate, words } from "./text";

function progressOf(room: Room): string {
  if (!room.under_way) return "waiting to start";
  if (room.time_left_s !== null) return `${formatClock(room.time_left_s)} left`;
  return room.laps_left ? `${counted(room.laps_left, "lap")} to go` : "under way";
}

/** What Drive would do for the driver with this key, unless it simply joins. */
export function driveNote(room: Room, key: string): string {
  const hasCar = room.standings.some((car) => car.key === key && car.status === "racing");
  if (room.mode === "race" && room.under_way && hasCar) {
    return "Your car is still on the track. Press Drive to take it again.";
  }
  if (room.gives_way) return "Only house drivers are racing, so Drive starts a new race.";
  if (room.session !== "race" || room.ends_in_s === null || room.paused) return "";
  return `This race ends in ${formatEstimate(room.ends_in_s)}. Join now to drive in the next session.`;
}

/** What makes a room's races more than sprints. */
export function enduranceTags({ endurance }: Room): Child[] {
  if (!endurance) return [];
  const { fuel_rate, wear_rate, rain, stops, ballast } = endurance;
  const atRate = (name: string, rate: number): Child =>
    rate > 0 && tag(rate === 1 ? name : `${name} ×${rate}`);
  return [
    atRate("fuel", fuel_rate),
    atRate("tyre wear", wear_rate),
    rain && tag("rain"),
    stops > 0 && tag(counted(stops, "mandatory stop")),
    ballast && tag("ballast"),
  ];
}

/** Which session a room is at, and how far that has got. */
export function progressTags(room: Room): Child[] {
  if (room.hold === "finished") return [tag("season over", "accent")];
  return [
    tag(words(room.session), "accent"),
    room.lap_limit !== null && tag(counted(room.lap_limit, "lap")),
    tag(progressOf(room), room.under_way ? "good" : ""),
    room.paused && tag("paused", "warn"),
    room.safety_car !== "off" && tag("safety car", "warn"),
  ];
}
