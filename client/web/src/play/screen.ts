// What every view of a race has: the picture, the display, the sound, a menu, and the frame loop.
import { MathUtils } from "three";
import type { PageContext } from "../app";
import { Sound } from "../audio/sound";
import type { FrameView, Venue } from "../core/calls";
import { exportOffer } from "../driver/key_backup";
import { Hud } from "../hud/hud";
import { type Command, spectatorCommands } from "../input/actions";
import { Controls, type DriverInput, type OwnCar } from "../input/controls";
import { actionOfKey, onKey } from "../input/keyboard";
import type { PitMenu } from "../pits/pit_menu";
import type { CameraName } from "../scene/cameras";
import { Picture } from "../scene/picture";
import { decodeCar, decodeTrack, type CarShape, type TrackShape } from "../scene/shapes";
import { RaceRenderer } from "../scene/race_renderer";
import { settings } from "../store/settings";
import { Switches } from "../store/switches";
import { button, el, fill, type Child } from "../ui/dom";
import { showFailure } from "../ui/layout";
import { LineGuide } from "./line_guide";
import { emptyHudState } from "./scoreboard";
import { isDialogOpen, ScreenMenu } from "./screen_menu";
import { ScreenSettings } from "./screen_settings";

export interface ScreenOptions {
  drives: boolean;
  /** Where "Leave" goes. */
  exit: string;
  /** The user has chosen "Leave". It may take the link's place. */
  onLeave?: (click: Event) => void;
  /** The page's own part of the menu. */
  menu?: () => Child[];
  /** Reports the moment that is shown. */
  report?: () => void;
  pitMenu?: PitMenu;
}

/** A longer frame is a stall, or a hidden tab. */
const longestFrameS = 0.1;
const neutralInput: DriverInput = { throttle: 0, brake: 0, steer: 0, buttons: 0 };

function makeRenderer(canvas: HTMLCanvasElement, mirrorFrame: HTMLElement): RaceRenderer {
  try {
    return new RaceRenderer(canvas, mirrorFrame, settings.quality);
  } catch {
    throw new Error(
      "this browser has no WebGL 2, or it is switched off, so it cannot draw a race. " +
        "The leaderboard and verifying work without it",
    );
  }
}

export class Screen {
  readonly picture = new Picture();
  /** The picture and the display. A page adds its panels here, or under it. */
  readonly view = el("div", "view");
  /** The menu's button. A page adds its own before it. */
  readonly corner = el("div", "corner");
  readonly blend = settings.blend;

  private readonly renderer: RaceRenderer;
  private readonly hud: Hud;
  private readonly switches = new Switches();
  private readonly sound = new Sound();
  private readonly controls: Controls | null = null;
  private readonly closing = new AbortController();
  private readonly menu: ScreenMenu;
  private readonly settings: ScreenSettings;
  private readonly guide: LineGuide;
  private track: TrackShape | null = null;
  private carIds: string[] = [];
  private cars: CarShape[] = [];
  private trackId = "";
  private frameView: FrameView | undefined;
  private drawnS = 0;

  constructor(
    private readonly context: PageContext,
    private readonly options: ScreenOptions,
  ) {
    if (options.drives) {
      const onCommand = (name: Command) => this.runCommand(name);
      this.controls = new Controls(this.switches, this.signal, onCommand, options.pitMenu);
    } else {
      onKey(this.signal, (code) =>
        this.runCommand(spectatorCommands.find((name) => name === actionOfKey(code))),
      );
    }
    const canvas = el("canvas");
    const hints = this.controls
      ? [this.controls.stuckHint.element, this.controls.hint.element]
      : [];
    this.hud = new Hud({ hints, pitMenu: options.pitMenu });
    this.renderer = makeRenderer(canvas, this.hud.mirror.element);
    this.settings = new ScreenSettings(this.switches, this.renderer, this.controls);
    this.menu = new ScreenMenu(this.signal, options, () => this.menuItems());
    this.guide = new LineGuide(context.core);
    context.root.className = "screen";
    fill(context.root, this.view);
    fill(
      this.view,
      canvas,
      this.hud.element,
      this.controls?.touch.element,
      this.settings.announcement,
    );
    // A button that took the focus from a click would take the next press of Space too.
    context.root.onmousedown = (event) => {
      if (event.target instanceof HTMLButtonElement) event.preventDefault();
    };
    this.corner.append(button("Menu", () => this.runCommand("menu"), "small glass"));
    this.view.append(this.corner);

    context.signal.addEventListener("abort", () => this.closing.abort());
    this.signal.addEventListener("abort", () => {
      for (const part of [this.sound, this.renderer]) part.dispose();
      delete window.chicane;
    });
  }

  /** Fires when the screen goes, because the user left or something failed. */
  get signal(): AbortSignal {
    return this.closing.signal;
  }

  get inDialog(): boolean {
    return isDialogOpen();
  }

