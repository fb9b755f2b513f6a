// The pit menu. It is no dialog and never takes the focus, so the car can be driven meanwhile.
import { Readout } from "../hud/readout";
import { keyName, layouts, type PitCommand } from "../input/actions";
import type { DeviceKind } from "../input/grid_hint";
import { el, setText } from "../ui/dom";
import "./pit_menu.css";
import type { PitPlan } from "./pit_plan";
import { type PitRow, pitRows } from "./pit_rows";

/** A browser makes no click of a finger that comes while another is down, as on the throttle. */
function tapButton(className: string, name: string, caption: string, action: () => void) {
  const control = el("button", { type: "button", className, ariaLabel: name }, caption);
  control.onpointerdown = ({ button }) => button === 0 && action();
  control.onclick = ({ detail }) => detail === 0 && action();
  return control;
}

function help(device: DeviceKind): string {
  if (device === "gamepad") return "Use the right stick. Up from the top closes";
  const keys = (...commands: PitCommand[]): string =>
    commands.map((command) => keyName(layouts[command].keys[0]!)).join(" ");
  const [choose, change] = [keys("pitUp", "pitDown"), keys("pitLess", "pitMore")];
  return `${choose} choose · ${change} change · ${keys("pitMenu")} close`;
}

interface Line {
  row: PitRow;
  root: Readout;
  value: HTMLElement;
}

export class PitMenu {
  readonly element = el("section", { className: "pit-menu", ariaLabel: "Pit menu", hidden: true });
  /** It opens the menu, and shows whether a stop is asked for. */
  readonly button = tapButton("pit-button", "Pit menu", "Pit", () => this.run("pitMenu"));
  private readonly title = el("strong");
  private readonly help = el("p", "pit-help");
  private readonly lines = pitRows.map((row) => this.makeLine(row));
  /** Undefined while the menu is closed. */
  private chosen: PitRow | undefined;
  private wasOnGrid = false;

  constructor(readonly plan: PitPlan) {
    const close = tapButton("pit-step", "Close the pit menu", "×", () => this.run("pitMenu"));
    const lines = this.lines.map(({ root }) => root.element);
    this.element.append(el("header", {}, this.title, close), ...lines, this.help);
    this.button.hidden = true;
  }

  get offered(): PitRow[] {
    const { car, isOnGrid } = this.plan;
    return car ? pitRows.filter((row) => row.isOffered(car, isOnGrid)) : [];
  }

  /** Any of the controls opens it, and up from the first row closes it. */
  run(command: PitCommand, isRepeat = false): void {
    const { offered, chosen } = this;
    if (isRepeat && !chosen?.repeats) return;
    if (!chosen) {
      this.chosen = offered[0];
    } else if (command === "pitLess" || command === "pitMore") {
      this.step(chosen, command === "pitMore" ? 1 : -1);
    } else if (command === "pitDown") {
      this.chosen = offered[(offered.indexOf(chosen) + 1) % offered.length];
    } else {
      this.chosen = command === "pitUp" ? offered[offered.indexOf(chosen) - 1] : undefined;
    }
  }

  /** Call every frame, after the plan has followed the car. */
  draw(device: DeviceKind): void {
    const { plan, offered, element, button } = this;
    const hasStarted = this.wasOnGrid && !plan.isOnGrid;
    this.wasOnGrid = plan.isOnGrid;
    // The crew has its orders once the car is in its box.
    const isTooLate = hasStarted || plan.car?.pits?.phase === "in_box";
    if (isTooLate || !offered.some((row) => row === this.chosen)) this.chosen = undefined;
    if (element.hidden === Boolean(this.chosen)) element.hidden = !this.chosen;
    if (button.hidden === offered.length > 0) button.hidden = !button.hidden;
    button.classList.toggle("requested", plan.wantsStop);
    if (!this.chosen || !plan.car) return;

    const serviceS = plan.car.pits?.serviceS.toFixed(1);
    setText(this.title, plan.isOnGrid ? "Start with" : `Pit stop: ${serviceS} s`);
    setText(this.help, help(device));
    element.classList.toggle("requested", plan.service.stop);
    for (const { row, root, value } of this.lines) {
      root.tone(!offered.includes(row) ? "absent" : row === this.chosen ? "chosen" : "");
      if (offered.includes(row)) setText(value, row.describe(plan, plan.car));
    }
  }

  private step(row: PitRow, step: 1 | -1): void {
    const { plan } = this;
    if (!plan.car || !this.offered.includes(row)) return;
    this.chosen = row;
    plan.change(row.step(plan, plan.car, step));
  }

  private makeLine(row: PitRow): Line {
    const value = el("output", { ariaLabel: row.name });
    const root = new Readout(
      "pit-row",
      tapButton("pit-step", `${row.name}: previous`, "‹", () => this.step(row, -1)),
      el("div", {}, el("span", "hud-label", row.name), value),
      tapButton("pit-step", `${row.name}: next`, "›", () => this.step(row, 1)),
    );
    return { row, root, value };
  }
}
