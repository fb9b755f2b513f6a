import type { Switches } from "../store/switches";
import { el, setText } from "../ui/dom";
import { type Action, layouts, type DigitalInputs } from "./actions";
import { deadZone } from "./assists";
import "./touch.css";

const groups = {
  settings: { reset: "Reset", camera: "View", absOff: "ABS", tcsOff: "TCS", manual: "Auto" },
  extras: { shiftDown: "−", shiftUp: "+", handbrake: "Drift", drs: "DRS", boost: "Boost" },
  pedals: { brake: "Brake", throttle: "Go" },
} satisfies Record<string, Partial<Record<Action, string>>>;

/** They are of no use without the throttle, and one thumb cannot hold two buttons. */
const withThrottle: readonly Action[] = ["boost", "drs"];

/** A strip to steer on and buttons, which the style sheet shows only on a touch screen. */
export class TouchControls {
  readonly element = el("div", "touch");
  /** Positive to the left. */
  steer = 0;
  private readonly buttons = new Map<Action, HTMLElement>();

  constructor(
    private readonly digital: DigitalInputs,
    private readonly switches: Switches,
  ) {
    this.element.oncontextmenu = (event) => event.preventDefault();
    this.element.append(this.steering());
    for (const [name, captions] of Object.entries(groups)) {
      const buttons = Object.entries(captions).map(([action, caption]) =>
        this.button(action as Action, caption),
      );
      this.element.append(el("div", `touch-${name}`, ...buttons));
    }
  }

  /** Call every frame. It shows the settings, and hides the buttons that would do nothing. */
  update(isUsable: (action: Action) => boolean): void {
    for (const [action, button] of this.buttons) {
      if (button.hidden === isUsable(action)) button.hidden = !button.hidden;
    }
    const isManual = this.switches.is("manual");
    setText(this.buttons.get("manual")!, isManual ? "Man" : "Auto");
    this.markPressed("manual", isManual);
    this.markPressed("absOff", !this.switches.is("absOff"));
    this.markPressed("tcsOff", !this.switches.is("tcsOff"));
  }

  private markPressed(action: Action, isPressed: boolean): void {
    const button = this.buttons.get(action)!;
    if (button.ariaPressed !== String(isPressed)) button.ariaPressed = String(isPressed);
  }

  private button(action: Action, caption: string): HTMLElement {
    const button = el("div", `touch-button touch-${action}`, caption);
    button.role = "button";
    button.ariaLabel = layouts[action].label;
    const held = withThrottle.includes(action) ? [action, "throttle" as const] : [action];
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      for (const each of held) this.digital.press(`${pointerId} ${each}`, each);
    };
    button.onpointerup = button.onpointercancel = ({ pointerId }) => {
      for (const each of held) this.digital.release(`${pointerId} ${each}`);
    };
    this.buttons.set(action, button);
    return button;
  }

  private steering(): HTMLElement {
    const strip = el("div", { className: "touch-steering", role: "group", ariaLabel: "Steering" });
    const steerTo = (steer: number) => {
      this.steer = steer;
      strip.style.setProperty("--steer", String(steer));
    };
    const follow = ({ pointerId, clientX }: PointerEvent) => {
      if (!strip.hasPointerCapture(pointerId)) return;
      const { left, width } = strip.getBoundingClientRect();
      steerTo(deadZone((left + width / 2 - clientX) / (0.38 * width), 0.05));
    };
    strip.onpointerdown = (event) => {
      strip.setPointerCapture(event.pointerId);
      follow(event);
    };
    strip.onpointermove = follow;
    strip.onpointerup = strip.onpointercancel = () => steerTo(0);
    return strip;
  }
}
