// Gaps in a race that is under way. The server gives only distances, so a gap is the time since
// the car ahead was where this one is, read between two polls. It never decides a result.
import { ticksPerSecond, type Room, type Standing } from "../api";
import { formatGap } from "../hud/format";
import { counted } from "../ui/text";

interface Sample {
  distanceM: number;
  timeS: number;
}

/** Samples further apart, as after a hidden tab, say too little about the time between them. */
const maxSampleGapS = 3;

export class RoadGaps {
  /** Each driver's latest two laps, by key. */
  private readonly traces = new Map<string, Sample[]>();
  private sessionId: string | null = null;
  private lapM = 0;

  record(room: Room): void {
    if (room.session_id !== this.sessionId) this.traces.clear();
    this.sessionId = room.session_id;
    this.lapM = room.track.length_m;
    for (const { key, distance_m: distanceM, ticks } of room.standings) {
      const timeS = ticks / ticksPerSecond;
      const isKept = (sample: Sample): boolean =>
        sample.timeS < timeS &&
        sample.distanceM < distanceM &&
        sample.distanceM > distanceM - 2 * this.lapM;
      this.traces.set(key, [...(this.traces.get(key) ?? []).filter(isKept), { distanceM, timeS }]);
    }
  }

  /** In laps or seconds, or in metres until the car ahead has been watched for long enough. */
  between(ahead: Standing, behind: Standing): string {
    const gapM = Math.max(ahead.distance_m - behind.distance_m, 0);
    if (gapM >= this.lapM) return `+${counted(Math.floor(gapM / this.lapM), "lap")}`;
    const passedS = this.timeAt(ahead.key, behind.distance_m);
    return passedS === null
      ? `+${Math.round(gapM)} m`
      : formatGap(behind.ticks / ticksPerSecond - passedS, 1);
  }

  private timeAt(key: string, distanceM: number): number | null {
    const trace = this.traces.get(key) ?? [];
    const next = trace.findIndex((sample) => sample.distanceM >= distanceM);
    const [before, after] = [trace[next - 1], trace[next]];
    if (!before || !after || after.timeS - before.timeS > maxSampleGapS) return null;
    const share = (distanceM - before.distanceM) / (after.distanceM - before.distanceM);
    return before.timeS + share * (after.timeS - before.timeS);
  }
}
