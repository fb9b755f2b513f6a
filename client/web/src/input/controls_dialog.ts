import { openReport } from "../ui/dialog";
import { button, el, setText, table } from "../ui/dom";
import { type Action, actions, isSteering, keyName, layouts, padName } from "./actions";
import { assign, type Binding, BindingFinder, isAnalogueAxis, isOn, levelOf } from "./bindings";
import type { Gamepads } from "./gamepads";

const pollMs = 30;

function keyCaps(action: Action): HTMLElement {
  const names = new Set(layouts[action].keys.map(keyName));
  return el("span", {}, ...[...names].map((name) => el("kbd", {}, name)));
}

function instruction(action: Action): string {
  return isSteering(action)
    ? `Turn the wheel ${action}, as far as you want full lock to be, and back to the middle.`
    : `Press the control for “${layouts[action].label}” all the way, and let it go.`;
}

/** Lists the controls, and assigns those of a wheel. */
export class ControlsDialog {
  readonly element: HTMLDialogElement;
  private readonly status = el("p", { className: "controls-status", role: "status" });
  private readonly meters = new Map<Action, HTMLElement>();
  private search: { action: Action; finder: BindingFinder } | undefined;

  constructor(
    private readonly gamepads: Gamepads,
    signal: AbortSignal,
  ) {
    const list = table<Action>(
      [
        { title: "Action", cell: (action) => layouts[action].label },
        { title: "Keys", cell: keyCaps },
        { title: "Gamepad", cell: padName },
        { title: "Wheel", cell: (action) => this.meter(action) },
      ],
      actions,
    );
    const content = el("div", "controls", this.status, el("div", "controls-list", list));
    const forget = button("Forget the wheel", () => gamepads.rebind({}));
    this.poll();
    this.element = openReport(signal, "Controls", content, forget);
    const timer = setInterval(() => this.poll(), pollMs);
    this.element.addEventListener("close", () => clearInterval(timer));
  }

  /** A button that assigns the action, and then fills as far as its control is pressed. */
  private meter(action: Action): HTMLElement {
    const meter = button(
      "",
      () => (this.search = { action, finder: new BindingFinder() }),
      "small",
    );
    meter.ariaLabel = `Assign ${layouts[action].label}`;
    this.meters.set(action, meter);
    return meter;
  }

  private poll(): void {
    const { gamepads } = this;
    const { pads } = gamepads;
    const padOf = (binding?: Binding) => binding && pads.find((pad) => isOn(binding, pad));
    const found = this.search?.finder.watch(pads, performance.now() / 1000);
    if (this.search && found) {
      const isAxis = isAnalogueAxis(found, padOf(found)!);
      gamepads.rebind(assign(gamepads.bindings, this.search.action, found, isAxis));
      this.search = undefined;
    }
    for (const [action, meter] of this.meters) {
      const binding = gamepads.bindings[action];
      const pad = padOf(binding);
      setText(meter, this.search?.action === action ? "Move it…" : binding ? "Assigned" : "Assign");
      meter.style.setProperty("--share", String(binding && pad ? levelOf(binding, pad) : 0));
    }
    setText(this.status, this.advice());
  }

  private advice(): string {
    const names = this.gamepads.pads.map((pad) => pad.id);
    if (names.length === 0) return "To use a gamepad or a wheel, press one of its buttons.";
    return this.search ? instruction(this.search.action) : `Connected: ${names.join(", ")}`;
  }
}
