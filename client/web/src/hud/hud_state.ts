import type { Interval } from "../core/calls";
import type { Compound, EnduranceView } from "../core/endurance";

/** The `carId` of a driver whose car is not in this world. */
export const noCar = -1;

export interface HudStanding {
  carId: number;
  name: string;
  /** Shown as it is, such as "+1.204", "1:23.456" or "retired". */
  detail: string;
  /** From the rules and the stewards together. */
  penaltyS?: number;
  stops?: number;
  inPits?: boolean;
  compound?: Compound;
  /** In a time trial of several cars, each has a ranking of its own. `place` counts from 0. */
  board?: { car: string; place: number; size: number };
}

export interface HudSector {
  timeS: number;
  /** Against the same sector of the best lap, if there is one. */
  gapS: number | null;
}

export interface HudConnection {
  state: "connected" | "stalled" | "reconnecting";
  /** How far the client predicts: the round trip and a margin. 0 if it only follows. */
  leadMs: number;
}

/** What the rules and the link say. The display reads the rest from the picture. */
export interface HudState {
  /** The lap under way, from 1; and the race's length, or null in a time trial. */
  lap: number;
  laps: number | null;
  /** Null before the first crossing of the line. */
  lapTimeS: number | null;
  lapValid: boolean;
  isPitLap?: boolean;
  lastLapS: number | null;
  lastLapValid: boolean;
  bestLapS: number | null;
  /** Behind the best lap at this point of the track; negative if ahead. */
  gapS: number | null;
  /** Names the lap that the gap is to. */
  gapTitle?: string;
  /** Those of this lap that have ended. */
  sectors: readonly HudSector[];
  /** Leader first. The car's position is its place here. */
  standings: readonly HudStanding[];
  /** In a race, to the cars one place ahead and behind. */
  ahead?: Interval;
  behind?: Interval;
  wrongWay: boolean;
  /** The chequered flag is out, and this car has yet to take it. */
  isRacingToFlag: boolean;
  penaltyS: number;
  /** A line across the middle, such as "Go", "Final lap" or "Waiting for drivers"; or empty. */
  banner: string;
  endurance?: EnduranceView;
  /** Whether a stop is asked for. It is known only of the user's own car. */
  wantsStop?: boolean;
  /** Null without a server. */
  connection: HudConnection | null;
}
