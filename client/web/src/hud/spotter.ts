import { Vector3 } from "three";
import type { CarView, Picture } from "../scene/picture";
import { Readout } from "./readout";

const behindM = 12;
const aheadM = 3;
const besideM = 7;
/** A car nearer than this to the driver's own line is following, not passing. */
const inLineM = 1.2;

/** For what the mirror cannot see: a glow at the side where a car is drawing level. */
export class Spotter {
  readonly left = new Readout("hud-spotter hud-left");
  readonly right = new Readout("hud-spotter hud-right");
  private readonly forward = new Vector3();
  private readonly between = new Vector3();

  draw(picture: Picture, car?: CarView): void {
    this.left.fill(car ? this.threat(picture, car, 1) : 0);
    this.right.fill(car ? this.threat(picture, car, -1) : 0);
  }

  private threat(picture: Picture, car: CarView, side: 1 | -1): number {
    const forward = this.forward.set(1, 0, 0).applyQuaternion(car.orientation);
    let most = 0;
    for (const other of picture.cars) {
      const between = this.between.subVectors(other.position, car.position);
      const alongM = between.dot(forward);
      const asideM = side * (forward.x * between.y - forward.y * between.x);
      if (other.ghost || other.intangible) continue;
      if (alongM > aheadM || asideM < inLineM || asideM > besideM) continue;
      most = Math.max(most, Math.min(1 + alongM / behindM, 1));
    }
    return most;
  }
}
