import { el, type Child } from "../ui/dom";

type Part = Readout | Child;

export function box(className: string, ...parts: Part[]): HTMLElement {
  const children = parts.map((part) => (part instanceof Readout ? part.element : part));
  return el("div", className, ...children);
}

export const label = (text: string): HTMLElement => el("span", "hud-label", text);

/** An element that is set every frame, and touches the page only when something has changed. */
export class Readout {
  readonly element: HTMLElement;
  private readonly node = new Text();
  private shown: unknown = NaN; // It equals no value.
  private shownTone = "";
  private shownShare = -1;

  constructor(className: string, ...parts: Part[]) {
    this.element = box(className, this.node, ...parts);
  }

  show<Value>(value: Value, format: (value: Value) => string = String): this {
    if (value !== this.shown) this.node.data = format(value);
    this.shown = value;
    return this;
  }

  /** A word for the style sheet. `absent` hides the element. */
  tone(tone: string): this {
    if (tone !== this.shownTone) this.element.dataset.tone = this.shownTone = tone;
    return this;
  }

  /** Sets `--share`, from 0 to 1. */
  fill(share: number): this {
    const rounded = Math.round(share * 200) / 200;
    if (rounded !== this.shownShare) this.element.style.setProperty("--share", String(rounded));
    this.shownShare = rounded;
    return this;
  }
}
