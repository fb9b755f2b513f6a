import { CarFlag, type CarView } from "../scene/picture";
import { RoadFeel } from "../scene/road_feel";
import type { CarShape } from "../scene/shapes";

/** Each pulse is short, so the pad falls still by itself when the frames stop. */
const pulseMs = 150;
const renewalS = 0.08;
/** A blow that changes the car's velocity by this much shakes the pad as hard as it can. */
const hardestImpactMps = 8;
const faintest = 0.05;

/** A hidden page, or a pad with no such motors, refuses. The race goes on without them. */
const ignoreRefusal = (): void => {};

/** Shakes a gamepad: the heavy motor for blows and gravel, the light one for kerbs and slides. */
export class Rumble {
  private readonly feel = new RoadFeel();
  private shaking: GamepadHapticActuator | undefined;
  private sincePulseS = Infinity;

  /** `elapsedS` is the race's time since the last frame: 0 in a pause, negative after a jump. */
  play(motors: GamepadHapticActuator, car: CarView, shape: CarShape, elapsedS: number): void {
    if (elapsedS < 0) this.stop();
    if (elapsedS <= 0) return;
    const { feel } = this;
    feel.update(car, shape, elapsedS);
    this.sincePulseS += elapsedS;
    if (feel.impactMps === 0 && this.sincePulseS < renewalS) return;

    const abs = car.is(CarFlag.absActive) ? 0.3 : 0;
    const strongMagnitude = Math.min(feel.impactMps / hardestImpactMps + 0.4 * feel.loose, 1);
    const weakMagnitude = Math.max(0.7 * feel.kerb, 0.5 * feel.sliding, abs);
    if (Math.max(strongMagnitude, weakMagnitude) < faintest) return;
    this.sincePulseS = 0;
    this.shaking = motors;
    motors
      .playEffect("dual-rumble", { duration: pulseMs, strongMagnitude, weakMagnitude })
      .catch(ignoreRefusal);
  }

  stop(): void {
    this.shaking?.reset().catch(ignoreRefusal);
    this.shaking = undefined;
    this.feel.forget();
  }
}
