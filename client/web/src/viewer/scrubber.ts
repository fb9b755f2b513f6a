// The slider through a recording, with how far it has been read, and a mark for each incident.
import type { Incident } from "../core/calls";
import { formatMoment } from "../play/moment";
import { el, fill } from "../ui/dom";
import { describeIncident } from "./incident_text";
import type { Incidents } from "./incidents";
import type { Recording } from "./recording";
import type { Timeline } from "./timeline";

/** Marks closer together than one of these would hide each other. */
const markSlots = 300;

/** A mark is far narrower than a finger. */
const reachPx = 20;

export class Scrubber {
  private readonly slider = el("input", { type: "range", step: "any", ariaLabel: "Time" });
  private readonly read = el("progress", { ariaLabel: "Read ahead" });
  /** The list and the buttons for incidents do the same job for a keyboard or a screen reader. */
  private readonly marks = el("div", { className: "marks", ariaHidden: "true" });
  readonly element = el("div", "scrubber", this.marks, this.slider, this.read);
  private marked: readonly Incident[] = [];
  private markedEndS = 0;

  constructor(
    private readonly recording: Recording,
    private readonly timeline: Timeline,
    private readonly incidents: Incidents,
  ) {
    this.slider.oninput = () => timeline.seek(timeline.tickAt(this.slider.valueAsNumber));
    this.marks.onclick = ({ clientX }) => this.pick(clientX);
    this.marks.hidden = recording.header.isGhost;
  }

  /** Call every frame. */
  update(): void {
    const { timeS, beginS, endS } = this.timeline;
    const { isRead, readTicks, ticks } = this.recording;
    const ariaValueText = formatMoment(timeS);
    Object.assign(this.slider, { min: beginS, max: endS, valueAsNumber: timeS, ariaValueText });
    this.read.hidden = isRead;
    if (!isRead) Object.assign(this.read, { max: ticks, value: readTicks });
    if (this.marked !== this.incidents.shown || this.markedEndS !== endS) this.drawMarks();
  }

  private shareOf({ timeS }: Incident): number {
    const { beginS, endS } = this.timeline;
    return (timeS - beginS) / (endS - beginS);
  }

  private drawMarks(): void {
    this.marked = this.incidents.shown;
    this.markedEndS = this.timeline.endS;
    const slots = new Map<string, HTMLElement>();
    for (const incident of this.marked) {
      const share = this.shareOf(incident);
      const slot = `${incident.kind} ${Math.round(share * markSlots)}`;
      if (slots.has(slot)) continue;
      const title = describeIncident(incident, this.recording);
      const mark = el("span", { className: incident.kind, title });
      mark.style.left = `${100 * share}%`;
      slots.set(slot, mark);
    }
    fill(this.marks, ...slots.values());
  }

  private pick(xPx: number): void {
    const { left, width } = this.marks.getBoundingClientRect();
    const awayPx = (one: Incident): number => Math.abs(left + this.shareOf(one) * width - xPx);
    const inReach = this.marked.filter((one) => awayPx(one) <= reachPx);
    const [nearest] = inReach.sort((a, b) => awayPx(a) - awayPx(b));
    if (nearest) this.incidents.goTo(nearest);
  }
}
