// What is wrong with a race's screen on a phone.
import type { Page } from "@playwright/test";

export const phones = [
  { width: 360, height: 640 },
  { width: 390, height: 664 },
  { width: 844, height: 390 },
  { width: 667, height: 320 },
  { width: 568, height: 260 },
];

export async function turnTo(page: Page, phone: { width: number; height: number }): Promise<void> {
  await page.setViewportSize(phone);
  await page.waitForFunction((width) => innerWidth === width, phone.width);
}

/** Gives each fault in words. It runs in the page. */
export function layoutFaults(): string[] {
  const [smallestControlPx, smallestTextPx, probeStepPx] = [40, 12, 4];
  const shown = (selector: string): HTMLElement[] =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter((each) => each.checkVisibility());
  const nameOf = (element: Element | null) => element?.ariaLabel ?? element?.className;
  const faults: string[] = [];

  const controls = shown(".touch-button, .touch-steering");
  const buttons = shown(".corner .button, .pit-button, .pit-step");
  for (const control of [...controls, ...buttons]) {
    const { left, top, width, height } = control.getBoundingClientRect();
    const isThumbs = controls.includes(control);
    if (isThumbs && Math.min(width, height) < smallestControlPx) {
      faults.push(`${nameOf(control)} is ${width} by ${height}`);
    }
    // From edge to edge. The check of overlaps below leaves no room for anything between probes.
    const inset = isThumbs ? 1 : 3;
    const probes = (from: number, size: number): number[] => {
      const count = Math.ceil(size / probeStepPx);
      const step = (size - 2 * inset) / count;
      return Array.from({ length: count + 1 }, (_, index) => from + inset + index * step);
    };
    const takers = probes(left, width).flatMap((x) =>
      probes(top, height).map((y) => document.elementFromPoint(x, y)),
    );
    for (const taker of new Set(takers)) {
      if (taker !== control) faults.push(`${nameOf(taker)} takes a touch of ${nameOf(control)}`);
    }
  }

  const display = shown(
    ".hud-panel, .hud-standing, .hud-mirror, .hud-map, .hud-face, .hud-lamp, .hud-banner, " +
      ".hud-signal, .hud-duty, .hud-pit-guide, .pit-menu, " +
      ".hud-warning, .hud-penalty, .hint, .stuck, .strip > *, .namesake, .chat:not(.open)",
  );
  const boxes = [...controls, ...buttons, ...display].map((element) => ({
    element,
    name: nameOf(element),
    box: element.getBoundingClientRect(),
  }));
  const overlap = (a: DOMRect, b: DOMRect): boolean =>
    Math.min(a.right, b.right) > Math.max(a.left, b.left) &&
    Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);
  for (const [index, { element, name, box }] of boxes.entries()) {
    const isInside =
      box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    if (!isInside) faults.push(`${name} is cut off`);
    for (const other of boxes.slice(index + 1)) {
      const isPart = other.element.contains(element);
      if (!isPart && overlap(box, other.box)) faults.push(`${name} overlaps ${other.name}`);
    }
  }

  for (const element of shown(".view *")) {
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data);
    const sizePx = parseFloat(getComputedStyle(element).fontSize);
    if (hasText && sizePx < smallestTextPx) faults.push(`${nameOf(element)} has ${sizePx} px text`);
  }
  return faults;
}
