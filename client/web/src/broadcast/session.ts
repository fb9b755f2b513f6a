// The one session of a broadcast that the module holds.
import { ticksPerSecond } from "../api";
import type { BroadcastProgress, FrameView, Venue } from "../core/calls";
import type { Core } from "../core/core";
import { Playhead } from "./playhead";
import type { Listing } from "./source";

/** The module's refusal of what the server, or a cache on the way, has sent. */
export class WrongPiece extends Error {}

/** With more than this to play, as when no frames are drawn, a keyframe is the quicker way. */
const longestBacklogS = 30;

function checked<Answer>(call: () => Answer): Answer {
  try {
    return call();
  } catch (error) {
    throw new WrongPiece((error as Error).message);
  }
}

export class FollowedSession {
  readonly venue: Venue;
  readonly playhead: Playhead;
  private readonly names: string[] = [];
  private receivedTicks = 0;
  private hasAll = false;

  /** Without a keyframe it starts at tick 0. */
  constructor(
    private readonly core: Core,
    readonly id: string,
    head: Uint8Array,
    keyframe?: Uint8Array,
  ) {
    const opened = checked(() => core.call("broadcast_open", { head, keyframe }));
    this.venue = opened.venue;
    this.note(opened);
    this.playhead = new Playhead(this.receivedS);
  }

  get receivedS(): number {
    return this.receivedTicks / ticksPerSecond;
  }

  /** It has shown all that has come. */
  get isStarved(): boolean {
    return this.playhead.timeS >= this.receivedS;
  }

  get isPlayedOut(): boolean {
    return this.hasAll && this.isStarved;
  }

  readonly nameOf = (entry: number): string => this.names[entry] ?? "";

  /** The paths to fetch next. Null if it cannot go on from here, and must start afresh. */
  missingFrom({ first_tick, chunks }: Listing): string[] | null {
    if (this.hasAll) return [];
    const known = (this.receivedTicks - first_tick) / ticksPerSecond;
    const isLost = known < 0 || this.receivedS - this.playhead.timeS > longestBacklogS;
    return isLost ? null : chunks.slice(known);
  }

  add(piece: Uint8Array): void {
    this.note(checked(() => this.core.call("broadcast_add", { piece })));
  }

  frame(focus: number, blend: boolean): FrameView {
    const tick = this.isStarved ? this.receivedTicks : this.playhead.timeS * ticksPerSecond;
    return checked(() => this.core.call("broadcast_frame", { tick, focus, blend }));
  }

  private note({ ticks, hasAll, names }: BroadcastProgress): void {
    this.receivedTicks = ticks;
    this.hasAll = hasAll;
    this.names.push(...names);
  }
}
