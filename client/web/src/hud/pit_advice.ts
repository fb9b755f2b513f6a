// The notices of an endurance race, in words. Each has a tone for the style sheet.
import type { CarStatus, EnduranceView, FuelView, PitView } from "../core/endurance";

export interface Notice {
  text: string;
  tone: string;
  /** How far a stop has got, from 0 to 1. */
  share?: number;
}

export const noNotice: Notice = { text: "", tone: "absent" };

/** The way to the pits shows from this far before the entry. */
const signpostM = 600;
/** A car with less to spare at its box would not get round to it again. */
const lapWithMargin = 1.05;

/** It must stop when it next passes the pits. */
export function isShortOfFuel({ laps, lapsAtBox, lapsToFinish }: FuelView): boolean {
  return laps < (lapsToFinish ?? Infinity) && lapsAtBox < lapWithMargin;
}

const formatDistance = (metres: number) => `${10 * Math.ceil(metres / 10)} m`;

export function flagNotice({ car, safetyCar }: EnduranceView): Notice {
  if (safetyCar) {
    const { inS, limitKph } = safetyCar;
    const text =
      inS > 0
        ? `Safety car in ${Math.ceil(inS)}: slow to ${limitKph} km/h`
        : `Virtual safety car: ${limitKph} km/h`;
    return { text, tone: "safety" };
  }
  if (car?.flag === "yellow") return { text: "Yellow flag: danger ahead", tone: "yellow" };
  if (car?.flag === "blue") return { text: "Blue flag: let the faster car by", tone: "blue" };
  return noNotice;
}

/** What the driver must do something about. */
export function dutyNotice({ fuel, pits }: CarStatus, wantsStop?: boolean): Notice {
  const isOnTrack = pits?.phase === "on_track";
  if (fuel?.isEmpty && pits?.phase !== "in_box") return { text: "Out of fuel", tone: "urgent" };
  if (isOnTrack && pits.driveThroughs > 0) {
    return { text: "Drive-through penalty: take the pit lane, and do not stop", tone: "" };
  }
  if (fuel && isShortOfFuel(fuel) && !wantsStop && (isOnTrack || !pits)) {
    return { text: pits ? "Low fuel: stop this lap" : "Low fuel", tone: "" };
  }
  return noNotice;
}

function laneNotice(pits: PitView, wantsStop?: boolean): Notice {
  const limit = `${pits.limitKph} km/h`;
  if (pits.isSpeeding) return { text: `Too fast: brake to ${limit}`, tone: "urgent" };
  if (pits.phase === "served") return { text: `Go! Pit limit ${limit}`, tone: "go" };
  if (pits.toBoxM < 0 || wantsStop === undefined) return { text: `Pit limit ${limit}`, tone: "" };
  const box = wantsStop ? `box in ${formatDistance(pits.toBoxM)}` : "no stop asked for";
  return { text: `Pit limit ${limit} · ${box}`, tone: "" };
}

/** The way in and through. `wantsStop` is known only of the user's own car. */
export function pitNotice({ pits, fuel }: CarStatus, wantsStop?: boolean): Notice {
  if (!pits) return noNotice;
  if (pits.phase === "in_box") {
    const share = 1 - pits.serviceLeftS / pits.serviceS;
    return { text: `In the box: ${pits.serviceLeftS.toFixed(1)} s`, tone: "service", share };
  }
  if (pits.phase !== "on_track") return laneNotice(pits, wantsStop);

  const isDue = wantsStop === true || pits.driveThroughs > 0 || (fuel && isShortOfFuel(fuel));
  const hasTurnedIn = pits.zone === "entry";
  if (!hasTurnedIn && (!isDue || pits.toEntryM > signpostM)) return noNotice;
  const limit = `${pits.limitKph} km/h in ${formatDistance(pits.toLimitM)}`;
  const pointed = (text: string) => (pits.onLeft ? `← ${text}` : `${text} →`);
  if (pits.mustBrake) return { text: pointed(`Brake: ${limit}`), tone: "urgent" };
  if (hasTurnedIn) return { text: `Pit limit ${limit}`, tone: "" };
  if (pits.toEntryM === 0) return { text: pointed("Pit entry: turn in"), tone: "" };
  return { text: pointed(`Pit entry in ${formatDistance(pits.toEntryM)}`), tone: "" };
}
