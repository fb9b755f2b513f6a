// A championship's sign-ups and entry list.
import { EntryFields } from "../league/entry_fields";
import type { Championship, Entrant } from "../league/league_api";
import { describeEntry } from "../league/sign_up";
import { button, dotted, el, item, items } from "../ui/dom";
import { card } from "../ui/layout";
import { formatDate } from "../ui/text";
import type { SignUp } from "./admin_api";
import { subjectLine } from "./driver_orders";
import type { Steward } from "./steward";

export type SeasonEntries = Pick<
  Championship,
  "name" | "title" | "cars" | "classes" | "entries"
> & {
  signUps: SignUp[];
};

/** It sends every field, so a driver who signs up again meanwhile cannot change what was seen. */
function askToApprove(steward: Steward, season: SeasonEntries, signUp: SignUp): void {
  const fields = new EntryFields(season, signUp);
  const approve = (): Promise<void> => {
    const details = fields.read();
    const entry = { ...details, number: details.number ?? 0 };
    return steward.order("approve", { championship: season.name, driver: signUp.key, ...entry });
  };
  const content = [subjectLine(signUp, season.title), fields.element];
  steward.confirm("Approve the sign-up", "Approve", content, approve);
}

function signUpItem(steward: Steward, season: SeasonEntries, signUp: SignUp): HTMLElement {
  const note = el("p", "quiet", "It is deleted. The driver may sign up again.");
  const askToReject = (): void =>
    steward.confirm(
      "Reject the sign-up?",
      "Reject",
      [subjectLine(signUp, season.title), note],
      () => steward.order("reject", { championship: season.name, driver: signUp.key }),
    );
  return item(
    dotted(signUp.name),
    [describeEntry(signUp), dotted(formatDate(signUp.received_utc), signUp.address)],
    button("Approve", () => askToApprove(steward, season, signUp), "small good"),
    button("Reject", askToReject, "small"),
  );
}

function entryItem(steward: Steward, season: SeasonEntries, entry: Entrant): HTMLElement {
  const note = el("p", "quiet", "The driver keeps any points, but must sign up again to return.");
  const askToRemove = (): void =>
    steward.confirm("Remove the entry?", "Remove", [subjectLine(entry, season.title), note], () =>
      steward.order("remove-entry", { championship: season.name, driver: entry.key }),
    );
  return item(dotted(entry.name), [describeEntry(entry)], button("Remove", askToRemove, "small"));
}

export function entryCards(steward: Steward, season: SeasonEntries): HTMLElement {
  const signUps = season.signUps.map((signUp) => signUpItem(steward, season, signUp));
  const entries = season.entries.map((entry) => entryItem(steward, season, entry));
  return el(
    "div",
    "cards",
    card(`Sign-ups for ${season.title}`, items(signUps, "No sign-up is waiting.")),
    card(`Entries in ${season.title}`, items(entries, "Nobody has been entered yet.")),
  );
}
