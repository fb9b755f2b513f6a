// Where the viewer is in a recording, and how it moves. Times are on the session's clock, which
// reads 0 at the end of the countdown, or where a ghost's lap begins.
import { ticksPerSecond } from "../api";
import type { Recording } from "./recording";

/** A ghost holds its whole run, but what comes long before its lap is seldom wanted. */
const runUpTicks = 3 * ticksPerSecond;

/** Of each frame, for reading ahead and for seeking. */
const workMs = { playing: 3, paused: 12, seeking: 50 };

export class Timeline {
  playing = true;
  speed = 1;
  /** The picture is not yet that of `tick`. */
  isSeeking = true;
  /** It has a fraction while it plays. */
  tick: number;
  private firstTick: number;
  private readonly zeroTick: number;
  private readonly lapEndTick: number;

  /** A ghost has been read to its end, since only that finds its lap. */
  constructor(private readonly recording: Recording) {
    const { isGhost, startTick } = recording.header;
    const lap = isGhost && !recording.fault ? recording.laps.at(-1)?.lap : undefined;
    this.zeroTick = lap ? lap.startS * ticksPerSecond : startTick;
    this.lapEndTick = lap ? (lap.startS + lap.timeS) * ticksPerSecond : Infinity;
    this.firstTick = lap ? Math.max(Math.ceil(this.zeroTick - runUpTicks), 0) : 0;
    this.tick = this.firstTick;
  }

  get timeS(): number {
    return this.timeAt(this.tick);
  }

  /** It moves back if the user goes further back. */
  get beginS(): number {
    return this.timeAt(this.firstTick);
  }

  get endS(): number {
    return this.timeAt(this.endTick);
  }

  get atEnd(): boolean {
    return this.tick >= this.endTick;
  }

  timeAt(tick: number): number {
    return (tick - this.zeroTick) / ticksPerSecond;
  }

  /** The nearest, so a time that was rounded to milliseconds finds its tick again. */
  tickAt(timeS: number): number {
    return Math.round(this.zeroTick + timeS * ticksPerSecond);
  }

  seek(tick: number): void {
    const whole = Math.max(Math.round(tick), 0);
    // A ghost's lap ends between two ticks.
    this.tick = whole >= Math.round(this.endTick) ? this.endTick : whole;
    this.firstTick = Math.min(this.firstTick, this.tick);
    this.isSeeking = true;
  }

  pauseAt(tick: number): void {
    this.playing = false;
    this.seek(tick);
  }

  skip(seconds: number): void {
    this.seek(this.tick + seconds * ticksPerSecond);
  }

  step(ticks: number): void {
    this.pauseAt(this.tick + ticks);
  }

  togglePlay(): void {
    if (this.atEnd) {
      this.seek(this.firstTick);
      this.playing = true;
    } else if (this.playing) {
      // Rounding down would cost a seek.
      this.pauseAt(Math.ceil(this.tick));
    } else {
      this.playing = true;
    }
  }

  /** Call every frame. */
  advance(elapsedS: number): void {
    const { recording } = this;
    recording.readAhead(workMs[this.isSeeking ? "seeking" : this.playing ? "playing" : "paused"]);
    if (this.playing && !this.isSeeking) {
      const dueTick = this.tick + elapsedS * this.speed * ticksPerSecond;
      this.tick = Math.min(dueTick, recording.readTicks);
    }
    this.tick = Math.min(this.tick, this.endTick);
    if (this.isSeeking && this.tick <= recording.readTicks) this.approach();
  }

  private get endTick(): number {
    return Math.min(this.recording.ticks, this.lapEndTick);
  }

  private approach(): void {
    const untilMs = performance.now() + workMs.seeking;
    const tick = Math.ceil(this.tick);
    do {
      this.isSeeking = !this.recording.core.call("viewer_approach", { tick }).arrived;
    } while (this.isSeeking && performance.now() < untilMs);
  }
}
