import { Vector3 } from "three";
import type { CarView } from "./picture";
import { type CarShape, Surface } from "./shapes";

/** No tyre can change a car's speed this fast. */
const impactMps2 = 90;
/** Kerbs and gravel get no rougher above this speed. */
const roughestMps = 25;

/** What a driver hears and feels of the road. All but the impact are from 0 to 1. */
export class RoadFeel {
  sliding = 0;
  /** Gravel and grass. */
  loose = 0;
  kerb = 0;
  /** The change of velocity in a blow since the last frame, or 0. */
  impactMps = 0;
  private lastId = -1;
  private readonly lastVelocity = new Vector3();

  update(car: CarView, shape: CarShape, elapsedS: number): void {
    const pace = Math.min(car.velocity.length() / roughestMps, 1);
    this.sliding = this.loose = this.kerb = 0;
    for (let i = 0; i < 4; i++) {
      const { surface, loadN } = car.wheels[i]!;
      if (loadN === 0 || surface === Surface.ice) continue;
      if (surface === Surface.gravel || surface === Surface.grass) this.loose += pace / 4;
      else this.sliding += car.slideOf(i, shape.wheels[i]!.radiusM) / 4;
      if (surface === Surface.kerb) this.kerb = pace;
    }
    const changeMps = this.lastVelocity.distanceTo(car.velocity);
    const isBlow = car.id === this.lastId && changeMps > Math.max(impactMps2 * elapsedS, 1);
    this.impactMps = isBlow ? changeMps : 0;
    this.lastId = car.id;
    this.lastVelocity.copy(car.velocity);
  }

  /** After a jump in time, a new velocity is no blow. */
  forget(): void {
    this.lastId = -1;
  }
}
