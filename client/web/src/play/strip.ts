import { el, type Child } from "../ui/dom";
import type { Screen } from "./screen";

/** The foot of a room's picture. The style sheet keeps `--strip-height` clear for it. */
export function strip({ view, signal }: Screen, ...content: Child[]): HTMLElement {
  const element = el("div", "strip", ...content);
  const observer = new ResizeObserver(() =>
    view.style.setProperty("--strip-height", `${element.offsetHeight}px`),
  );
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
  return element;
}
