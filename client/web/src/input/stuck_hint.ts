// How to get back on the track, shown to a driver whose car has stopped.
import { el, setText } from "../ui/dom";
import { keyName, layouts, padName, type Levels } from "./actions";
import type { OwnCar } from "./controls";
import type { DeviceKind } from "./grid_hint";

/** A car that is pushed against a wall still creeps along it. */
const stoppedMps = 1.5;
const patienceS = 3;

function howToReset(device: DeviceKind): string {
  if (device === "gamepad") return `Press ${padName("reset")}`;
  if (matchMedia("(pointer: coarse)").matches) return "Tap Reset";
  return `Press ${keyName(layouts.reset.keys[0]!)}`;
}

export class StuckHint {
  readonly element = el("p", { className: "stuck", role: "status" });
  /** On the race's clock, which a pause stops. Null until the driver has tried to pull away. */
  private movedS: number | null = null;

  /** Call every frame, with the driver's own car if it is on the track. */
  update(car: OwnCar | undefined, levels: Levels, device: DeviceKind): void {
    if (!car?.isRacing || car.isCountingDown || car.isInBox || levels.reset > 0.5)
      this.movedS = null;
    else if (car.view.velocity.length() > stoppedMps) this.movedS = car.timeS;
    else if (levels.throttle > 0) this.movedS ??= car.timeS;
    const isStuck = car && this.movedS !== null && car.timeS > this.movedS + patienceS;
    setText(this.element, isStuck ? `Stuck? ${howToReset(device)} to get back on the track` : "");
  }
}
