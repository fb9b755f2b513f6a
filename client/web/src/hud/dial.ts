import { Button } from "../input/actions";
import { CarFlag, type CarView } from "../scene/picture";
import type { CarShape } from "../scene/shapes";
import { formatGear } from "./format";
import { box, Readout } from "./readout";

const kphPerMps = 3.6;
/** Any slower, and there is too little drag for a slipstream to save. */
const towingMps = 28;

function assistTone(isFitted: boolean, isOff: boolean, isActive: boolean): string {
  if (!isFitted) return "absent";
  if (isOff) return "off";
  return isActive ? "lit" : "";
}

/** Speed, gear, revs, boost and the lamps. */
export class Dial {
  private readonly revs = new Readout("hud-revs");
  private readonly boost = new Readout("hud-boost");
  private readonly gear = new Readout("hud-gear");
  private readonly speed = new Readout("hud-speed");
  private readonly abs = new Readout("hud-lamp", "ABS");
  private readonly tcs = new Readout("hud-lamp", "TCS");
  private readonly drs = new Readout("hud-lamp hud-gain", "DRS");
  private readonly tow = new Readout("hud-lamp hud-gain", "TOW");
  readonly root = new Readout(
    "hud-dial",
    box("hud-face", this.revs, this.boost, this.speed, box("hud-unit", "km/h"), this.gear),
    box("hud-lamps", this.abs, this.tcs, this.drs, this.tow),
  );

  draw(car: CarView | undefined, shape: CarShape | undefined): void {
    this.root.tone(car && shape ? "" : "absent");
    if (!car || !shape) return;
    const revs = Math.min(car.rpm / shape.limitRpm, 1);
    this.revs.fill(revs).tone(revs > 0.94 ? "lit" : "");
    this.boost
      .fill(car.boostShare)
      .tone(assistTone(shape.hasBoost, false, car.is(CarFlag.boosting)));
    this.speed.show(Math.round(car.velocity.length() * kphPerMps));
    this.gear.show(car.gear, formatGear).tone(car.buttons & Button.manual ? "manual" : "");
    this.abs.tone(
      assistTone(shape.hasAbs, (car.buttons & Button.absOff) !== 0, car.is(CarFlag.absActive)),
    );
    this.tcs.tone(
      assistTone(shape.hasTcs, (car.buttons & Button.tcsOff) !== 0, car.is(CarFlag.tcsActive)),
    );
    this.drs.tone(assistTone(shape.hasDrs, false, car.is(CarFlag.drsOpen)));
    this.tow.tone(car.wake > 0.1 && car.velocity.length() > towingMps ? "lit" : "");
  }
}
