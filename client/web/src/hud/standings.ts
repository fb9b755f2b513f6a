import { MathUtils } from "three";
import { cssPaintOf } from "../scene/livery";
import { noCar, type HudState } from "./hud_state";
import { child, Readout } from "./readout";

const lineCount = 8;

/** The place, from 0, that a line of the list shows: the leader, then those round `focus`. */
export function placeOnLine(line: number, focus: number, cars: number): number {
  const skipped = MathUtils.clamp(focus - (lineCount - 3), 0, Math.max(cars - lineCount, 0));
  return line === 0 ? 0 : line + skipped;
}

class Line {
  readonly root: Readout;
  readonly place: Readout;
  readonly name: Readout;
  readonly detail: Readout;
  private carId: number | null = null;

  constructor(parent: Element) {
    this.root = new Readout(parent, "hud-standing");
    this.place = new Readout(this.root.element, "hud-place");
    this.name = new Readout(this.root.element, "hud-name");
    this.detail = new Readout(this.root.element, "hud-detail");
  }

  paint(carId: number): void {
    if (carId === this.carId) return;
    this.name.element.style.borderColor = carId === noCar ? "transparent" : cssPaintOf(carId);
    this.carId = carId;
  }
}

const outOf = (count: number | null) => (count === null ? "" : `/${count}`);

/** Position, lap and the running order. */
export class Standings {
  private readonly ranking: Readout;
  private readonly position: Readout;
  private readonly cars: Readout;
  private readonly lap: Readout;
  private readonly laps: Readout;
  private readonly lines: Line[];

  constructor(parent: Element) {
    const root = child(parent, "div", "hud-standings");
    const head = child(root, "div", "hud-counts");
    this.ranking = new Readout(head, "hud-count hud-panel");
    child(this.ranking.element, "span", "hud-label", "Pos");
    this.position = new Readout(this.ranking.element, "hud-big");
    this.cars = new Readout(this.ranking.element, "hud-of");
    const lap = child(head, "div", "hud-count hud-panel");
    child(lap, "span", "hud-label", "Lap");
    this.lap = new Readout(lap, "hud-big");
    this.laps = new Readout(lap, "hud-of");
    this.lines = Array.from({ length: lineCount }, () => new Line(root));
  }

  draw({ standings, lap, laps }: HudState, focusId: number): void {
    let focus = standings.length - 1;
    while (focus >= 0 && standings[focus]!.carId !== focusId) focus--;
    this.ranking.tone(focus < 0 || standings.length < 2 ? "absent" : "");
    this.position.show(focus + 1);
    this.cars.show(standings.length, outOf);
    this.lap.show(Math.min(lap, laps ?? lap));
    this.laps.show(laps, outOf);
    for (let index = 0; index < lineCount; index++) {
      const line = this.lines[index]!;
      const place = placeOnLine(index, focus, standings.length);
      const standing = standings[place];
      const away = Math.abs(place - Math.max(focus, 0));
      line.root.tone(!standing ? "absent" : place === focus ? "own" : away > 1 ? "far" : "");
      if (!standing) continue;
      line.place.show(place + 1);
      line.name.show(standing.name);
      line.detail.show(standing.detail);
      line.paint(standing.carId);
    }
  }
}
