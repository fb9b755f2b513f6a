import { Button } from "../input/actions";
import { CarFlag, type CarView } from "../scene/picture";
import type { CarShape } from "../scene/shapes";
import { formatGear } from "./format";
import { child, Readout } from "./readout";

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
  private readonly root: Readout;
  private readonly revs: Readout;
  private readonly boost: Readout;
  private readonly gear: Readout;
  private readonly speed: Readout;
  private readonly abs: Readout;
  private readonly tcs: Readout;
  private readonly drs: Readout;
  private readonly tow: Readout;

  constructor(parent: Element) {
    this.root = new Readout(parent, "hud-dial");
    const face = child(this.root.element, "div", "hud-face");
    this.revs = new Readout(face, "hud-revs");
    this.boost = new Readout(face, "hud-boost");
    this.speed = new Readout(face, "hud-speed");
    child(face, "div", "hud-unit", "km/h");
    this.gear = new Readout(face, "hud-gear");
    const lamps = child(this.root.element, "div", "hud-lamps");
    this.abs = new Readout(lamps, "hud-lamp", "ABS");
    this.tcs = new Readout(lamps, "hud-lamp", "TCS");
    this.drs = new Readout(lamps, "hud-lamp hud-gain", "DRS");
    this.tow = new Readout(lamps, "hud-lamp hud-gain", "TOW");
  }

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
