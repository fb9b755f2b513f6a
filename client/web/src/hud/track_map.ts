import { Box3, Vector3 } from "three";
import type { PitLane } from "../core/endurance";
import { cssPaintOf } from "../scene/livery";
import type { CarView, Picture } from "../scene/picture";
import { Ribbon } from "../scene/ribbon";
import type { TrackShape } from "../scene/shapes";

/** A track from above, north up, on a canvas whose `width` and `height` are already set. */
export class TrackMap {
  private readonly context: CanvasRenderingContext2D | null;
  private readonly outline = new Path2D();
  private readonly startLine = new Path2D();
  private readonly pitLane = new Path2D();
  private readonly middle: Vector3;
  private readonly pixelsPerM: number;
  /** The road's width, in pixels. */
  private readonly pen: number;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    track: TrackShape,
  ) {
    this.context = canvas.getContext("2d");
    const bounds = new Box3().setFromPoints(track.rows.map((row) => row.centre));
    const size = bounds.getSize(new Vector3());
    this.middle = bounds.getCenter(new Vector3());
    this.pen = Math.min(canvas.width, canvas.height) / 50;
    const margin = 7 * this.pen;
    this.pixelsPerM = Math.min((canvas.width - margin) / size.x, (canvas.height - margin) / size.y);

    const stride = Math.ceil(track.rows.length / 500);
    for (const { centre } of track.rows.filter((_, index) => index % stride === 0)) {
      this.outline.lineTo(this.x(centre), this.y(centre));
    }
    this.outline.closePath();
    if (track.pitLane) this.tracePitLane(track, track.pitLane);
    const { centre, forward } = track.rows[0]!;
    const reach = 1.8 * this.pen;
    this.startLine.moveTo(this.x(centre) - forward.y * reach, this.y(centre) - forward.x * reach);
    this.startLine.lineTo(this.x(centre) + forward.y * reach, this.y(centre) + forward.x * reach);
  }

  /** Draws the track, and a dot for each car of the picture. */
  draw(picture?: Picture, focusId = -1): void {
    const context = this.context;
    if (!context) return;
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.lineJoin = "round";
    this.stroke(context, this.outline, "#0b0e14b0", 2.2);
    this.stroke(context, this.pitLane, "#0b0e14b0", 1.6);
    this.stroke(context, this.pitLane, "#47c8ff", 0.7);
    this.stroke(context, this.outline, "#e8ecf2", 1);
    this.stroke(context, this.startLine, "#ff3b30", 0.8);
    if (!picture) return;
    for (const car of picture.cars) this.dot(context, car, 1.15, "#0b0e14");
    const focus = picture.find(focusId);
    if (focus) this.dot(context, focus, 1.9, "#ffffff");
  }

  /** Further from the road than it is, or the road's line would cover it. */
  private tracePitLane(track: TrackShape, { entryM, exitM, onLeft }: PitLane): void {
    const ribbon = new Ribbon(track);
    const apartM = ((onLeft ? 2.2 : -2.2) * this.pen) / this.pixelsPerM;
    const [steps, slipSteps] = [24, 3];
    for (let step = 0; step <= steps; step++) {
      const outShare = Math.min(step, steps - step, slipSteps) / slipSteps;
      const place = ribbon.place(entryM + ((exitM - entryM) * step) / steps, apartM * outShare);
      this.pitLane.lineTo(this.x(place), this.y(place));
    }
  }

  private stroke(context: CanvasRenderingContext2D, path: Path2D, colour: string, pens: number) {
    context.strokeStyle = colour;
    context.lineWidth = pens * this.pen;
    context.stroke(path);
  }

  private dot(context: CanvasRenderingContext2D, car: CarView, pens: number, rim: string): void {
    context.beginPath();
    context.arc(this.x(car.position), this.y(car.position), pens * this.pen, 0, 2 * Math.PI);
    context.fillStyle = cssPaintOf(car.id);
    context.fill();
    context.strokeStyle = rim;
    context.lineWidth = 0.3 * pens * this.pen;
    context.stroke();
  }

  private x(place: Vector3): number {
    return this.canvas.width / 2 + (place.x - this.middle.x) * this.pixelsPerM;
  }

  private y(place: Vector3): number {
    return this.canvas.height / 2 - (place.y - this.middle.y) * this.pixelsPerM;
  }
}
