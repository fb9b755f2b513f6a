// Which moment of a broadcast to show. Pieces come in bursts, so it keeps a steady way behind the
// session. Times are the session's, in seconds from tick 0, and `nowS` is the page's clock.
import { MathUtils } from "three";

/** A piece takes 1 s to fill, nginx keeps an index for up to 2 s, and the page asks every 0.5 s. */
const steadyDelayS = 3.8;
/** The first index may be 2 s old without showing it, so playing starts nearer than that. */
const firstDelayS = 3;
/** Further back than this from where it would start, it jumps. */
const longestLagS = 1.5;
/** A shorter way is made up by a change of speed, of at most this share. */
const mostSpeedChange = 0.08;
const speedChangePerS = 0.2;
/** All that it jumps over is simulated, so a long jump is spread over several frames. */
const longestJumpS = 4;
/** A few seconds' worth, among which one has come fresh through the cache. */
const keptSightings = 10;

export class Playhead {
  /** Of each recent index, the session's time less the page's. Empty while the session stands. */
  private offsetsS: number[] = [];
  private reportedS = 0;
  private isHeld = true;

  constructor(public timeS: number) {}

  /** Takes what an index says. */
  sight(sessionS: number, isRunning: boolean, nowS: number): void {
    this.reportedS = sessionS;
    this.offsetsS = isRunning ? [...this.offsetsS, sessionS - nowS].slice(-keptSightings) : [];
  }

  get isSessionRunning(): boolean {
    return this.offsetsS.length > 0;
  }

  /** An index is never ahead of the session, so the one that says most is the freshest. */
  behindS(nowS: number): number {
    const liveS = this.isSessionRunning ? nowS + Math.max(...this.offsetsS) : this.reportedS;
    return Math.max(liveS - this.timeS, 0);
  }

  /** It goes no further than `receivedS`. */
  advance(elapsedS: number, receivedS: number, nowS: number): void {
    const behindS = this.behindS(nowS);
    const idealS = this.timeS + behindS - firstDelayS;
    const lagS = (idealS <= receivedS ? idealS : receivedS - firstDelayS) - this.timeS;
    if (behindS >= firstDelayS || !this.isSessionRunning) this.isHeld = false;
    if (lagS > longestLagS) this.timeS += Math.min(lagS, longestJumpS);
    else if (!this.isHeld) this.timeS += elapsedS * this.speedAt(behindS);
    if (this.timeS < receivedS) return;
    this.timeS = receivedS;
    this.isHeld = true;
  }

  private speedAt(behindS: number): number {
    const change = this.isSessionRunning ? (behindS - steadyDelayS) * speedChangePerS : 0;
    return 1 + MathUtils.clamp(change, -mostSpeedChange, mostSpeedChange);
  }
}
