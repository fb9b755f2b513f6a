import { persistentStorage } from "../store/storage";
import { type Action, actions, isSteering, layouts, type Levels } from "./actions";
import { deadZone } from "./assists";
import { type Bindings, levelOf, type Pad, parseBindings } from "./bindings";

const stickDeadZone = 0.12;
const pedalDeadZone = 0.03;

/** A standard gamepad works as it is. On a device with any binding, only the bindings count. */
export class Gamepads {
  /** Positive to the left. A stick's is limited by speed, and a wheel's is not. */
  stick = 0;
  wheel = 0;
  bindings = parseBindings(persistentStorage.get("bindings"));
  /** An axis reads 0 until it first moves, which for a pedal would be half way down. */
  private readonly awake = new Set<Action>();

  get pads(): Pad[] {
    // Some browsers offer gamepads only to secure pages.
    return "getGamepads" in navigator ? navigator.getGamepads().filter((pad) => pad !== null) : [];
  }

  rebind(bindings: Bindings): void {
    this.bindings = bindings;
    persistentStorage.set("bindings", JSON.stringify(bindings));
  }

  /** Raises each level to that of its control. */
  read(levels: Levels): void {
    this.stick = this.wheel = 0;
    for (const pad of this.pads) {
      if (!this.readAssigned(pad, levels) && pad.mapping === "standard") {
        this.readStandard(pad, levels);
      }
    }
  }

  /** Whether the device has any binding. */
  private readAssigned(pad: Pad, levels: Levels): boolean {
    let isAssigned = false;
    for (const action of actions) {
      const binding = this.bindings[action];
      if (binding?.device !== pad.id) continue;
      isAssigned = true;
      if (pad.axes[binding.control] !== 0) this.awake.add(action);
      const level = this.awake.has(action) ? levelOf(binding, pad) : 0;
      if (binding.control < pad.axes.length && isSteering(action)) {
        this.wheel += action === "left" ? level : -level;
      } else {
        levels[action] = Math.max(levels[action], deadZone(level, pedalDeadZone));
      }
    }
    return isAssigned;
  }

  private readStandard(pad: Pad, levels: Levels): void {
    const push = deadZone(-(pad.axes[0] ?? 0), stickDeadZone);
    // Finer near the middle.
    this.stick += push * (0.4 + 0.6 * Math.abs(push));
    for (const action of actions) {
      const button = layouts[action].pad;
      const level = button ? (pad.buttons[button[0]]?.value ?? 0) : 0;
      levels[action] = Math.max(levels[action], deadZone(level, pedalDeadZone));
    }
  }
}
