// Each driver's place at the end of each lap, in the order in which the cars crossed the line.
import { el, fill } from "../ui/dom";
import { card } from "../ui/layout";
import { svg } from "../ui/svg";
import type { Address } from "./address";
import type { DriverCard } from "./paged_card";
import type { Lap, ResultRow } from "./results_api";
import { inGridOrder } from "./standings";
import type { StoredSession } from "./stored_session";

/** Their numbers fit side by side on a phone. */
const maxLapMarks = 6;
/** With more, the lines of a full field run together. */
const maxDrawnLaps = 50;
/** The golden angle, which keeps neighbours on the grid far apart in colour. */
const hueStepDeg = 137.5;

/** By the position in the classification. A driver's first place is that on the grid. */
function placesByLap(grid: ResultRow[], laps: Lap[]): Map<number, number[]> {
  const places = new Map(grid.map(({ position }, index) => [position, [index + 1]]));
  const crossings: number[] = []; // So far, by lap.
  const endOf = (lap: Lap): number => lap.start_s + lap.lap_s;
  for (const { position, lap } of [...laps].sort((a, b) => endOf(a) - endOf(b))) {
    crossings[lap] = (crossings[lap] ?? 0) + 1;
    places.get(position)!.push(crossings[lap]);
  }
  return places;
}

function pointsOf(places: number[], lapStep: number): string {
  const isDrawn = (lap: number): boolean => lap % lapStep === 0 || lap === places.length - 1;
  return places.flatMap((place, lap) => (isDrawn(lap) ? `${lap},${place}` : [])).join(" ");
}

/** The least round step that goes through these laps in so many steps. */
function roundStep(laps: number, maxSteps: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(laps / maxSteps, 1)));
  return [1, 2, 5, 10].find((factor) => factor * power * maxSteps >= laps)! * power;
}

function describePlaces({ name }: ResultRow, places: number[]): string {
  const [best, worst] = [Math.min(...places), Math.max(...places)];
  const last = places.length > 1 ? `P${places.at(-1)} after lap ${places.length - 1}` : "no lap";
  return `${name}: P${places[0]} on the grid, ${last}, at best P${best}, at worst P${worst}`;
}

interface Trace {
  key: string;
  label: HTMLElement;
  line: SVGElement;
}

export class LapChart implements DriverCard {
  readonly element: HTMLElement;
  private readonly chart = el("div", "lap-chart");
  private readonly traces: Trace[];
  private readonly lapStep: number;

  constructor(
    session: StoredSession,
    private readonly address: Address,
    private readonly choose: (key: string) => void,
  ) {
    const grid = inGridOrder(session);
    const places = placesByLap(grid, session.result.laps);
    const laps = Math.max(...[...places.values()].map(({ length }) => length - 1));
    this.lapStep = roundStep(laps, maxDrawnLaps);
    this.traces = grid.map((row, index) => this.trace(row, places.get(row.position)!, index));

    const plot = svg("svg", {
      viewBox: `0 0.5 ${laps} ${grid.length}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    });
    const axis = el("div", { className: "axis", ariaHidden: "true" });
    const markStep = roundStep(laps, maxLapMarks);
    for (let lap = markStep; lap <= laps; lap += markStep) {
      plot.append(svg("path", { class: "rule", d: `M${lap},0.5v${grid.length}` }));
      axis.appendChild(el("span", {}, String(lap))).style.left = `${(100 * lap) / laps}%`;
    }
    plot.append(...this.traces.map(({ line }) => line));
    const numbers = grid.map((_, index) => el("span", {}, String(index + 1)));
    fill(
      this.chart,
      el("span", "axis-title", "Grid"),
      axis,
      el("div", "labels", ...this.traces.map(({ label }) => label)),
      el("div", "race-lines", plot),
      el("div", { className: "places", ariaHidden: "true" }, ...numbers),
    );
    const when = this.lapStep > 1 ? `every ${this.lapStep} laps` : "after each lap";
    const note = `The order at the line ${when}, before penalties. Choose a name to follow it.`;
    this.element = card("Lap chart", el("p", {}, note), this.chart);
  }

  show(): void {
    const chosen = this.address.get("driver");
    this.chart.classList.toggle("following", chosen !== "");
    for (const { key, label, line } of this.traces) {
      label.ariaPressed = String(key === chosen);
      line.classList.toggle("chosen", key === chosen);
    }
  }

  private trace(row: ResultRow, places: number[], slot: number): Trace {
    const { key, name } = row;
    const title = describePlaces(row, places);
    const label = el("button", { type: "button", title, ariaLabel: title }, el("bdi", {}, name));
    const line = svg(
      "g",
      {},
      svg("polyline", { points: pointsOf(places, this.lapStep) }),
      svg("path", { class: "end", d: `M${places.length - 1},${places.at(-1)}h0` }),
    );
    for (const part of [label, line]) {
      part.style.setProperty("--paint", `hsl(${slot * hueStepDeg} 75% 62%)`);
      part.onclick = () => this.choose(key === this.address.get("driver") ? "" : key);
      part.onpointerenter = () => line.classList.add("pointed");
      part.onpointerleave = () => line.classList.remove("pointed");
    }
    return { key, label, line };
  }
}
