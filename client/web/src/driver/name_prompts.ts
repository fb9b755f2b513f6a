// Asking for a name, where going on needs one or a server has refused it.
import { ifAnswered } from "../api";
import { linkTo, refresh, type PageContext } from "../app";
import { adoptListedName } from "../store/board_names";
import type { Driver } from "../store/driver";
import { ask } from "../ui/dialog";
import { el, link, type Child } from "../ui/dom";
import { askBrowserToKeepKey } from "./key_backup";
import { boardObjection, isNameSettled, nameField, settleName } from "./name_field";

type NameContext = Pick<PageContext, "driver" | "signal">;

/** False if the user gave up. Otherwise the name is valid. */
export function askName(
  { driver, signal }: NameContext,
  title: string,
  yes: string,
  note?: Child,
): Promise<boolean> {
  signal.throwIfAborted();
  return ask(signal, title, yes, nameField(driver), note);
}

async function isContested(driver: Driver): Promise<boolean> {
  await adoptListedName(driver);
  if (driver.nameProblem || isNameSettled(driver)) return false;
  return (await boardObjection(driver)) !== null;
}

function keepingNote(): HTMLElement {
  return el(
    "p",
    "small",
    "Under another key's name, your laps in a room are listed with the start of your key, and " +
      "you cannot upload. ",
    link("Import a key", linkTo("driver")),
  );
}

/** Every way into driving waits for this. False if the user gave up. */
export async function confirmName(context: NameContext): Promise<boolean> {
  const { driver, signal } = context;
  const isTaken = await ifAnswered(isContested(driver));
  signal.throwIfAborted();
  if (!isTaken && !driver.nameProblem) {
    askBrowserToKeepKey();
    return true;
  }
  const { name } = driver;
  const goesOn = isTaken
    ? await askName(context, "That name is taken", "Drive", keepingNote())
    : await askName(context, "Choose a name", "Drive");
  signal.throwIfAborted();
  if (goesOn && driver.name === name) settleName(driver);
  return goesOn && confirmName(context);
}

/** A field for the failure's page, if a room has refused the user because of the name. */
export function renameForm(driver: Driver, refusal: string): Child {
  const isAboutName = /the name '.*' is (taken|on the entry list)|key is here already, as '/;
  if (!isAboutName.test(refusal)) return null;
  const form = el("form", "rename", nameField(driver));
  form.onsubmit = (event) => {
    event.preventDefault();
    refresh();
  };
  return form;
}
