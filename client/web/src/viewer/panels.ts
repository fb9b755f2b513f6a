// The panels beside or under the picture.
import { el, type Child } from "../ui/dom";

/** It starts closed. */
export function panel(title: string, look: string, ...content: Child[]): HTMLElement {
  return el("section", { className: `panel ${look}`, ariaLabel: title, hidden: true }, ...content);
}

const phone = matchMedia("(width < 37rem), (height < 34rem)");

/** The narrow ones can be open together, except on a phone. The wide one is always alone. */
export class Panels {
  readonly elements: HTMLElement[];

  constructor(
    private readonly narrow: HTMLElement[],
    private readonly wide: HTMLElement,
  ) {
    this.elements = [el("div", "side", ...narrow), wide];
  }

  toggle(panel: HTMLElement): void {
    panel.hidden = !panel.hidden;
    if (!panel.hidden) for (const other of this.inTheWayOf(panel)) other.hidden = true;
  }

  /** Opens one that the user did not ask for, unless that would close another. */
  offer(panel: HTMLElement): void {
    if (this.inTheWayOf(panel).length === 0) panel.hidden = false;
  }

  private inTheWayOf(panel: HTMLElement): HTMLElement[] {
    const others = [...this.narrow, this.wide].filter((other) => other !== panel && !other.hidden);
    return others.filter((other) => phone.matches || [panel, other].includes(this.wide));
  }
}
