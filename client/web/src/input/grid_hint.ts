// What to press, shown on the grid until the driver is under way.
import type { CarView } from "../scene/picture";
import type { Switches } from "../store/switches";
import { el, fill } from "../ui/dom";
import { type Action, keyName, layouts, padName } from "./actions";

/** `wheel` has its controls assigned, and `unassigned` is a device that does nothing yet. */
export type DeviceKind = "keys" | "gamepad" | "wheel" | "unassigned";

const underWayMps = 8;

const basics: [string, ...Action[]][] = [
  ["Go", "throttle"],
  ["Brake", "brake"],
  ["Steer", "left", "right"],
  ["Reset", "reset"],
  ["Camera", "camera"],
  ["Racing line", "line"],
  ["Menu", "menu"],
];
const shifting: [string, ...Action[]] = ["Change gear", "shiftDown", "shiftUp"];
const pitting: [string, ...Action[]] = ["Pit menu", "pitMenu"];

export class GridHint {
  readonly element = el("section", { className: "hint", ariaLabel: "What to press", hidden: true });
  private isUnderWay = false;
  private shown = "";

  constructor(private readonly switches: Switches) {}

  /** Call every frame, with the driver's own car if it is on the track. */
  update(
    car: CarView | undefined,
    isCountingDown: boolean,
    device: DeviceKind,
    hasPitMenu: boolean,
  ): void {
    if (isCountingDown) this.isUnderWay = false;
    else if (car && car.velocity.length() > underWayMps) this.isUnderWay = true;
    const isHidden = !car || this.isUnderWay;
    if (this.element.hidden !== isHidden) this.element.hidden = isHidden;
    if (isHidden) return;

    const notes = this.notes(device);
    const state = [device, hasPitMenu, ...notes].join();
    if (state === this.shown) return;
    this.shown = state;
    this.element.dataset.device = device;
    const items = [...basics];
    if (this.switches.is("manual")) items.push(shifting);
    if (hasPitMenu) items.push(pitting);
    fill(
      this.element,
      ...items.map(([label, ...actions]) => hintItem(label, actions, device)),
      notes.length > 0 && el("p", {}, notes.join(" · ")),
    );
  }

  /** A setting from an earlier visit must not be a surprise. */
  private notes(device: DeviceKind): string[] {
    const changed = (["manual", "absOff", "tcsOff"] as const).filter((name) =>
      this.switches.is(name),
    );
    return [
      ...changed.map((name) => this.switches.describe(name)),
      ...(device === "wheel" ? ["Your wheel is set up"] : []),
      ...(device === "unassigned" ? ["To set up your wheel, open Controls in the menu"] : []),
    ];
  }
}

function hintItem(label: string, actions: Action[], device: DeviceKind): HTMLElement {
  const names = actions.map((action) =>
    device === "gamepad" ? padName(action) : keyName(layouts[action].keys[0]!),
  );
  const caps = [...new Set(names)].map((name) => el("kbd", {}, name));
  return el("span", {}, ...caps, ` ${label}`);
}
