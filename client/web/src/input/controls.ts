import { MathUtils } from "three";
import type { CarView } from "../scene/picture";
import type { CarShape } from "../scene/shapes";
import {
  type Action,
  Button,
  type Command,
  commands,
  restingLevels,
  DigitalInputs,
} from "./actions";
import { easeSteering, Reverser, steeringLimit } from "./assists";
import "./controls.css";
import { ControlsDialog } from "./controls_dialog";
import { Gamepads } from "./gamepads";
import { listenToKeys } from "./keyboard";
import { TouchControls } from "./touch";

/** For `quantise_input`. `buttons` has the bits of `Button` in shared/physics/vehicle/input.hpp. */
export interface DriverInput {
  throttle: number;
  brake: number;
  steer: number;
  buttons: number;
}

const holds = ["handbrake", "boost", "drs", "shiftUp", "shiftDown", "clutch", "reset"] as const;
const toggles = ["manual", "absOff", "tcsOff"] as const;

/** Keyboard, gamepad, wheel and touch, all live at once. The touch controls cover `parent`. */
export class Controls {
  private readonly input: DriverInput = { throttle: 0, brake: 0, steer: 0, buttons: 0 };
  private readonly digital = new DigitalInputs();
  private readonly gamepads = new Gamepads();
  private readonly reverser = new Reverser();
  private readonly touch: TouchControls;
  private readonly levels = restingLevels();
  private readonly lastLevels = restingLevels();
  private dialog: ControlsDialog | undefined;
  private keySteer = 0;
  private toggled = 0;

  constructor(
    parent: HTMLElement,
    private readonly signal: AbortSignal,
    private readonly onCommand: (command: Command) => void,
  ) {
    listenToKeys(this.digital, signal);
    this.touch = new TouchControls(parent, this.digital);
  }

  /** Call once a frame, with the driver's own car if it is on the track. */
  read(elapsedS: number, car?: CarView, shape?: CarShape): Readonly<DriverInput> {
    const { input, levels } = this;
    Object.assign(this.lastLevels, levels);
    this.digital.read(elapsedS, levels);
    if (!this.dialog?.element.open) this.gamepads.read(levels);
    this.touch.element.classList.toggle("driving", car !== undefined);
    if (shape) this.touch.fit(shape.hasBoost, shape.hasDrs);

    for (const command of commands) if (this.wasPressed(command)) this.onCommand(command);
    for (const toggle of toggles) if (this.wasPressed(toggle)) this.toggled ^= Button[toggle];
    input.buttons = this.toggled;
    for (const hold of holds) if (levels[hold] > 0.5) input.buttons |= Button[hold];

    input.steer = this.steer(elapsedS, car, shape);
    input.throttle = levels.throttle;
    input.brake = levels.brake;
    if (car && !(this.toggled & Button.manual)) {
      this.reverser.update(input, car, elapsedS);
      if (this.reverser.engaged) input.buttons |= Button.reverse;
    }
    return input;
  }

  /** Opens a dialog that lists the keys, and assigns a wheel's axes and buttons. */
  showDialog(): void {
    this.dialog = new ControlsDialog(this.gamepads, this.signal);
  }

  private wasPressed(action: Action): boolean {
    return this.levels[action] > 0.5 && this.lastLevels[action] <= 0.5;
  }

  private steer(elapsedS: number, car?: CarView, shape?: CarShape): number {
    this.keySteer = easeSteering(this.keySteer, this.levels.left - this.levels.right, elapsedS);
    const push = MathUtils.clamp(this.keySteer + this.gamepads.stick + this.touch.steer, -1, 1);
    const limit = car && shape ? steeringLimit(car, shape, Math.sign(push)) : 1;
    return MathUtils.clamp(push * limit + this.gamepads.wheel, -1, 1);
  }
}
