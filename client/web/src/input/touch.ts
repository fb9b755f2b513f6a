import { el } from "../ui/dom";
import { type Action, layouts, type DigitalInputs } from "./actions";
import { deadZone } from "./assists";

const captions: [Action, string][] = [
  ["throttle", "Go"],
  ["brake", "Brake"],
  ["handbrake", "Drift"],
  ["boost", "Boost"],
  ["drs", "DRS"],
  ["reset", "Reset"],
  ["camera", "View"],
];

/** A strip to steer on and buttons, which the style sheet shows only on a touch screen. */
export class TouchControls {
  readonly element = el("div", "touch");
  /** Positive to the left. */
  steer = 0;

  constructor(parent: HTMLElement, digital: DigitalInputs) {
    parent.append(this.element);
    this.element.oncontextmenu = (event) => event.preventDefault();
    this.addSteering();
    for (const [action, caption] of captions) {
      const button = this.element.appendChild(el("div", `touch-button touch-${action}`, caption));
      button.role = "button";
      button.ariaLabel = layouts[action].label;
      button.onpointerdown = ({ pointerId }) => {
        button.setPointerCapture(pointerId);
        digital.press(pointerId, action);
      };
      button.onpointerup = button.onpointercancel = ({ pointerId }) => digital.release(pointerId);
    }
  }

  /** Hides the buttons for what the car does not have. */
  fit(hasBoost: boolean, hasDrs: boolean): void {
    this.element.classList.toggle("has-boost", hasBoost);
    this.element.classList.toggle("has-drs", hasDrs);
  }

  private addSteering(): void {
    const strip = this.element.appendChild(el("div", "touch-steering"));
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
  }
}
