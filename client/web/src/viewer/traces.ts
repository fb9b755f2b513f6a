// Charts of one lap against another, over the distance round the track.
import { el, fill } from "../ui/dom";

/** The channels of a sample, in the order of `Playback::trace`. */
const Channel = { distanceM: 0, timeS: 1, speedMps: 2, throttle: 3, brake: 4, steer: 5 } as const;
const channels = Object.keys(Channel).length;

type Point = readonly [distanceM: number, value: number];

/** Only where the car gained ground, so that each distance has one value. */
function pointsOf(trace: Float32Array, value: (sample: Float32Array) => number): Point[] {
  const points: Point[] = [];
  for (let at = 0; at < trace.length; at += channels) {
    const sample = trace.subarray(at, at + channels);
    const distanceM = sample[Channel.distanceM]!;
    if (distanceM > (points.at(-1)?.[0] ?? 0)) points.push([distanceM, value(sample)]);
  }
  return points;
}

function valueAt(points: Point[], distanceM: number): number {
  const next = points.findIndex(([at]) => at >= distanceM);
  if (next <= 0) return points.at(next)?.[1] ?? 0;
  const [[fromM, from], [toM, to]] = [points[next - 1]!, points[next]!];
  return from + ((to - from) * (distanceM - fromM)) / (toM - fromM);
}

const timesOf = (trace: Float32Array): Point[] => pointsOf(trace, (s) => s[Channel.timeS]!);

function svg(tag: string, attributes: Record<string, string>, ...children: Element[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** The first line is drawn on top. */
function chart(title: string, lengthM: number, decimals: number, lines: Point[][]): HTMLElement {
  const values = lines.flat().map(([, value]) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const y = (value: number): number => 96 - (92 * (value - low)) / (high - low || 1);
  const polyline = (line: Point[], look: string): Element =>
    svg("polyline", {
      class: look,
      points: line.map(([at, value]) => `${(1000 * at) / lengthM},${y(value)}`).join(" "),
    });
  const zero: Point[] =
    low < 0 && high > 0
      ? [
          [0, 0],
          [lengthM, 0],
        ]
      : [];
  const picture = svg(
    "svg",
    { viewBox: "0 0 1000 100", preserveAspectRatio: "none", role: "img", "aria-label": title },
    polyline(zero, "zero"),
    ...lines.map((line, index) => polyline(line, index === 0 ? "first" : "second")).reverse(),
  );
  const scale = el(
    "span",
    "scale",
    ...[high, low].map((end) => el("span", {}, end.toFixed(decimals))),
  );
  return el("div", "chart", el("span", "label", title), scale, picture);
}

export class Traces {
  readonly element = el("div", "traces");
  private readonly cursor = el("div", "cursor");
  private readonly plot = el("div", "plot", this.cursor);
  private times: Point[] = [];

  /** `onPick` is given the time, within the first lap, of a point that the user clicked. */
  constructor(
    private readonly lengthM: number,
    onPick: (lapTimeS: number) => void,
  ) {
    this.plot.onclick = ({ offsetX }) =>
      onPick(valueAt(this.times, (offsetX / this.plot.clientWidth) * lengthM));
    fill(this.element, el("p", "empty", "No lap has ended yet."));
  }

  show(first: Float32Array, second: Float32Array | null): void {
    const laps = second ? [first, second] : [first];
    const each = (title: string, value: (sample: Float32Array) => number): HTMLElement =>
      chart(
        title,
        this.lengthM,
        0,
        laps.map((trace) => pointsOf(trace, value)),
      );
    this.times = timesOf(first);
    const others = second && timesOf(second);
    const lost =
      others && this.times.map(([at, timeS]): Point => [at, timeS - valueAt(others, at)]);
    fill(
      this.element,
      each("Speed, km/h", (sample) => 3.6 * sample[Channel.speedMps]!),
      lost && chart("Time lost, s", this.lengthM, 2, [lost.slice(1, -1)]),
      each("Throttle − brake, %", (s) => 100 * (s[Channel.throttle]! - s[Channel.brake]!)),
      each("Steering left, %", (sample) => 100 * sample[Channel.steer]!),
      this.plot,
    );
  }

  /** Marks where the car in focus is. */
  point(distanceM: number | undefined): void {
    this.cursor.hidden = distanceM === undefined;
    this.cursor.style.left = `${(100 * Math.max(distanceM ?? 0, 0)) / this.lengthM}%`;
  }
}
