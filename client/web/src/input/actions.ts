/** The bits of `Button` in shared/physics/vehicle/input.hpp. */
export const Button = {
  handbrake: 1 << 0,
  boost: 1 << 1,
  drs: 1 << 2,
  manual: 1 << 3,
  shiftUp: 1 << 4,
  shiftDown: 1 << 5,
  reverse: 1 << 6,
  clutch: 1 << 7,
  absOff: 1 << 8,
  tcsOff: 1 << 9,
  reset: 1 << 10,
} as const;

interface Layout {
  label: string;
  /** By `KeyboardEvent.code`, so WASD is in the same place on every keyboard. */
  keys: string[];
  /** The button of a standard gamepad, and its name. */
  pad?: [number, string];
  /** Or else an axis of its right stick, and the way to push it. */
  flick?: [number, 1 | -1, string];
}

const table = {
  left: { label: "Steer left", keys: ["ArrowLeft", "KeyA"] },
  right: { label: "Steer right", keys: ["ArrowRight", "KeyD"] },
  throttle: { label: "Throttle", keys: ["ArrowUp", "KeyW"], pad: [7, "RT"] },
  brake: { label: "Brake, reverse", keys: ["ArrowDown", "KeyS"], pad: [6, "LT"] },
  handbrake: { label: "Handbrake", keys: ["Space"], pad: [0, "A"] },
  boost: { label: "Boost", keys: ["ShiftLeft", "ShiftRight"], pad: [2, "X"] },
  drs: { label: "DRS", keys: ["KeyF"], pad: [1, "B"] },
  shiftUp: { label: "Shift up", keys: ["KeyE"], pad: [5, "RB"] },
  shiftDown: { label: "Shift down", keys: ["KeyQ"], pad: [4, "LB"] },
  clutch: { label: "Clutch", keys: ["KeyX"], pad: [13, "Down"] },
  manual: { label: "Manual gears", keys: ["KeyG"], pad: [12, "Up"] },
  absOff: { label: "ABS on, off", keys: ["Digit1"], pad: [14, "Left"] },
  tcsOff: { label: "TCS on, off", keys: ["Digit2"], pad: [15, "Right"] },
  reset: { label: "Back to the track", keys: ["KeyR"], pad: [8, "Back"] },
  pitMenu: { label: "Pit menu", keys: ["KeyP"] },
  pitUp: { label: "Pit menu: up", keys: ["KeyU"], flick: [3, -1, "RS ↑"] },
  pitDown: { label: "Pit menu: down", keys: ["KeyJ"], flick: [3, 1, "RS ↓"] },
  pitLess: { label: "Pit menu: less", keys: ["KeyH"], flick: [2, -1, "RS ←"] },
  pitMore: { label: "Pit menu: more", keys: ["KeyK"], flick: [2, 1, "RS →"] },
  camera: { label: "Camera", keys: ["KeyC"], pad: [3, "Y"] },
  line: { label: "Racing line", keys: ["KeyL"], pad: [10, "LS"] },
  mirror: { label: "Mirror on, off", keys: ["KeyV"], pad: [11, "RS"] },
  mute: { label: "Sound on, off", keys: ["KeyM"] },
  report: { label: "Report this moment", keys: ["KeyI"] },
  menu: { label: "Menu", keys: ["Escape"], pad: [9, "Start"] },
} satisfies Record<string, Layout>;

export type Action = keyof typeof table;
export const layouts: Record<Action, Layout> = table;
export const actions = Object.keys(table) as Action[];

/** Presses that are for the page, not for the car. */
export const spectatorCommands = ["camera", "mute", "report", "menu"] as const satisfies Action[];
export const commands = [
  ...spectatorCommands,
  "manual",
  "absOff",
  "tcsOff",
  "line",
  "mirror",
] as const;
export type Command = (typeof commands)[number];

export const pitCommands = ["pitMenu", "pitUp", "pitDown", "pitLess", "pitMore"] as const;
export type PitCommand = (typeof pitCommands)[number];

export function isSteering(action: Action): boolean {
  return action === "left" || action === "right";
}

/** As it is printed on the key. */
export function keyName(code: string): string {
  const arrows: Record<string, string> = { Left: "←", Right: "→", Up: "↑", Down: "↓" };
  if (code.startsWith("Arrow")) return arrows[code.slice("Arrow".length)] ?? code;
  return code === "Escape" ? "Esc" : code.replace(/^Key|^Digit|Left$|Right$/, "");
}

export function padName(action: Action): string | undefined {
  if (isSteering(action)) return "Stick";
  // Any push of the stick opens that menu.
  const { pad, flick } = layouts[action === "pitMenu" ? "pitDown" : action];
  return pad?.[1] ?? flick?.[2];
}

/** How far each action is pressed, from 0 to 1. */
export type Levels = Record<Action, number>;

export function restingLevels(): Levels {
  return Object.fromEntries(actions.map((action) => [action, 0])) as Levels;
}

/** Longer than the time between two samples of the input, so that the car feels every tap. */
const shortestPressS = 0.05;

/** Actions that are either pressed or not, by any number of keys or fingers. */
export class DigitalInputs {
  private readonly holders = new Map<string, Action>();
  private readonly held = restingLevels();
  private readonly owedS = restingLevels();

  press(holder: string, action: Action): void {
    if (this.holders.has(holder)) return;
    this.holders.set(holder, action);
    this.held[action]++;
    this.owedS[action] = shortestPressS;
  }

  release(holder: string): void {
    const action = this.holders.get(holder);
    if (action) this.held[action]--;
    this.holders.delete(holder);
  }

  releaseAll(): void {
    for (const holder of this.holders.keys()) this.release(holder);
  }

  read(elapsedS: number, into: Levels): void {
    for (const action of actions) {
      into[action] = this.held[action] > 0 || this.owedS[action] > 0 ? 1 : 0;
      this.owedS[action] = Math.max(this.owedS[action] - elapsedS, 0);
    }
  }
}
