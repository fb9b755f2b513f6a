// The user's key, and moving it to or from another browser or the command line.
import { refresh, type PageContext } from "../app";
import { ask } from "../ui/dialog";
import { actions, button, el, field, fileButton } from "../ui/dom";
import { card } from "../ui/layout";
import { askBrowserToKeepKey, exportKey, stopReminding } from "./key_backup";

const maxKeyFileBytes = 4096;

async function importKey({ driver, signal }: PageContext, file: File): Promise<void> {
  const imported = driver.readKeyFile(await file.slice(0, maxKeyFileBytes).text());
  const outcome = imported.name
    ? el("p", {}, "You will drive as ", el("bdi", {}, imported.name), ".")
    : el(
        "p",
        {},
        "The file has no name, so you will take the one that the leaderboard has for it.",
      );
  const warning = el(
    "p",
    {},
    "The key in this browser will be lost, and with it its name and laps on any leaderboard. " +
      "Export it first if you may want it again. The laps that this browser keeps stay yours.",
  );
  const isSameKey = imported.secret === driver.secret;
  if (!isSameKey && !(await ask(signal, "Replace your key?", "Replace", outcome, warning))) return;
  driver.importKey(imported);
  stopReminding();
  askBrowserToKeepKey();
  refresh();
}

export function keyCard(context: PageContext): HTMLElement {
  const { driver } = context;
  return card(
    "Your key",
    el(
      "p",
      {},
      "There are no accounts: you are this key. It signs your laps, holds your name on the " +
        "leaderboard and brings you back to your car. Export it to keep it safe, or to take your " +
        "name and your laps to another browser or the command line.",
    ),
    field("Public key", el("code", {}, driver.publicKey)),
    actions(
      button("Export key", () => exportKey(driver)),
      fileButton("Import a key", (file) => importKey(context, file)),
    ),
  );
}
