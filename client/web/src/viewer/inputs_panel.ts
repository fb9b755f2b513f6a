// The viewer's panel that shows what two drivers are doing, side by side.
import type { Core } from "../core/core";
import { formatGear } from "../hud/format";
import type { HudStanding } from "../hud/hud_state";
import { Button } from "../input/actions";
import { cssPaintOf } from "../scene/livery";
import type { CarView, Picture } from "../scene/picture";
import { el, select, setText } from "../ui/dom";
import type { Incidents } from "./incidents";
import { panel } from "./panels";
import type { Recording } from "./recording";

const rowTitles = {
  speed: "Speed",
  throttle: "Throttle",
  brake: "Brake",
  steer: "Steering",
  buttons: "Buttons",
};
type RowName = keyof typeof rowTitles;
const rowNames = Object.keys(rowTitles) as RowName[];

const buttonNames: [number, string][] = [
  [Button.handbrake, "handbrake"],
  [Button.boost, "boost"],
  [Button.drs, "DRS"],
  [Button.clutch, "clutch"],
  [Button.reverse, "reverse"],
  [Button.shiftUp, "shift up"],
  [Button.shiftDown, "shift down"],
  [Button.reset, "reset"],
  [Button.absOff, "ABS off"],
  [Button.tcsOff, "TCS off"],
];

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function steering(steer: number): string {
  const amount = percent(Math.abs(steer));
  return amount === "0%" ? "straight" : `${amount} ${steer > 0 ? "left" : "right"}`;
}

class Column {
  private readonly name = el("bdi");
  readonly heading = el("th", { scope: "col" }, this.name);
  readonly cells = new Map(rowNames.map((name) => [name, el("td", name)]));

  show(core: Core, name: string, car: CarView | undefined): void {
    setText(this.name, name);
    this.heading.style.borderColor = car ? cssPaintOf(car.id) : "";
    if (!car) {
      for (const row of rowNames) this.write(row, row === "speed" && name ? "not on track" : "");
      return;
    }
    const { throttle, brake, steer, buttons } = core.call("viewer_input", { seat: car.id });
    const held = buttonNames.filter(([bit]) => buttons & bit).map(([, label]) => label);
    const speedKmh = Math.round(3.6 * car.velocity.length());
    this.write("speed", `${speedKmh} km/h, gear ${formatGear(car.gear)}`);
    this.write("throttle", percent(throttle), 0, throttle);
    this.write("brake", percent(brake), 0, brake);
    this.write("steer", steering(steer), 0.5, 0.5 - steer / 2);
    this.write("buttons", held.join(", ") || "–");
  }

  /** The cell's bar lies between two shares of its width. */
  private write(row: RowName, text: string, from = 0, to = 0): void {
    const cell = this.cells.get(row)!;
    setText(cell, text);
    cell.style.setProperty("--from", percent(Math.min(from, to)));
    cell.style.setProperty("--to", percent(Math.max(from, to)));
  }
}

function nearestTo(car: CarView, picture: Picture): CarView | undefined {
  const awayM = (other: CarView): number => other.position.distanceTo(car.position);
  const others = picture.cars.filter((other) => other !== car && !other.ghost);
  return others.sort((a, b) => awayM(a) - awayM(b))[0];
}

export class InputsPanel {
  readonly element: HTMLElement;
  private readonly followed = new Column();
  private readonly other = new Column();
  private readonly choice: HTMLSelectElement;

  constructor(
    private readonly recording: Recording,
    private readonly incidents: Incidents,
  ) {
    const drivers = recording.drivers.map((name) => [name, name] as const);
    this.choice = select([["", "The car it touches, or the nearest"], ...drivers], "", () => {});
    this.choice.ariaLabel = "Car to compare";
    this.other.heading.append(this.choice);
    const columns = drivers.length > 1 ? [this.followed, this.other] : [this.followed];
    const row = (name: RowName): HTMLElement =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, rowTitles[name]),
        ...columns.map(({ cells }) => cells.get(name)),
      );
    const table = el(
      "table",
      {},
      el("thead", {}, el("tr", {}, el("td"), ...columns.map(({ heading }) => heading))),
      el("tbody", {}, ...rowNames.map(row)),
    );
    this.element = panel("Inputs", "inputs", table);
  }

  /** Goes back to showing the other car of a contact. */
  forgetChoice(): void {
    this.choice.value = "";
  }

  /** Call every frame, with those whose cars are on the track. */
  update(picture: Picture, drivers: readonly HudStanding[], seat: number): void {
    if (this.element.hidden) return;
    const { core } = this.recording;
    const nameOf = (car?: CarView): string =>
      drivers.find(({ carId }) => carId === car?.id)?.name ?? "";
    const car = picture.find(seat);
    const otherName =
      this.choice.value ||
      (this.incidents.partnerOf(nameOf(car)) ?? nameOf(car && nearestTo(car, picture)));
    const other = drivers.find(({ name }) => name === otherName);
    this.followed.show(core, nameOf(car), car);
    this.other.show(core, otherName, other && picture.find(other.carId));
  }
}
