// Charts of one lap against another, over the distance round the track, with a cursor.
import { MathUtils } from "three";
import { formatGap } from "../hud/format";
import { el, fill, setText } from "../ui/dom";
import { svg } from "../ui/svg";
import { formatDistance, type LapTrace, type Sample } from "./lap_trace";

/** One line of a chart. */
interface Series {
  look: "first" | "second" | "gap";
  samples: readonly Sample[];
  value(sample: Sample): number;
  at(distanceM: number): string;
}

const quantities: [string, (sample: Sample) => number][] = [
  ["Speed, km/h", ({ speedMps }) => 3.6 * speedMps],
  ["Throttle, %", ({ throttle }) => 100 * throttle],
  ["Brake, %", ({ brake }) => 100 * brake],
  ["Steering left, %", ({ steer }) => 100 * steer],
];

const whole = (value: number): string => String(Math.round(value)).replace("-", "−");

function gapSeries(first: LapTrace, second: LapTrace): Series {
  return {
    look: "gap",
    samples: first.samples,
    value: ({ distanceM }) => first.gapTo(second, distanceM),
    at: (distanceM) => formatGap(first.gapTo(second, distanceM)),
  };
}

/** The first line is drawn on top. */
function picture(title: string, lengthM: number, lines: Series[]): Element[] {
  const values = lines.map((line) => line.samples.map((sample) => line.value(sample)));
  const [low, high] = [Math.min(...values.flat()), Math.max(...values.flat())];
  const y = (value: number): number => 96 - (92 * (value - low)) / (high - low || 1);
  const polylines = lines.map(({ look, samples }, line) => {
    const points = samples.map(({ distanceM }, at) => `${distanceM},${y(values[line]![at]!)}`);
    return svg("polyline", { class: look, points: points.join(" ") });
  });
  const zero = svg("polyline", { points: `0,${y(0)} ${lengthM},${y(0)}` });
  const frame = { viewBox: `0 0 ${lengthM} 100`, preserveAspectRatio: "none" };
  const format = lines[0]!.look === "gap" ? (gapS: number) => formatGap(gapS, 2) : whole;
  return [
    svg("svg", { ...frame, role: "img", "aria-label": title }, zero, ...polylines.reverse()),
    el("span", "scale", el("span", {}, format(high)), el("span", {}, format(low))),
  ];
}

export class Traces {
  readonly element = el("div", "traces");
  /** Where the mouse is, while it is over the charts. */
  hoverM: number | null = null;
  private readonly cursor = el("div", "cursor");
  private readonly plot = el("div", "plot");
  private readonly place = el("span", "place");
  private readings = new Map<HTMLElement, Series>();

  /** `onPick` is given the distance that the user clicked. */
  constructor(
    private readonly lengthM: number,
    onPick: (distanceM: number) => void,
  ) {
    this.plot.onclick = (event) => onPick(this.distanceAt(event));
    this.plot.onpointermove = (event) => (this.hoverM = this.distanceAt(event));
    this.plot.onpointerleave = () => (this.hoverM = null);
  }

  show(first: LapTrace, second: LapTrace | null): void {
    const laps = second ? [first, second] : [first];
    const linesOf = (value: Series["value"]): Series[] =>
      laps.map((lap, index) => ({
        look: index === 0 ? "first" : "second",
        samples: lap.samples,
        value,
        at: (distanceM) => whole(value(lap.at(distanceM))),
      }));
    const sectors = first.sectorStartsM.map((startM, index) => {
      const sector = el("span", "sector", `S${index + 1}`);
      sector.style.left = this.leftOf(startM);
      return sector;
    });
    this.readings = new Map();
    fill(this.plot, ...sectors, this.cursor);
    fill(
      this.element,
      this.place,
      second && this.chart("Time lost, s", [gapSeries(first, second)]),
      ...quantities.map(([title, value]) => this.chart(title, linesOf(value))),
      this.plot,
    );
  }

  /** Moves the cursor, and shows each lap's values there. */
  point(distanceM: number): void {
    this.cursor.style.left = this.leftOf(distanceM);
    setText(this.place, `At ${formatDistance(distanceM)}`);
    for (const [reading, series] of this.readings) setText(reading, series.at(distanceM));
  }

  private chart(title: string, lines: Series[]): HTMLElement {
    const readings = lines.map((series) => {
      const reading = el("strong", series.look);
      this.readings.set(reading, series);
      return reading;
    });
    return el(
      "div",
      { className: "chart", role: "group", ariaLabel: title },
      el("span", "label", el("span", {}, title), ...readings),
      ...picture(title, this.lengthM, lines),
    );
  }

  private leftOf(distanceM: number): string {
    return `${(100 * distanceM) / this.lengthM}%`;
  }

  private distanceAt({ clientX }: MouseEvent): number {
    const { left, width } = this.plot.getBoundingClientRect();
    return MathUtils.clamp((clientX - left) / width, 0, 1) * this.lengthM;
  }
}