  get camera(): CameraName {
    return this.renderer.camera;
  }

  set camera(name: CameraName) {
    this.renderer.camera = name;
  }

  fail(title: string, error: unknown, remedy?: Child): void {
    this.closing.abort();
    showFailure(this.context.root, title, error, remedy);
  }

  load(venue: Venue): void {
    const isLoaded = venue.cars.every((car, model) => car.id === this.carIds[model]);
    const hasLane = venue.pitLane?.id === this.track?.pitLane?.id;
    if (venue.id === this.trackId && isLoaded && hasLane) return;
    this.trackId = venue.id;
    this.guide.forget();
    this.track = { ...decodeTrack(venue.shape), pitLane: venue.pitLane };
    this.carIds = venue.cars.map((car) => car.id);
    this.cars = venue.cars.map((car) => decodeCar(car.shape));
    this.build();
  }

  /** The model of a car, which is added if the venue does not have it. */
  modelOf(id: string, shape: Float32Array): number {
    if (!this.carIds.includes(id)) {
      this.carIds.push(id);
      this.cars.push(decodeCar(shape));
      this.build();
    }
    return this.carIds.indexOf(id);
  }

  /** Calls `frame` for each of the display's frames, with the time since the last. */
  run(frame: (elapsedS: number, nowS: number) => void): void {
    let lastS: number | null = null;
    const next = (nowMs: number): void => {
      if (this.signal.aborted) return;
      const nowS = nowMs / 1000;
      try {
        frame(MathUtils.clamp(nowS - (lastS ?? nowS), 0, longestFrameS), nowS);
      } catch (error) {
        this.fail("The race has stopped", error);
      }
      lastS = nowS;
      requestAnimationFrame(next);
    };
    requestAnimationFrame(next);
  }

  readInput(elapsedS: number, seat: number | null): Readonly<DriverInput> {
    const car = seat === null ? undefined : this.ownCar(seat);
    this.hud.mirror.tone(car && this.switches.is("mirror") ? "" : "absent");
    const input = this.controls?.read(elapsedS, car);
    return input && !this.inDialog ? input : neutralInput;
  }

  /** Begins a frame's picture. `firstModel` is added to the model of each car. */
  compose(frameView: FrameView | undefined, firstModel = 0): void {
    this.frameView = frameView;
    this.picture.clear();
    this.picture.startLights = frameView?.startLights ?? 0;
    this.picture.endurance = frameView?.endurance;
    if (frameView) this.picture.add(frameView.world, { firstId: 0, firstModel, ghost: false });
  }

  draw(focusId: number, timeS: number, hud = emptyHudState): void {
    if (!this.track) return;
    const passedS = timeS - this.drawnS;
    this.drawnS = timeS;
    // Anything else is a jump, which must leave no skid marks behind it.
    const elapsedS = passedS >= 0 && passedS < 1 ? passedS : -1;
    const { line } = this.renderer;
    const focus = this.picture.find(focusId);
    const isGuided = focus && this.options.drives && this.switches.is("line");
    line?.follow(isGuided ? this.guide.planFor(focus.model) : undefined, focus);
    this.renderer.draw(this.picture, focusId, elapsedS);
    this.hud.draw(this.picture, focusId, hud);
    if (this.controls) this.options.pitMenu?.draw(this.controls.deviceKind);
    if (!this.switches.is("mute")) this.sound.play(this.picture, focusId, elapsedS);
    this.controls?.shake(elapsedS, !this.inDialog);
    window.chicane = { picture: this.picture, track: this.track, focusId, timeS, hud, line };
  }

  runCommand(command: Command | undefined): boolean {
    if (command === undefined) return false;
    if (command === "menu") {
      this.menu.toggle();
    } else if (command === "report") {
      if (!this.inDialog) this.options.report?.();
    } else {
      this.settings.changeAndAnnounce(command);
    }
    return true;
  }

  private ownCar(seat: number): OwnCar | undefined {
    const view = this.picture.find(seat);
    const shape = view && this.cars[view.model];
    if (!shape || !this.frameView) return undefined;
    const { absBanned, tcsBanned, timeS, startS, timing, endurance } = this.frameView;
    return {
      view,
      shape,
      absAllowed: !absBanned,
      tcsAllowed: !tcsBanned,
      isCountingDown: timeS < startS,
      isInBox: endurance?.car?.pits?.phase === "in_box",
      isRacing: timing.focus?.status === "racing",
      timeS,
    };
  }

  private build(): void {
    this.renderer.load(this.track!, this.cars);
    this.hud.load(this.track!, this.cars);
    this.sound.load(this.cars);
  }

  private menuItems(): Child[] {
    return [
      ...(this.options.menu?.() ?? []),
      this.controls && exportOffer(this.context.driver),
      this.settings.menuButtons(),
      this.controls && button("Controls", () => this.controls?.showDialog()),
    ];
  }
}
