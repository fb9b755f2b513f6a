// A replay or a ghost that the module has open, and what reading ahead has found in it so far.
import type { Calls, SeatLap } from "../core/calls";
import type { Core } from "../core/core";

export class Recording {
  readonly header: ReturnType<Calls["viewer_open"]>;
  /** In the order in which they ended. */
  readonly laps: SeatLap[] = [];
  readTicks = 0;
  isRead = false;
  /** Why it cannot be read to its end. */
  fault: string | undefined;

  constructor(
    readonly core: Core,
    file: Uint8Array,
  ) {
    this.header = core.call("viewer_open", { file });
  }

  /** As far as it can be played. */
  get ticks(): number {
    return this.isRead ? this.readTicks : this.header.ticks;
  }

  nameOf(entry: number): string {
    return this.header.names[entry] ?? "";
  }

  /** Goes on for about this long, but always gets somewhere. */
  readAhead(durationMs: number): void {
    const untilMs = performance.now() + durationMs;
    while (!this.isRead) {
      const { ticks, done, fault, laps } = this.core.call("viewer_scan", {});
      this.readTicks = ticks;
      this.isRead = done;
      this.fault = fault;
      this.laps.push(...laps);
      if (performance.now() >= untilMs) break;
    }
  }
}
