import type { PageContext } from "../app";
import { keyCard } from "../driver/key_card";
import { nameField } from "../driver/name_field";
import { qualities, settings } from "../store/settings";
import { el, field, fill, select } from "../ui/dom";
import { heading, showLayout } from "../ui/layout";
import { capitalised } from "../ui/text";

function pictureCard(): HTMLElement {
  const quality = select(
    qualities.map((name) => [name, capitalised(name)]),
    settings.quality,
    (value) => (settings.quality = qualities.find((name) => name === value)!),
  );
  const motion = select(
    [
      ["true", "Blend between ticks"],
      ["false", "Show whole ticks (alpha off)"],
    ],
    String(settings.blend),
    (value) => (settings.blend = value === "true"),
  );
  return el(
    "section",
    "card",
    el("h2", {}, "Picture"),
    field("Quality", quality),
    field("Motion", motion),
    el("p", {}, "The simulation runs at 240 Hz, and gives the same result whatever you choose."),
  );
}

export function driverPage(context: PageContext): void {
  fill(
    showLayout(context, "driver"),
    heading("Driver", "All of this stays in your browser.", nameField(context.driver)),
    el("div", "cards", keyCard(context), pictureCard()),
  );
}
