// What a car did along one lap.
import { MathUtils } from "three";
import type { Lap } from "../core/calls";
import type { Core } from "../core/core";
import { inSlices } from "./slices";

/** In the order of `Playback::trace`. */
const channels = ["distanceM", "timeS", "speedMps", "throttle", "brake", "steer"] as const;
export type Sample = Record<(typeof channels)[number], number>;

const samplesPerCall = 10;

function sampleOf(value: (channel: keyof Sample, index: number) => number): Sample {
  return Object.fromEntries(channels.map((name, index) => [name, value(name, index)])) as Sample;
}

/** The module simulates the lap again, with every car, so this can take seconds. */
export async function readTrace(core: Core, lap: number, signal: AbortSignal): Promise<number[]> {
  const floats: number[] = [];
  await inSlices(signal, () => {
    const from = floats.length / channels.length;
    const { trace } = core.call("viewer_trace", { lap, from, count: samplesPerCall });
    floats.push(...trace);
    return trace.length === 0;
  });
  return floats;
}

export class LapTrace {
  /** From the line to the line. Only where the car gained ground, so a distance has one sample. */
  readonly samples: Sample[] = [];

  constructor(
    /** Whose lap it is, in words. */
    readonly title: string,
    readonly lap: Lap,
    floats: ArrayLike<number>,
    readonly lengthM: number,
  ) {
    const { samples } = this;
    for (let at = 0; at < floats.length; at += channels.length) {
      const sample = sampleOf((_, index) => floats[at + index]!);
      const { distanceM } = sample;
      if (distanceM > (samples.at(-1)?.distanceM ?? 0) && distanceM < lengthM) samples.push(sample);
    }
    const first = samples[0] ?? sampleOf(() => 0);
    samples.unshift({ ...first, distanceM: 0, timeS: 0 });
    samples.push({ ...samples.at(-1)!, distanceM: lengthM, timeS: lap.timeS });
  }

  /** Where each sector begins. */
  get sectorStartsM(): number[] {
    let timeS = 0;
    return this.lap.sectorsS.map((sectorS) => {
      const { distanceM } = this.where("timeS", timeS);
      timeS += sectorS;
      return distanceM;
    });
  }

  at(distanceM: number): Sample {
    return this.where("distanceM", distanceM);
  }

  /** How much longer this lap took than another to get this far. */
  gapTo(other: LapTrace, distanceM: number): number {
    return this.at(distanceM).timeS - other.at(distanceM).timeS;
  }

  private where(rising: "distanceM" | "timeS", value: number): Sample {
    const next = this.samples.findIndex((sample) => sample[rising] >= value);
    if (next <= 0) return this.samples.at(next)!;
    const [from, to] = [this.samples[next - 1]!, this.samples[next]!];
    const share = MathUtils.inverseLerp(from[rising], to[rising], value);
    return sampleOf((channel) => MathUtils.lerp(from[channel], to[channel], share));
  }
}

export const formatDistance = (distanceM: number): string => `${Math.round(distanceM)} m`;
