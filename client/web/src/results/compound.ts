// A compound in the colour that its tyres have on the track, and always in words too.
import { compoundColours, cssColourOf } from "../scene/livery";
import { el } from "../ui/dom";
import { capitalised } from "../ui/text";

export type FittedCompound = keyof typeof compoundColours;

export function paintAs(compound: FittedCompound | null, element: HTMLElement): HTMLElement {
  if (compound) element.style.setProperty("--compound", cssColourOf(compoundColours[compound]));
  return element;
}

export function compoundLabel(compound: FittedCompound): HTMLElement {
  return paintAs(compound, el("span", "compound", capitalised(compound)));
}
