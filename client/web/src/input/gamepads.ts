import { persistentStorage } from "../store/storage";
import { type Action, actions, isSteering, layouts, type Levels } from "./actions";
import { deadZone } from "./assists";
import { type Bindings, isAnalogueAxis, isOn, levelOf, parseBindings } from "./bindings";
import { Devices, type Pad } from "./devices";
import type { DeviceKind } from "./grid_hint";

const stickDeadZone = 0.12;
const pedalDeadZone = 0.03;
/** Apart, so that a thumb that rests near either does not press again and again. */
const flickShares = { press: 0.7, release: 0.4 };

/** A standard gamepad works as it is. On a device with any binding, only the bindings count. */
export class Gamepads {
  /** Positive to the left. A stick's is limited by speed, and a wheel's is not. */
  stick = 0;
  wheel = 0;
  bindings = parseBindings(persistentStorage.get("bindings"));
  /** What the driver has to hand, as of the last `read`. */
  kind: DeviceKind = "keys";
  /** The device that last gave throttle, unless a key or a finger has since. */
  inUse: Pad | undefined;
  private readonly devices = new Devices();
  /** An axis reads 0 until it first moves, which for a pedal would be half way down. */
  private readonly awake = new Set<string>();

  /** By device: what its right stick holds down, which is one thing until it comes back. */
  private readonly flicks = new Map<string, Action | undefined>();

  get pads(): Pad[] {
    return this.devices.list();
  }

  rebind(bindings: Bindings): void {
    this.bindings = bindings;
    persistentStorage.set("bindings", JSON.stringify(bindings));
  }

  /** Raises each level to that of its control. */
  read(levels: Levels): void {
    this.stick = this.wheel = 0;
    if (levels.throttle > 0) this.inUse = undefined;
    const kinds = this.pads.map((pad) => {
      const throttle = levels.throttle;
      const kind = this.readDevice(pad, levels);
      if (levels.throttle > throttle) this.inUse = pad;
      return kind;
    });
    const byUse = ["wheel", "gamepad", "unassigned"] as const;
    this.kind = byUse.find((kind) => kinds.includes(kind)) ?? "keys";
  }

  private readDevice(pad: Pad, levels: Levels): DeviceKind {
    if (this.readAssigned(pad, levels)) return "wheel";
    if (pad.mapping !== "standard") return "unassigned";
    this.readStandard(pad, levels);
    return "gamepad";
  }

  /** Whether the device has any binding. */
  private readAssigned(pad: Pad, levels: Levels): boolean {
    let isAssigned = false;
    for (const action of actions) {
      const binding = this.bindings[action];
      if (!binding || !isOn(binding, pad)) continue;
      isAssigned = true;
      const control = `${binding.control} ${pad.unit} ${pad.id}`;
      if (pad.axes[binding.control] !== 0) this.awake.add(control);
      const level = this.awake.has(control) ? levelOf(binding, pad) : 0;
      if (isAnalogueAxis(binding, pad) && isSteering(action)) {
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
    this.readFlick(pad, levels);
  }

  private readFlick(pad: Pad, levels: Levels): void {
    const pushOf = (action: Action): number => {
      const { flick } = layouts[action];
      return flick ? (pad.axes[flick[0]] ?? 0) * flick[1] : 0;
    };
    const device = `${pad.unit} ${pad.id}`;
    const held = this.flicks.get(device);
    const action =
      held && pushOf(held) > flickShares.release
        ? held
        : actions.find((each) => pushOf(each) > flickShares.press);
    this.flicks.set(device, action);
    if (action) levels[action] = 1;
  }
}
