import type { CarStatus, EnduranceView, FuelView, PitView } from "../core/endurance";
import { Forecast } from "./forecast";
import { isShortOfFuel } from "./pit_advice";
import { label, Readout } from "./readout";
import { TyreBadge } from "./tyre_badge";

function fuelTone(fuel: FuelView): string {
  if (fuel.isEmpty || isShortOfFuel(fuel)) return "low";
  return fuel.laps >= (fuel.lapsToFinish ?? Infinity) ? "enough" : "";
}

function wearTone(wear: number): string {
  if (wear >= 0.8) return "low";
  return wear >= 0.55 ? "worn" : "";
}

/** Rounded down, so that it never promises a lap that is not there. */
const formatLaps = (tenths: number) => `${(tenths / 10).toFixed(1)} laps`;
const formatBallast = (kg: number) => `+${kg} kg`;

function formatStops({ stops, stopsOwed }: PitView): string {
  return stopsOwed > 0 ? `${stops} of ${stops + stopsOwed}` : String(stops);
}

class Line {
  readonly value = new Readout("hud-value");
  readonly root: Readout;

  constructor(name: string) {
    this.root = new Readout(`hud-item hud-${name.toLowerCase()}`, label(name), this.value);
  }
}

/** Fuel, tyres, stops, ballast and the forecast. */
export class CarPanel {
  private readonly fuel = new Line("Fuel");
  private readonly badge = new TyreBadge();
  private readonly wheels = Array.from({ length: 4 }, () => new Readout("hud-tread"));
  private readonly treads = new Readout("hud-treads", ...this.wheels);
  private readonly tyres = new Readout(
    "hud-item hud-tyres",
    label("Tyres"),
    this.badge.root,
    this.treads,
  );
  private readonly stops = new Line("Stops");
  private readonly ballast = new Line("Ballast");
  private readonly forecast = new Forecast();
  readonly root: Readout;

  constructor(pitButton?: HTMLElement) {
    const { fuel, tyres, stops, ballast, forecast } = this;
    const items = [fuel.root, tyres, stops.root, ballast.root, forecast.root];
    this.root = new Readout("hud-status hud-panel", ...items, pitButton);
  }

  draw({ car, weather }: EnduranceView = {}): void {
    const hasNews = car && (car.fuel ?? car.tyres ?? car.pits ?? car.ballastKg > 0);
    this.root.tone(hasNews ? "" : "absent");
    if (!hasNews) return;
    const { fuel, pits, ballastKg } = car;
    this.fuel.root.tone(fuel ? fuelTone(fuel) : "absent");
    if (fuel) {
      this.fuel.value.show(Math.floor(10 * fuel.laps), formatLaps).fill(fuel.laps / fuel.tankLaps);
    }
    this.drawTyres(car.tyres);
    this.stops.root.tone(!pits ? "absent" : pits.stopsOwed > 0 ? "owed" : "");
    if (pits) this.stops.value.show(formatStops(pits));
    this.ballast.root.tone(ballastKg > 0 ? "" : "absent");
    this.ballast.value.show(Math.round(ballastKg), formatBallast);
    this.forecast.draw(weather);
  }

  /** Each shows how much of it is left. */
  private drawTyres(tyres: CarStatus["tyres"]): void {
    this.tyres.tone(tyres ? "" : "absent");
    this.badge.draw(tyres?.compound);
    this.treads.tone(tyres?.wear ? "" : "absent");
    tyres?.wear?.forEach((wear, wheel) => {
      const percent = Math.round(100 * (1 - wear));
      this.wheels[wheel]!.show(percent)
        .fill(1 - wear)
        .tone(wearTone(wear));
    });
  }
}
