// A moment of a replay: its address, and how its time is written.
import type { Query } from "../api";
import { linkTo } from "../app";
import { formatLapTime } from "../hud/format";

export interface ReplayMoment {
  /** On the session's clock, which results use too. The countdown is before 0. */
  timeS: number;
  /** The name of the driver to follow. */
  car?: string;
  camera?: string;
}

/**
 * A car crosses a timing line between two ticks, and the timing is renewed only every few ticks.
 * Any nearer to the line than this, the viewer could show the lap or the sector next door.
 */
export const lineMarginS = 0.025;

export function momentQuery({ timeS, car, camera }: ReplayMoment): Query {
  return { t: (roundedMs(timeS) / 1000).toFixed(3), car, camera };
}

export function linkToMoment(sessionId: string, moment: ReplayMoment): string {
  return linkTo("watch", { replay: sessionId, ...momentQuery(moment) });
}

/** As `1:23.456`, or `−0:02.500` in the countdown. */
export function formatMoment(timeS: number): string {
  return (roundedMs(timeS) < 0 ? "−" : "") + formatLapTime(Math.abs(timeS));
}

/** A half goes away from 0, as on the command line. */
function roundedMs(timeS: number): number {
  return Math.sign(timeS) * Math.round(Math.abs(timeS) * 1000);
}
