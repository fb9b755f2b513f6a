// Keeps asking for a room's index, fetches what is new, and goes on from session to session.
import { ticksPerSecond } from "../api";
import type { Core } from "../core/core";
import { hasStatus, httpStatus, isTemporary } from "../http";
import { nowS } from "../play/connection";
import { FollowedSession } from "./session";
import type { BroadcastIndex, BroadcastSource, Listing } from "./source";

const pollMs = 500;
/** A crowd that no cache can answer must not hammer a server that is coming back. */
const retryMs = 1500;

export class Receiver {
  session: FollowedSession | null = null;
  /** The last round of requests failed. */
  isCutOff = false;
  /** A cache may give an older index after a newer one, which must not lead back to this. */
  private leftId: string | undefined;

  constructor(
    private readonly core: Core,
    private readonly source: BroadcastSource,
    public index: BroadcastIndex,
  ) {}

  /** Until the signal fires. It rejects on whatever another try would not mend. */
  async run(signal: AbortSignal): Promise<void> {
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      // A hidden tab draws no frames, and takes up the session at a keyframe when it is shown.
      if (!document.hidden) this.isCutOff = !(await this.poll(signal, isFirst));
      await new Promise((resolve) => setTimeout(resolve, this.isCutOff ? retryMs : pollMs));
    }
  }

  /** False if the server did not give what was asked. */
  private async poll(signal: AbortSignal, hasIndex: boolean): Promise<boolean> {
    let hasRoom = false;
    try {
      const index = hasIndex ? this.index : await this.source.index();
      hasRoom = true;
      if (index.session_id === this.leftId) return true;
      this.index = index;
      if (!(await this.goOn(signal))) await this.join(signal);
      return true;
    } catch (error) {
      // A piece that has gone is not in the next index. If the room has gone, what came is played.
      const canWait = hasRoom || this.session?.isStarved === false;
      if (isTemporary(error) || (canWait && hasStatus(error, httpStatus.notFound))) return false;
      throw error;
    }
  }

  /** False if the session that is shown has no more to give, and the index's should be joined. */
  private async goOn(signal: AbortSignal): Promise<boolean> {
    const { session, index } = this;
    const listing = [index, index.previous].find((listed) => listed?.session_id === session?.id);
    const missing = session && listing && session.missingFrom(listing);
    if (!missing) return false;
    this.sight(session, listing, nowS());
    const pieces = await this.fetchAll(missing, signal);
    for (const piece of pieces) session.add(piece);
    return listing === index || !session.isPlayedOut;
  }

  private async join(signal: AbortSignal): Promise<void> {
    const { index } = this;
    const { session_id: id, head, keyframe, first_tick, chunks } = index;
    if (id === null || head === null || (!keyframe && first_tick > 0)) return;
    const seenS = nowS();
    const wanted = chunks.slice(((keyframe?.tick ?? 0) - first_tick) / ticksPerSecond);
    const [[headBytes, keyframeBytes], pieces] = await Promise.all([
      this.fetchAll(keyframe ? [head, keyframe.path] : [head], signal),
      this.fetchAll(wanted, signal),
    ]);
    if (this.session?.id !== id) this.leftId = this.session?.id;
    this.session = null;
    const session = new FollowedSession(this.core, id, headBytes!, keyframeBytes);
    for (const piece of pieces) session.add(piece);
    this.sight(session, index, seenS);
    this.session = session;
  }

  private sight({ playhead }: FollowedSession, listing: Listing, seenS: number): void {
    const isRunning = listing === this.index && this.index.state === "running";
    playhead.sight(listing.tick / ticksPerSecond, isRunning, seenS);
  }

  /** Once the user has left, the module may hold another room's session. */
  private async fetchAll(paths: string[], signal: AbortSignal): Promise<Uint8Array[]> {
    const pieces = await Promise.all(paths.map((path) => this.source.piece(path)));
    signal.throwIfAborted();
    return pieces;
  }
}
