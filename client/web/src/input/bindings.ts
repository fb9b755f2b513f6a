// A wheel, pedals or any other controller whose axes and buttons the driver has assigned.
import { MathUtils } from "three";
import { type Action, actions, isSteering } from "./actions";
import type { Pad } from "./devices";

export interface Binding {
  device: string;
  /** Without one, it is on every device of that id. */
  unit?: string;
  /** Counts the axes, and then the buttons. */
  control: number;
  rest: number;
  full: number;
}

export type Bindings = Partial<Record<Action, Binding>>;

function valueOf(pad: Pad, control: number): number {
  return pad.axes[control] ?? pad.buttons[control - pad.axes.length]?.value ?? 0;
}

/**
 * A hat is a D-pad that is one axis. Its eight directions are evenly spaced from -1 to 1, clockwise
 * from up, and it rests outside that range.
 */
const isHatAtRest = (value: number): boolean => Math.abs(value) > 1.1;
const hatDirection = (value: number): number => Math.round((value + 1) * 3.5);

export function isOn({ device, unit }: Binding, pad: Pad): boolean {
  return device === pad.id && (unit ?? pad.unit) === pad.unit;
}

export function isAnalogueAxis({ control, rest }: Binding, pad: Pad): boolean {
  return control < pad.axes.length && !isHatAtRest(rest);
}

export function levelOf({ control, rest, full }: Binding, pad: Pad): number {
  const value = valueOf(pad, control);
  if (isHatAtRest(rest)) return hatDirection(value) === hatDirection(full) ? 1 : 0;
  return MathUtils.clamp((value - rest) / (full - rest), 0, 1);
}

interface Travel {
  low: number;
  high: number;
  last: number;
  pathLength: number;
  movedAtS: number;
  /** The value held longest, other than a hat's rest. A thumb brushes others on its way. */
  held?: { value: number; forS: number };
}

/** The value at a full push, once the control has been pushed and has come back to `rest`. */
function fullPush({ low, high, pathLength, held }: Travel, rest: number): number | undefined {
  if (isHatAtRest(rest)) return held?.value;
  const isBack = high - low > 0.15 && pathLength > 1.7 * (high - low);
  // A hat that has been at rest, and is not now, is still held.
  if (!isBack || isHatAtRest(low) || isHatAtRest(high)) return undefined;
  return high - rest > rest - low ? high : low;
}

/**
 * Finds the control that is pushed and let go. Its rest is where it ends, not where it began,
 * because a browser reports 0 for a pedal that has not moved yet.
 */
export class BindingFinder {
  private readonly travels = new Map<string, Travel>();

  watch(pads: readonly Pad[], nowS: number): Binding | undefined {
    for (const pad of pads) {
      for (let control = 0; control < pad.axes.length + pad.buttons.length; control++) {
        const rest = valueOf(pad, control);
        const travel = this.follow(`${control} ${pad.unit} ${pad.id}`, rest, nowS);
        const full = fullPush(travel, rest);
        if (full !== undefined && nowS - travel.movedAtS > 0.3) {
          return { device: pad.id, unit: pad.unit, control, rest, full };
        }
      }
    }
    return undefined;
  }

  private follow(key: string, value: number, nowS: number): Travel {
    const jitter = 0.02;
    const travel = this.travels.get(key) ?? {
      low: value,
      high: value,
      last: value,
      pathLength: 0,
      movedAtS: nowS,
    };
    this.travels.set(key, travel);
    travel.low = Math.min(travel.low, value);
    travel.high = Math.max(travel.high, value);
    if (Math.abs(value - travel.last) > jitter) {
      const forS = nowS - travel.movedAtS;
      const wasPushed = travel.last !== 0 && !isHatAtRest(travel.last);
      if (wasPushed && forS >= (travel.held?.forS ?? 0)) travel.held = { value: travel.last, forS };
      travel.pathLength += Math.abs(value - travel.last);
      travel.last = value;
      travel.movedAtS = nowS;
    }
    return travel;
  }
}

/** Steering is one axis about 0, so a turn to one side assigns both. */
export function assign(
  bindings: Bindings,
  action: Action,
  binding: Binding,
  isAxis: boolean,
): Bindings {
  if (!isAxis || !isSteering(action)) return { ...bindings, [action]: binding };
  return {
    ...bindings,
    [action]: { ...binding, rest: 0 },
    [action === "left" ? "right" : "left"]: { ...binding, rest: 0, full: -binding.full },
  };
}

function isBinding(value: unknown): value is Binding {
  const { device, unit, control, rest, full } = Object(value) as Partial<Binding>;
  return (
    [device, unit ?? ""].every((name) => typeof name === "string") &&
    [control, rest, full].every(Number.isFinite) &&
    rest !== full
  );
}

/** Leaves out whatever is not a binding. */
export function parseBindings(text: string | null): Bindings {
  try {
    const saved = Object(JSON.parse(text ?? "{}")) as Record<string, unknown>;
    return Object.fromEntries(
      actions.filter((name) => isBinding(saved[name])).map((name) => [name, saved[name]]),
    );
  } catch {
    return {};
  }
}
