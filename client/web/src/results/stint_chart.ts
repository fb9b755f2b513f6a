// A bar for each driver, with a piece for each stint that is as long as its laps.
import { driverName, el } from "../ui/dom";
import { card } from "../ui/layout";
import { capitalised } from "../ui/text";
import type { Address } from "./address";
import { compoundLabel, paintAs } from "./compound";
import type { DriverCard } from "./paged_card";
import type { Stint } from "./results_api";
import type { StoredSession } from "./stored_session";

function describeStint({ compound, first_lap, laps }: Stint): string {
  const span = laps > 1 ? `laps ${first_lap} to ${first_lap + laps - 1}` : `lap ${first_lap}`;
  return compound ? `${capitalised(compound)}, ${span}` : capitalised(span);
}

function stintPiece(stint: Stint, longestLaps: number): HTMLElement {
  const title = describeStint(stint);
  const letter = el("strong", {}, stint.compound?.charAt(0).toUpperCase());
  const look = { role: "img", title, ariaLabel: title };
  const piece = el("span", look, letter, el("span", {}, String(stint.laps)));
  piece.style.flexBasis = `${(100 * stint.laps) / longestLaps}%`;
  return paintAs(stint.compound, piece);
}

/** Without a stop or a choice of tyres, every bar would be one grey piece. */
export function hasStints({ result }: StoredSession): boolean {
  return result.stints.some(
    ({ laps, first_lap, compound }) => laps > 0 && (compound || first_lap > 1),
  );
}

export class StintChart implements DriverCard {
  readonly element: HTMLElement;
  private readonly lines: { key: string; line: HTMLElement }[];

  constructor(
    { result }: StoredSession,
    private readonly address: Address,
  ) {
    const driven = result.stints.filter(({ laps }) => laps > 0);
    const longestLaps = Math.max(...result.classification.map(({ laps }) => laps));
    this.lines = result.classification.map(({ key, name, position }) => {
      const stints = driven.filter((stint) => stint.position === position);
      const bar = el("div", "bar", ...stints.map((stint) => stintPiece(stint, longestLaps)));
      return { key, line: el("li", {}, driverName(name), bar) };
    });
    const used = [...new Set(driven.flatMap(({ compound }) => compound ?? []))];
    this.element = card(
      "Stints",
      el("ol", "stint-chart", ...this.lines.map(({ line }) => line)),
      el("p", "small tags", ...used.map(compoundLabel), "Each piece is a stint, with its laps."),
    );
  }

  show(): void {
    const chosen = this.address.get("driver");
    for (const { key, line } of this.lines) {
      line.classList.toggle("faded", chosen !== "" && key !== chosen);
    }
  }
}
