import type { Compound } from "../core/endurance";
import { cssColourOf, compoundColours } from "../scene/livery";
import { capitalised } from "../ui/text";
import { Readout } from "./readout";

/** A compound's first letter, in a ring of the colour that is on its tyres. */
export class TyreBadge {
  readonly root = new Readout("hud-compound").tone("absent");
  private shown: Compound = "none";

  draw(compound: Compound = "none"): void {
    if (compound === this.shown) return;
    this.shown = compound;
    this.root.tone(compound === "none" ? "absent" : "");
    if (compound === "none") return;
    const { element } = this.root.show(compound.charAt(0).toUpperCase());
    element.role = "img";
    element.ariaLabel = `${capitalised(compound)} tyres`;
    element.style.borderColor = cssColourOf(compoundColours[compound]);
  }
}
