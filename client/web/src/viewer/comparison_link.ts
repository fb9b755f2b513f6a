// The two laps of telemetry, as an address names them.
import { el } from "../ui/dom";
import { toast } from "../ui/toast";
import type { LapChoice } from "./lap_choice";
import type { Recording } from "./recording";

export interface Comparison {
  /** The title of one of the recording's laps. */
  compare?: string;
  /** Another title, the id of a ghost on the leaderboard, or `none`. */
  against?: string;
}

const isLapTitle = (value: string): boolean => /, lap \d+$/.test(value);

export class ComparisonLink {
  /** For the second list, since the linked ghost need not be among the best of its board. */
  readonly ghostOption = el("option", { hidden: true }, "The ghost in the link");
  /** What the address asked for, until reading ahead has come to it. */
  private pending: Comparison = {};

  constructor(
    private readonly recording: Recording,
    private readonly choices: () => Record<keyof Comparison, LapChoice>,
  ) {}

  get isPending(): boolean {
    return Boolean(this.pending.compare ?? this.pending.against);
  }

  /** An address cannot name a file from the user's disk. */
  get comparison(): Comparison {
    const { compare, against } = this.choices();
    const second = against.wanted === "opened" ? "none" : against.wanted;
    return {
      compare: compare.wanted === "none" ? this.pending.compare : compare.wanted,
      against: against.isTouched ? second : this.pending.against,
    };
  }

  follow(comparison: Comparison): void {
    const { against } = (this.pending = comparison);
    if (!against || against === "none" || isLapTitle(against)) return;
    Object.assign(this.ghostOption, { value: against, hidden: false });
  }

  /** Call every frame. What the user has chosen meanwhile stays. */
  update(): void {
    for (const name of ["compare", "against"] as const) {
      const value = this.pending[name];
      if (!value) continue;
      const isInFile = name === "compare" || isLapTitle(value);
      const isMissing = isInFile && !this.recording.lapTitled(value);
      if (isMissing && !this.recording.isRead) continue;
      this.pending[name] = undefined;
      const choice = this.choices()[name];
      if (isMissing) toast(`The address has ${name}=${value}; the file has no such lap.`, "bad");
      else if (!choice.isTouched) void choice.choose(value);
    }
  }
}
