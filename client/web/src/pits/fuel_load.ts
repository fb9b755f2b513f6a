// How much fuel a car is to leave with, as the driver chooses it: in laps.
import type { FuelView } from "../core/endurance";
import { counted } from "../ui/text";

/** A number is laps. `finish` is enough to reach it, or else as much as the tank holds. */
export type FuelLoad = "none" | "finish" | "full" | number;

/** A driver may push harder than so far, and running dry costs far more than carrying this. */
const reserve = { share: 0.05, guessedShare: 0.25, laps: 0.3 };

function lapsToFinish({ lapsFromBoxToFinish, isGuess }: FuelView): number {
  const share = isGuess ? reserve.guessedShare : reserve.share;
  return (lapsFromBoxToFinish ?? Infinity) * (1 + share) + reserve.laps;
}

function lapsOf(load: FuelLoad, fuel: FuelView): number {
  if (load === "none") return 0;
  if (load === "full") return fuel.tankLaps;
  return Math.min(load === "finish" ? lapsToFinish(fuel) : load, fuel.tankLaps);
}

export function percentOf(load: FuelLoad, fuel: FuelView): number {
  return Math.min(Math.ceil((100 * lapsOf(load, fuel)) / fuel.tankLaps), 100);
}

export function describeLoad(load: FuelLoad, fuel: FuelView, isStart: boolean): string {
  const laps = lapsOf(load, fuel);
  if (load === "none") return "None";
  if (laps >= fuel.tankLaps) return `Full: ${laps.toFixed(1)} laps`;
  if (!isStart && laps <= fuel.lapsAtBox) return "None needed";
  if (load !== "finish") return counted(laps, "lap");
  return `Finish: ${laps.toFixed(1)} laps`;
}

/**
 * The next load up or down. They go by whole laps, with the finish in its place among them. A crew
 * takes no fuel out, so at a stop they begin above what is left.
 */
export function stepLoad(load: FuelLoad, step: 1 | -1, fuel: FuelView, isStart: boolean): FuelLoad {
  const laps = lapsOf(load, fuel);
  const fewest = isStart ? 1 : Math.floor(fuel.lapsAtBox) + 1;
  const whole = step > 0 ? Math.max(Math.floor(laps) + 1, fewest) : Math.ceil(laps) - 1;
  const loads: FuelLoad[] = ["finish", "full"];
  if (whole >= fewest) loads.push(whole);
  if (!isStart) loads.push("none");
  const beyond = (other: FuelLoad): number => step * (lapsOf(other, fuel) - laps);
  const further = loads.filter((other) => beyond(other) > 0);
  return further.sort((a, b) => beyond(a) - beyond(b))[0] ?? load;
}
