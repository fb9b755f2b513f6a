import { refresh, type PageContext } from "../app";
import type { Driver } from "../store/driver";
import { saveFile } from "../store/files";
import { qualities, settings } from "../store/settings";
import { ask } from "../ui/dialog";
import { actions, button, el, field, fileButton, fill, select } from "../ui/dom";
import { heading, showLayout } from "../ui/layout";
import { capitalised, sentence } from "../ui/text";

const maxKeyFileBytes = 4096;

/** Keeps each valid name as it is typed, and says what is wrong with any other. */
export function nameField(driver: Driver): HTMLElement {
  const input = el("input", { value: driver.name, spellcheck: false, maxLength: 64 });
  const problem = el("small", { className: "bad", role: "alert" });
  input.oninput = () => {
    try {
      driver.rename(input.value);
      fill(problem);
    } catch (error) {
      fill(problem, sentence(error));
    }
  };
  return el("div", "name-field", field("Your name", input), problem);
}

async function importKey({ driver, signal }: PageContext, file: File): Promise<void> {
  const secret = driver.readKeyFile(await file.slice(0, maxKeyFileBytes).text());
  const warning = el(
    "p",
    {},
    "The key in this browser will be lost, and with it any name that it holds on a leaderboard. " +
      "Export it first if you may want it again.",
  );
  if (await ask(signal, "Replace your key?", "Replace", warning)) {
    driver.replaceKey(secret);
    refresh();
  }
}

function keyCard(context: PageContext): HTMLElement {
  const { driver } = context;
  return el(
    "section",
    "card",
    el("h2", {}, "Your key"),
    el(
      "p",
      {},
      "There are no accounts: you are this key. It signs your laps, holds your name on the " +
        "leaderboard and brings you back to your car. Export it to keep it safe, or to be the same " +
        "driver in another browser or on the command line.",
    ),
    field("Public key", el("code", {}, driver.publicKey)),
    actions(
      button("Export key", () => saveFile("driver.key", driver.exportKey())),
      fileButton("Import a key", (file) => importKey(context, file)),
    ),
  );
}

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
