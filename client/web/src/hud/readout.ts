import { el } from "../ui/dom";

/** Makes an element at the end of `parent`. */
export function child<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className = "",
  text = "",
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(el(tag, className, text));
}

/** An element that is set every frame, and touches the page only when something has changed. */
export class Readout {
  readonly element: HTMLElement;
  private readonly node = new Text();
  private shown: unknown;
  private shownTone = "";
  private shownShare = -1;

  constructor(parent: Element, className: string, text = "") {
    this.element = child(parent, "div", className);
    this.element.append(this.node);
    this.node.data = text;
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
