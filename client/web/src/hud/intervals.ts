import type { Interval } from "../core/calls";
import { counted } from "../ui/text";
import type { HudState } from "./hud_state";
import { label, Readout } from "./readout";

/** In metres until the car in front has been seen to pass the other's place, as on the grid. */
export function formatInterval({ laps, timeS, distanceM }: Interval): string {
  if (laps > 0) return counted(laps, "lap");
  return timeS === undefined ? `${Math.round(distanceM)} m` : `${timeS.toFixed(1)} s`;
}

class Side {
  private readonly value = new Readout("");
  readonly root: Readout;

  constructor(name: string) {
    this.root = new Readout("hud-interval hud-panel", label(name), this.value);
  }

  draw(interval?: Interval): void {
    this.root.tone(interval ? "" : "absent");
    if (interval) this.value.show(formatInterval(interval));
  }
}

/** The gaps to the cars one place ahead and behind. */
export class Intervals {
  private readonly ahead = new Side("Ahead");
  private readonly behind = new Side("Behind");
  readonly root = new Readout("hud-intervals", this.ahead.root, this.behind.root);

  draw({ ahead, behind }: HudState): void {
    this.root.tone(ahead || behind ? "" : "absent");
    this.ahead.draw(ahead);
    this.behind.draw(behind);
  }
}
