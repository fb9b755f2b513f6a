// Says over the picture what the viewer is waiting for.
import { formatMoment } from "../play/moment";
import { el, setText } from "../ui/dom";
import type { Recording } from "./recording";
import type { Timeline } from "./timeline";

export class SeekProgress {
  private readonly text = el("p");
  private readonly bar = el("progress", { ariaLabel: "Seeking" });
  readonly element = el("div", { className: "seeking", hidden: true }, this.text, this.bar);

  constructor(
    private readonly recording: Recording,
    private readonly timeline: Timeline,
  ) {}

  /** Call every frame. */
  update(looksForIncident: boolean): void {
    const { isSeeking, tick, timeS } = this.timeline;
    const { readTicks, ticks } = this.recording;
    this.element.hidden = !isSeeking && !looksForIncident;
    if (looksForIncident) this.show("Looking for the next incident…", readTicks / ticks);
    else if (!isSeeking) return;
    else if (tick <= readTicks) this.show(`Going to ${formatMoment(timeS)}…`);
    else this.show(`Reading ahead to ${formatMoment(timeS)}…`, readTicks / tick);
  }

  private show(text: string, share?: number): void {
    setText(this.text, text);
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }
}
