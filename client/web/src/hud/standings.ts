import { MathUtils } from "three";
import { cssPaintOf } from "../scene/livery";
import { formatAddedTime } from "./format";
import { noCar, type HudState } from "./hud_state";
import { Intervals } from "./intervals";
import { box, label, Readout } from "./readout";
import { TyreBadge } from "./tyre_badge";

const lineCount = 8;
const countLook = "hud-count hud-panel";

/** The place, from 0, that a line of the list shows: the leader, then those round `focus`. */
export function placeOnLine(line: number, focus: number, cars: number): number {
  const skipped = MathUtils.clamp(focus - (lineCount - 3), 0, Math.max(cars - lineCount, 0));
  return line === 0 ? 0 : line + skipped;
}

class Line {
  readonly place = new Readout("hud-place");
  readonly name = new Readout("hud-name");
  readonly car = new Readout("hud-car");
  readonly detail = new Readout("hud-detail");
  readonly penalty = new Readout("hud-owed");
  readonly tyres = new TyreBadge();
  readonly stops = new Readout("hud-stop-count");
  readonly root = new Readout(
    "hud-standing",
    this.place,
    this.name,
    this.car,
    this.penalty,
    this.detail,
    this.tyres.root,
    this.stops,
  );
  private carId: number | null = null;

  paint(carId: number): void {
    if (carId === this.carId) return;
    this.name.element.style.borderColor = carId === noCar ? "transparent" : cssPaintOf(carId);
    this.carId = carId;
  }
}

const outOf = (count: number | null) => (count === null ? "" : `/${count}`);

/** Position, lap and the running order. */
export class Standings {
  private readonly position = new Readout("hud-big");
  private readonly cars = new Readout("hud-of");
  private readonly ranking = new Readout(countLook, label("Pos"), this.position, this.cars);
  private readonly lap = new Readout("hud-big");
  private readonly laps = new Readout("hud-of");
  private readonly intervals = new Intervals();
  private readonly lines = Array.from({ length: lineCount }, () => new Line());
  readonly element = box(
    "hud-standings",
    box("hud-counts", this.ranking, box(countLook, label("Lap"), this.lap, this.laps)),
    this.intervals.root,
    ...this.lines.map((line) => line.root),
  );

  draw(state: HudState, focusId: number): void {
    const { standings, lap, laps } = state;
    this.intervals.draw(state);
    let focus = standings.length - 1;
    while (focus >= 0 && standings[focus]!.carId !== focusId) focus--;
    this.ranking.tone(focus < 0 || standings.length < 2 ? "absent" : "");
    this.position.show(focus + 1);
    this.cars.show(standings[focus]?.board?.size ?? standings.length, outOf);
    this.lap.show(Math.min(lap, laps ?? lap));
    this.laps.show(laps, outOf);
    for (let index = 0; index < lineCount; index++) {
      const line = this.lines[index]!;
      const place = placeOnLine(index, focus, standings.length);
      const standing = standings[place];
      const away = Math.abs(place - Math.max(focus, 0));
      line.root.tone(!standing ? "absent" : place === focus ? "own" : away > 1 ? "far" : "");
      if (!standing) continue;
      line.place.show((standing.board?.place ?? place) + 1);
      line.car.show(standing.board?.car ?? "");
      line.car.tone(standing.board ? "" : "absent");
      line.name.show(standing.name);
      line.penalty.show(standing.penaltyS ?? 0, formatAddedTime);
      line.penalty.tone(standing.penaltyS ? "" : "absent");
      line.detail.show(standing.inPits ? "In pits" : standing.detail);
      line.detail.tone(standing.inPits ? "pits" : "");
      line.tyres.draw(standing.compound);
      line.stops.show(standing.stops ?? "").tone(standing.stops === undefined ? "absent" : "");
      line.paint(standing.carId);
    }
  }
}
