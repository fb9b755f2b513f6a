// Whether the racing line is shown, and the plan for the car that is being driven.
import type { LinePlan } from "../core/calls";
import type { Core } from "../core/core";
import { settings } from "../store/settings";

export class LineGuide {
  isOn = settings.racingLine;
  /** By model. */
  private readonly plans = new Map<number, LinePlan>();

  constructor(private readonly core: Core) {}

  toggle(): void {
    settings.racingLine = this.isOn = !this.isOn;
  }

  /** For another track, or other cars. */
  forget(): void {
    this.plans.clear();
  }

  /** None while the line is off. */
  planFor(model: number): LinePlan | undefined {
    if (!this.isOn) return undefined;
    if (!this.plans.has(model)) this.plans.set(model, this.core.call("racing_line", { model }));
    return this.plans.get(model);
  }
}
