// An incident in words.
import type { Incident, PenaltyCause } from "../core/calls";
import { formatMoment } from "../play/moment";
import { formatPenalty } from "../ui/text";
import type { Recording } from "./recording";

const titles: Record<Incident["kind"], string> = {
  contact: "Contact",
  barrier: "Hit a barrier",
  penalty: "Penalty",
  reset: "Reset to the track",
  wrong_way: "Wrong way",
  retirement: "Retired",
  resume: "Resumed after the server had stopped",
  stop: "Pit stop",
  drive_through: "Served a drive-through",
  safety_car: "Virtual safety car",
};

const reasons: Record<PenaltyCause, string> = {
  shortcut: "for a shortcut",
  steward: "from the stewards",
  missed_stop: "for a missed stop",
  unserved_drive_through: "for an unserved drive-through",
  pit_speeding: "for speeding in the pit lane",
  safety_car_speeding: "for speeding under the safety car",
  steward_drive_through: "from the stewards",
};

function describeStop({ standingS, fuelKg, tyres, repaired }: Required<Incident>["service"]) {
  const work = [
    tyres && `${tyres} tyres`,
    fuelKg > 0 && `${fuelKg.toFixed(1)} kg of fuel`,
    repaired && "repairs",
  ];
  return [`${titles.stop} of ${standingS.toFixed(1)} s`, ...work].filter(Boolean).join(", ");
}

export function driversIn({ entry, other }: Incident, recording: Recording): string[] {
  return [entry, other].filter((one) => one !== undefined).map((one) => recording.nameOf(one));
}

export function whatHappened({ kind, closingMps, penaltyS, cause, service }: Incident): string {
  if (service) return describeStop(service);
  if (closingMps !== undefined) return `${titles[kind]} at ${closingMps.toFixed(1)} m/s`;
  if (!cause) return titles[kind];
  if (penaltyS === undefined) return `Drive-through ${reasons[cause]}`;
  if (penaltyS < 0) return `${formatPenalty(-penaltyS)} of penalty taken back`;
  return `${titles[kind]} of ${formatPenalty(penaltyS)} ${reasons[cause]}`;
}

/** In one line of plain text. */
export function describeIncident(incident: Incident, recording: Recording): string {
  const drivers = driversIn(incident, recording).join(" and ");
  return [formatMoment(incident.timeS), whatHappened(incident), drivers]
    .filter(Boolean)
    .join(" · ");
}
