// The address of a moment in a replay.
import { linkTo } from "../app";

export interface ReplayMoment {
  /** On the session's clock, which results use too: 0 is the start, and the countdown is before it. */
  timeS: number;
  /** The name of the driver to follow. */
  car?: string;
  camera?: string;
}

export function linkToMoment(sessionId: string, { timeS, car, camera }: ReplayMoment): string {
  return linkTo("watch", { replay: sessionId, t: timeS.toFixed(3), car, camera });
}
