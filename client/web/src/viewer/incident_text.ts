// An incident in words.
import type { Incident } from "../core/calls";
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
};

export function driversIn({ entry, other }: Incident, recording: Recording): string[] {
  return [entry, other].filter((one) => one !== undefined).map((one) => recording.nameOf(one));
}

export function whatHappened({ kind, closingMps, penaltyS, cause }: Incident): string {
  if (closingMps !== undefined) return `${titles[kind]} at ${closingMps.toFixed(1)} m/s`;
  if (penaltyS === undefined) return titles[kind];
  if (penaltyS < 0) return `${formatPenalty(-penaltyS)} of penalty taken back`;
  const reason = cause === "shortcut" ? "for a shortcut" : "from the stewards";
  return `${titles[kind]} of ${formatPenalty(penaltyS)} ${reason}`;
}

/** In one line of plain text. */
export function describeIncident(incident: Incident, recording: Recording): string {
  const drivers = driversIn(incident, recording).join(" and ");
  return [formatMoment(incident.timeS), whatHappened(incident), drivers]
    .filter(Boolean)
    .join(" · ");
}
