// The translucent car that goes round with the one in focus.
import type { Calls, FrameView } from "../core/calls";
import type { Core } from "../core/core";
import { formatLapTime } from "../hud/format";
import type { HudStanding } from "../hud/hud_state";
import { ghostId } from "../scene/livery";
import type { Benchmark } from "./scoreboard";
import type { Screen } from "./screen";

export class GhostCar {
  ghost: ReturnType<Calls["ghost_car_open"]> | null = null;
  private model = 0;

  constructor(
    private readonly core: Core,
    private readonly screen: Screen,
  ) {}

  /** Throws for a file that is no ghost of this track, and then keeps the one that it had. */
  load(file: Uint8Array | null, trackId: string): void {
    if (this.screen.signal.aborted) return;
    this.ghost = file && this.core.call("ghost_car_open", { file, trackId });
    if (this.ghost) this.model = this.screen.modelOf(this.ghost.car.id, this.ghost.shape);
  }

  /** Adds the ghost to the picture, and says how the lap under way compares with it. */
  compose(frameView: FrameView): Benchmark | null {
    const lap = frameView.timing.focus?.lap;
    if (!this.ghost || !lap) return null;
    const { world, passedS } = this.core.call("ghost_car_frame", {
      lapTimeS: frameView.timeS - lap.startS,
      distanceM: lap.distanceM,
      blend: this.screen.blend,
    });
    if (world) {
      this.screen.picture.add(world, { firstId: ghostId, firstModel: this.model, ghost: true });
    }
    return { lap: this.ghost.lap, gapS: passedS === undefined ? null : lap.timeS - passedS };
  }

  /** Puts the ghost among the standings of a time trial: ahead of `own`, unless that beats it. */
  rank(own: HudStanding, bestLapS: number | null): HudStanding[] {
    if (!this.ghost) return [own];
    const { name, lap } = this.ghost;
    const line = { carId: ghostId, name: `${name} (ghost)`, detail: formatLapTime(lap.timeS) };
    return (bestLapS ?? Infinity) <= lap.timeS ? [own, line] : [line, own];
  }
}
