import { MathUtils } from "three";
import type { PitMenu } from "../pits/pit_menu";
import type { CarView } from "../scene/picture";
import type { CarShape } from "../scene/shapes";
import type { Switches } from "../store/switches";
import {
  type Action,
  Button,
  type Command,
  commands,
  pitCommands,
  restingLevels,
  DigitalInputs,
} from "./actions";
import { easeSteering, Reverser, steeringLimit } from "./assists";
import "./controls.css";
import { ControlsDialog } from "./controls_dialog";
import { Gamepads } from "./gamepads";
import { type DeviceKind, GridHint } from "./grid_hint";
import { listenToKeys } from "./keyboard";
import { Rumble } from "./rumble";
import { StuckHint } from "./stuck_hint";
import { TouchControls } from "./touch";

/** For `quantise_input`. `buttons` has the bits of `Button` in shared/physics/vehicle/input.hpp. */
export interface DriverInput {
  throttle: number;
  brake: number;
  steer: number;
  buttons: number;
}

/** The driver's own car, and what the session says of it. */
export interface OwnCar {
  view: CarView;
  shape: CarShape;
  absAllowed: boolean;
  tcsAllowed: boolean;
  isCountingDown: boolean;
  /** The pit crew has it. */
  isInBox: boolean;
  /** It has not finished or dropped out. */
  isRacing: boolean;
  timeS: number;
}

const holds = ["handbrake", "boost", "drs", "shiftUp", "shiftDown", "clutch", "reset"] as const;
const toggles = ["manual", "absOff", "tcsOff"] as const;

/** A held control of the pit menu presses again after this long, and then this often. */
const repeat = { afterS: 0.5, everyS: 0.1 };

/** Keyboard, gamepad, wheel and touch, all live at once. */
export class Controls {
  readonly touch: TouchControls;
  readonly hint: GridHint;
  readonly stuckHint = new StuckHint();
  private readonly input: DriverInput = { throttle: 0, brake: 0, steer: 0, buttons: 0 };
  private readonly digital = new DigitalInputs();
  private readonly gamepads = new Gamepads();
  private readonly reverser = new Reverser();
  private readonly rumble = new Rumble();
  private readonly levels = restingLevels();
  private readonly lastLevels = restingLevels();
  private dialog: ControlsDialog | undefined;
  private car: OwnCar | undefined;
  private keySteer = 0;
  private repeatInS = 0;

  constructor(
    private readonly switches: Switches,
    private readonly signal: AbortSignal,
    private readonly onCommand: (command: Command) => void,
    private readonly pitMenu?: PitMenu,
  ) {
    listenToKeys(this.digital, signal);
    this.touch = new TouchControls(this.digital, switches);
    this.hint = new GridHint(switches);
    signal.addEventListener("abort", () => this.rumble.stop());
  }

  /** Call once a frame, with the driver's own car if it is on the track. */
  read(elapsedS: number, car?: OwnCar): Readonly<DriverInput> {
    const { input, levels, switches } = this;
    this.car = car;
    Object.assign(this.lastLevels, levels);
    this.digital.read(elapsedS, levels);
    if (!this.dialog?.element.open) this.gamepads.read(levels);
    for (const command of commands) if (this.wasPressed(command)) this.onCommand(command);
    if (this.pitMenu) this.workPitMenu(this.pitMenu, elapsedS);
    this.touch.element.classList.toggle("driving", car !== undefined);
    this.touch.update((action) => this.isUsable(action));
    const hasPitMenu = Boolean(this.pitMenu?.offered.length);
    this.hint.update(car?.view, car?.isCountingDown ?? false, this.gamepads.kind, hasPitMenu);
    this.stuckHint.update(car, levels, this.gamepads.kind);

    input.buttons = 0;
    for (const toggle of toggles) if (switches.is(toggle)) input.buttons |= Button[toggle];
    for (const hold of holds) if (levels[hold] > 0.5) input.buttons |= Button[hold];
    input.steer = this.steer(elapsedS);
    input.throttle = levels.throttle;
    input.brake = levels.brake;
    // A driver who holds the brake through a stop does not mean to back out of the box.
    if (car && !car.isInBox && !switches.is("manual")) {
      this.reverser.update(input, car.view, elapsedS);
      if (this.reverser.engaged) input.buttons |= Button.reverse;
    }
    return input;
  }

  get deviceKind(): DeviceKind {
    return this.gamepads.kind;
  }

  /** Call once a frame, with the race's time since the last. */
  shake(elapsedS: number, isDriving: boolean): void {
    const { car } = this;
    const motors = this.gamepads.inUse?.motors;
    if (isDriving && car && motors && this.switches.is("rumble")) {
      this.rumble.play(motors, car.view, car.shape, elapsedS);
    } else {
      this.rumble.stop();
    }
  }

  /** Why the switch of an assist would do nothing in this car and session, or else nothing. */
  obstacleTo(action: string): string {
    if (!this.car || (action !== "absOff" && action !== "tcsOff")) return "";
    const { shape, absAllowed, tcsAllowed } = this.car;
    const [name, isFitted, isAllowed] =
      action === "absOff" ? ["ABS", shape.hasAbs, absAllowed] : ["TCS", shape.hasTcs, tcsAllowed];
    if (!isAllowed) return `${name} is not allowed here`;
    return isFitted ? "" : `This car has no ${name}`;
  }

  /** Opens a dialog that lists the keys, and assigns a wheel's axes and buttons. */
  showDialog(): void {
    this.dialog = new ControlsDialog(this.gamepads, this.signal);
  }

  private workPitMenu(menu: PitMenu, elapsedS: number): void {
    for (const command of pitCommands.filter((each) => this.wasPressed(each))) {
      menu.run(command);
      this.repeatInS = repeat.afterS;
    }
    const held = (["pitLess", "pitMore"] as const).find((each) => this.levels[each] > 0.5);
    if (held && (this.repeatInS -= elapsedS) <= 0) {
      menu.run(held, true);
      this.repeatInS = repeat.everyS;
    }
  }

  private isUsable(action: Action): boolean {
    if (action === "shiftUp" || action === "shiftDown") return this.switches.is("manual");
    if (action === "boost") return this.car?.shape.hasBoost ?? false;
    if (action === "drs") return this.car?.shape.hasDrs ?? false;
    return this.obstacleTo(action) === "";
  }

  private wasPressed(action: Action): boolean {
    return this.levels[action] > 0.5 && this.lastLevels[action] <= 0.5;
  }

  private steer(elapsedS: number): number {
    const { car } = this;
    this.keySteer = easeSteering(this.keySteer, this.levels.left - this.levels.right, elapsedS);
    const push = MathUtils.clamp(this.keySteer + this.gamepads.stick + this.touch.steer, -1, 1);
    const limit = car ? steeringLimit(car.view, car.shape, Math.sign(push)) : 1;
    return MathUtils.clamp(push * limit + this.gamepads.wheel, -1, 1);
  }
}
