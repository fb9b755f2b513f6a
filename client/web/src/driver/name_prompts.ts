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

/** The title and the note of the question that must come before driving, if there is one. */
async function questionFor(driver: Driver): Promise<[string, Child] | null> {
  const isTaken = await ifAnswered(isContested(driver));
  if (driver.nameProblem) return ["Choose a name", null];
  if (isTaken) {
    const cost = "If you keep it, you cannot upload laps. ";
    return ["That name is taken", el("p", {}, cost, link("Import a key", linkTo("driver")))];
  }
  const doubt = "The leaderboard did not say which name it has for your key.";
  return driver.hasInheritedName ? ["Choose a name", el("p", {}, doubt)] : null;
}

/** Every way into driving waits for this. False if the user gave up. */
export async function confirmName(context: NameContext): Promise<boolean> {
  const { driver, signal } = context;
  const question = await questionFor(driver);
  signal.throwIfAborted();
  if (!question) {
    askBrowserToKeepKey();
    return true;
  }
  const { name } = driver;
  const [title, note] = question;
  const goesOn = await askName(context, title, "Drive", note);
  signal.throwIfAborted();
  if (!goesOn) return false;
  driver.keepName();
  if (driver.name === name) settleName(driver);
  return confirmName(context);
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
