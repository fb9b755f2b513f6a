// A list of a recording's laps, by driver, with each driver's best marked.
import { formatLapTime } from "../hud/format";
import { el, setText } from "../ui/dom";
import type { DriverLap, Recording } from "./recording";

/** Of the valid ones. */
export function fastestOf(laps: readonly DriverLap[]): DriverLap | undefined {
  return laps.filter(({ lap }) => lap.valid).sort((a, b) => a.lap.timeS - b.lap.timeS)[0];
}

export class LapList {
  private readonly groups = new Map<string, { element: HTMLElement; laps: DriverLap[] }>();
  private readonly options: HTMLElement[] = [];

  /** The laps go after the options that `element` has. */
  constructor(
    readonly element: HTMLSelectElement,
    private readonly recording: Recording,
  ) {
    for (const name of recording.drivers) {
      const group = el("optgroup", { label: name, hidden: true });
      this.groups.set(name, { element: group, laps: [] });
      element.append(group);
    }
  }

  /** Adds those that have been read since the last call. */
  update(): void {
    const added = this.recording.laps.slice(this.options.length);
    for (const lap of added) {
      const option = el("option", { value: lap.title });
      const group = this.groups.get(lap.name);
      this.options.push(option);
      group?.laps.push(lap);
      group?.element.append(option);
    }
    if (added.length > 0) this.label();
  }

  private label(): void {
    const fastest = this.groups.size > 1 ? fastestOf(this.recording.laps) : undefined;
    for (const { element, laps } of this.groups.values()) {
      const best = fastestOf(laps);
      element.hidden = laps.length === 0;
      for (const one of laps) {
        const praise = one === fastest ? " ★ fastest" : one === best ? " ★ best" : "";
        const remark = one.lap.valid ? praise : " (invalid)";
        const label = `${formatLapTime(one.lap.timeS)}  ${one.title}${remark}`;
        setText(this.options[one.index]!, label);
      }
    }
  }
}
