import { CarFlag, type CarView, type Picture } from "../scene/picture";
import type { CarShape, TrackShape } from "../scene/shapes";
import { Dial } from "./dial";
import "./hud.css";
import type { HudConnection, HudState } from "./hud_state";
import { NameTags } from "./name_tags";
import { child, Readout } from "./readout";
import { Spotter } from "./spotter";
import { Standings } from "./standings";
import { Timing } from "./timing";
import { TrackMap } from "./track_map";

const mapPixels = 320;
const startLampCount = 5;
const slowLeadMs = 180;
const anyWheel = 0b1111;

function warningOf(state: HudState, car?: CarView): string {
  if (state.wrongWay) return "Wrong way";
  if (car && car.lostParts & anyWheel) return "Wheel lost";
  if (car?.is(CarFlag.offTrack)) return "Off track";
  return state.lapValid || state.lapTimeS === null ? "" : "Lap invalid";
}

const formatPenalty = (seconds: number) => `Penalty +${seconds.toFixed(1)} s`;
const formatLead = (ms: number) => (ms > 0 ? `${ms} ms ahead` : "Live");

/** The display. It covers `parent`, which must be positioned, and lets the pointer through. */
export class Hud {
  private readonly root: HTMLElement;
  private readonly tags: NameTags;
  private readonly spotter: Spotter;
  private readonly standings: Standings;
  private readonly timing: Timing;
  private readonly dial: Dial;
  private readonly mapCanvas: HTMLCanvasElement;
  private readonly startLights: Readout;
  private readonly startLamps: Readout[];
  private readonly banner: Readout;
  private readonly warning: Readout;
  private readonly penalty: Readout;
  private readonly link: Readout;
  private map: TrackMap | undefined;
  private shapes: readonly CarShape[] = [];

  constructor(parent: HTMLElement) {
    this.root = child(parent, "div", "hud");
    this.tags = new NameTags(this.root);
    this.spotter = new Spotter(this.root);
    const layout = child(this.root, "div", "hud-layout");
    this.standings = new Standings(layout);
    this.timing = new Timing(layout);
    this.dial = new Dial(layout);
    const corner = child(layout, "div", "hud-corner");
    this.mapCanvas = child(corner, "canvas", "hud-map");
    this.mapCanvas.width = this.mapCanvas.height = mapPixels;
    this.link = new Readout(corner, "hud-link hud-panel");

    const notices = child(layout, "div", "hud-notices");
    notices.role = "status";
    this.startLights = new Readout(notices, "hud-start hud-panel");
    this.startLamps = Array.from(
      { length: startLampCount },
      () => new Readout(this.startLights.element, ""),
    );
    this.banner = new Readout(notices, "hud-banner");
    this.warning = new Readout(notices, "hud-warning");
    this.penalty = new Readout(notices, "hud-penalty");
    this.root.hidden = true;
  }

  load(track: TrackShape, cars: readonly CarShape[]): void {
    this.map = new TrackMap(this.mapCanvas, track);
    this.shapes = cars;
  }

  /** Call after the renderer has drawn the same picture. */
  draw(picture: Picture, focusId: number, state: HudState): void {
    const car = picture.find(focusId);
    if (this.root.hidden) this.root.hidden = false;
    this.tags.draw(picture, focusId, state.standings);
    this.spotter.draw(picture, car);
    this.standings.draw(state, focusId);
    this.timing.draw(state);
    this.dial.draw(car, car && this.shapes[car.model]);
    this.map?.draw(picture, focusId);
    this.drawNotices(picture.startLights, state, car);
    this.drawLink(state.connection);
  }

  private drawNotices(lights: number, state: HudState, car?: CarView): void {
    this.startLights.tone(lights > 0 ? "" : "absent");
    for (let lamp = 0; lamp < startLampCount; lamp++) {
      this.startLamps[lamp]!.tone(lamp < lights ? "lit" : "");
    }
    const warning = warningOf(state, car);
    this.banner.show(state.banner).tone(state.banner ? "" : "absent");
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
