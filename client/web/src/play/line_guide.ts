// The racing line's plan for each car, worked out when it is first needed.
import type { LinePlan } from "../core/calls";
import type { Core } from "../core/core";

export class LineGuide {
  /** By model. */
  private readonly plans = new Map<number, LinePlan>();

  constructor(private readonly core: Core) {}

  /** For another track, or other cars. */
  forget(): void {
    this.plans.clear();
  }

  planFor(model: number): LinePlan | undefined {
    if (!this.plans.has(model)) this.plans.set(model, this.core.call("racing_line", { model }));
    return this.plans.get(model);
  }
}
