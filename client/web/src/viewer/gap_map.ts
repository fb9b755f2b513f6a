// The track from above, coloured by where one lap lost or gained time on another.
import { Box2, Vector2 } from "three";
import type { TrackShape } from "../scene/shapes";
import { el, fill } from "../ui/dom";
import { svg } from "../ui/svg";
import { describeStretch, stretchesOf, type Stretch } from "./lap_summary";
import type { LapTrace } from "./lap_trace";

/** The longer side of the track, and the space round it, in the picture's own units. */
const span = 100;
const margin = 9;

/** Less than this in a stretch is pale, even if no stretch has more. */
const leastFullLossS = 0.05;

export class GapMap {
  readonly element = el("figure", "gap-map");
  private readonly cursor = svg("circle", { class: "cursor", r: 3 });
  private readonly places: Vector2[];
  private readonly viewBox: string;

  /** `onPick` is given the start of the stretch that the user clicked. */
  constructor(
    private readonly track: TrackShape,
    private readonly onPick: (distanceM: number) => void,
  ) {
    const plan = track.rows.map(({ centre }) => new Vector2(centre.x, -centre.y));
    const bounds = new Box2().setFromPoints(plan);
    const size = bounds.getSize(new Vector2());
    const scale = span / Math.max(size.x, size.y);
    this.places = plan.map((place) => place.sub(bounds.min).multiplyScalar(scale));
    const { x: width, y: height } = size.multiplyScalar(scale).addScalar(2 * margin);
    this.viewBox = `${-margin} ${-margin} ${width} ${height}`;
  }

  show(first: LapTrace, second: LapTrace | null): void {
    const stretches = stretchesOf(first, second);
    const fullS = Math.max(leastFullLossS, ...stretches.map(({ lostS }) => Math.abs(lostS)));
    const sectors = first.sectorStartsM.map((startM, index) => {
      const { x, y } = this.placeAt(startM);
      return svg("text", { x, y }, `S${index + 1}`);
    });
    const label = second ? "Track map of the time lost and gained" : "Track map";
    const picture = svg(
      "svg",
      { viewBox: this.viewBox, role: "img", "aria-label": label },
      ...stretches.map((stretch) => this.road(stretch, fullS)),
      ...sectors,
      this.cursor,
    );
    const legend = [el("span", "bad", "lost"), " · ", el("span", "good", "gained")];
    fill(this.element, picture, second && el("figcaption", {}, ...legend));
  }

  point(distanceM: number): void {
    const { x, y } = this.placeAt(distanceM);
    this.cursor.setAttribute("transform", `translate(${x} ${y})`);
  }

  private road(stretch: Stretch, fullS: number): SVGElement {
    const { fromM, toM, lostS } = stretch;
    const { rows } = this.track;
    const within = this.places.filter(
      (_, at) => rows[at]!.stationM > fromM && rows[at]!.stationM < toM,
    );
    const points = [this.placeAt(fromM), ...within, this.placeAt(toM)].map(
      ({ x, y }) => `${x},${y}`,
    );
    const road = svg("polyline", { class: lostS > 0 ? "bad" : "good", points: points.join(" ") });
    if (lostS !== 0) road.append(svg("title", {}, describeStretch(stretch)));
    road.style.setProperty("--share", String(Math.abs(lostS) / fullS));
    road.onclick = () => this.onPick(fromM);
    return road;
  }

  private placeAt(distanceM: number): Vector2 {
    const { rows, lengthM } = this.track;
    const from = Math.max(rows.filter(({ stationM }) => stationM <= distanceM).length - 1, 0);
    const [fromM, toM] = [rows[from]!.stationM, rows[from + 1]?.stationM ?? lengthM];
    const next = this.places[from + 1] ?? this.places[0]!;
    return this.places[from]!.clone().lerp(next, (distanceM - fromM) / (toM - fromM || 1));
  }
}
