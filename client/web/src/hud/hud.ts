import { CarFlag, type CarView, type Picture } from "../scene/picture";
import type { CarShape, TrackShape } from "../scene/shapes";
import { el } from "../ui/dom";
import { CarPanel } from "./car_panel";
import { Dial } from "./dial";
import "./hud.css";
import type { HudConnection, HudState } from "./hud_state";
import { NameTags } from "./name_tags";
import { dutyNotice, flagNotice, noNotice, type Notice, pitNotice } from "./pit_advice";
import { box, Readout } from "./readout";
import "./small_screens.css";
import "./endurance.css";
import { Spotter } from "./spotter";
import { Standings } from "./standings";
import { Timing } from "./timing";
import { TrackMap } from "./track_map";

const mapPixels = { width: 320, height: 320 };
const startLampCount = 5;
const slowLeadMs = 180;
const invalidLapNoticeS = 3;
const anyWheel = 0b1111;

function warningOf(state: HudState, car?: CarView): string {
  if (state.wrongWay) return "Wrong way";
  if (car && car.lostParts & anyWheel) return "Wheel lost";
  // The pit lane is off the track and makes a lap invalid, but neither is a mistake.
  if ((state.endurance?.car?.pits?.zone ?? "none") !== "none") return "";
  const isOff = car?.is(CarFlag.offTrack);
  if (state.lapTimeS === null) return isOff ? "Off track" : "";
  if (isOff) return "Off track: this lap is invalid";
  if (state.isPitLap) return "";
  if (!state.lapValid) return "Lap invalid: it sets no time";
  const hasJustEnded = !state.lastLapValid && state.lapTimeS < invalidLapNoticeS;
  return hasJustEnded ? "The last lap was invalid" : "";
}

const formatPenalty = (seconds: number) => `Penalty +${seconds.toFixed(1)} s`;
const formatLead = (ms: number) => (ms > 0 ? `${ms} ms ahead` : "Live");

function post(readout: Readout, { text, tone, share = 0 }: Notice): void {
  readout.show(text).tone(tone).fill(share);
}

/** What a driver's display holds that a spectator's does not. */
export interface DriverParts {
  /** They go under the notices. */
  hints?: HTMLElement[];
  pitMenu?: { element: HTMLElement; button: HTMLElement };
}

/** The display. It covers its parent, which must be positioned, and lets the pointer through. */
export class Hud {
  private readonly tags = new NameTags();
  private readonly spotter = new Spotter();
  private readonly standings = new Standings();
  private readonly timing = new Timing();
  private readonly dial = new Dial();
  private readonly mapCanvas = el("canvas", { className: "hud-map", ...mapPixels });
  private readonly startLamps = Array.from({ length: startLampCount }, () => new Readout(""));
  private readonly startLights = new Readout("hud-start hud-panel", ...this.startLamps);
  private readonly banner = new Readout("hud-banner");
  private readonly warning = new Readout("hud-warning");
  private readonly flag = new Readout("hud-flag hud-panel");
  private readonly penalty = new Readout("hud-penalty");
  private readonly signal = new Readout("hud-signal");
  private readonly duty = new Readout("hud-duty");
  private readonly pitGuide = new Readout("hud-pit-guide");
  private readonly carPanel: CarPanel;
  private readonly link = new Readout("hud-link hud-panel");
  private map: TrackMap | undefined;
  private shapes: readonly CarShape[] = [];
  readonly element: HTMLElement;
  /** The frame that the renderer draws the mirror in. */
  readonly mirror = new Readout("hud-mirror").tone("absent");

  constructor({ hints = [], pitMenu }: DriverParts) {
    const { tags, spotter, standings, timing, dial } = this;
    this.carPanel = new CarPanel(pitMenu?.button);
    if (pitMenu) standings.element.append(pitMenu.element);
    const corner = box("hud-corner", this.mapCanvas, this.link);
    const notices = box(
      "hud-notices",
      this.startLights,
      this.banner,
      this.flag,
      this.signal,
      this.warning,
      this.duty,
      this.penalty,
    );
    notices.role = "status";
    // The guide counts down, so it is no status that a screen reader would read out.
    const middle = box("hud-middle", timing.gap, notices, this.pitGuide, ...hints);
    const side = box("hud-side", timing.element, this.carPanel.root);
    const panels = [standings.element, this.mirror, side, middle, corner, dial.root];
    const layout = box("hud-layout", ...panels);
    this.element = box("hud", ...tags.tags, spotter.left, spotter.right, layout);
    this.element.hidden = true;
  }

  load(track: TrackShape, cars: readonly CarShape[]): void {
    this.map = new TrackMap(this.mapCanvas, track);
    this.shapes = cars;
  }

  /** Call after the renderer has drawn the same picture. */
  draw(picture: Picture, focusId: number, state: HudState): void {
    const car = picture.find(focusId);
    if (this.element.hidden) this.element.hidden = false;
    this.tags.draw(picture, focusId, state.standings);
    this.spotter.draw(picture, car);
    this.standings.draw(state, focusId);
    this.timing.draw(state);
    this.dial.draw(car, car && this.shapes[car.model]);
    this.map?.draw(picture, focusId);
    this.drawNotices(picture.startLights, state, car);
    this.drawEndurance(state);
    this.drawLink(state.connection);
  }

  private drawEndurance({ endurance, wantsStop }: HudState): void {
    const car = endurance?.car;
    this.carPanel.draw(endurance);
    post(this.signal, endurance ? flagNotice(endurance) : noNotice);
    post(this.duty, car ? dutyNotice(car, wantsStop) : noNotice);
    post(this.pitGuide, car ? pitNotice(car, wantsStop) : noNotice);
  }

  private drawNotices(lights: number, state: HudState, car?: CarView): void {
    this.startLights.tone(lights > 0 ? "" : "absent");
    for (let lamp = 0; lamp < startLampCount; lamp++) {
      this.startLamps[lamp]!.tone(lamp < lights ? "lit" : "");
    }
    const warning = warningOf(state, car);
    this.banner.show(state.banner).tone(state.banner ? "" : "absent");
    this.flag.show("Chequered flag: last lap").tone(state.isRacingToFlag ? "" : "absent");
    this.warning.show(warning).tone(!warning ? "absent" : state.wrongWay ? "urgent" : "");
    this.penalty.show(state.penaltyS, formatPenalty).tone(state.penaltyS > 0 ? "" : "absent");
  }

  private drawLink(connection: HudConnection | null): void {
    if (!connection) {
      this.link.tone("absent");
    } else if (connection.state === "connected") {
      this.link.show(Math.round(connection.leadMs), formatLead);
      this.link.tone(connection.leadMs > slowLeadMs ? "slow" : "");
    } else {
      this.link.show(connection.state === "stalled" ? "No signal" : "Reconnecting").tone("lost");
    }
  }
}
