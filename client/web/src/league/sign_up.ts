// A driver's own place in a championship: a form, and then what became of it.
import { linkTo } from "../app";
import type { Driver } from "../store/driver";
import { actions, dotted, el, linkButton, tag, type Child } from "../ui/dom";
import { requestForm } from "../ui/form";
import { card } from "../ui/layout";
import { redrawing } from "../ui/polling";
import { EntryFields } from "./entry_fields";
import { leagueApi, type Championship, type EntryDetails, type SignUpState } from "./league_api";

export function describeEntry(entry: EntryDetails): HTMLElement {
  return dotted(entry.number !== null && `No. ${entry.number}`, entry.team, entry.class, entry.car);
}

/** Only what the card depends on, so that another driver's points do not empty its form. */
type Terms = Pick<Championship, "name" | "room" | "sign_up" | "finished" | "cars" | "classes"> & {
  state: SignUpState;
  entry?: EntryDetails;
};

export class SignUpCard {
  readonly element = el("div", "contents");
  private readonly draw = redrawing(this.element, (terms: Terms) => [this.cardFor(terms)]);
  private hasWaited = false;

  constructor(
    private readonly driver: Driver,
    private readonly onSent: () => Promise<void>,
  ) {}

  show(season: Championship, state: SignUpState): void {
    const { name, room, sign_up, finished, cars, classes } = season;
    const ownKey = this.driver.publicKey;
    const entry = season.entries.find(({ key }) => key === ownKey);
    this.draw({ name, room, sign_up, finished, cars, classes, state, entry });
  }

  private cardFor(terms: Terms): Child {
    const { entry, state, room } = terms;
    const wasRejected = this.hasWaited && state === "none";
    this.hasWaited = state === "waiting";
    if (terms.finished) return null;
    if (entry ?? state === "entered") {
      return card(
        "Your entry",
        el(
          "div",
          "tags",
          tag("entered", "good"),
          entry && dotted(entry.name, describeEntry(entry)),
        ),
        actions(linkButton("Drive", linkTo("drive", { room }), "primary")),
      );
    }
    if (state === "waiting") {
      const note = "An admin has yet to approve it. This page will show when one has.";
      return card("Your entry", el("div", "tags", tag("waiting", "warn"), note));
    }
    return terms.sign_up && this.formCard(terms, wasRejected);
  }

  private formCard(terms: Terms, wasRejected: boolean): HTMLElement {
    const fields = new EntryFields(terms, { name: this.driver.name });
    const send = async (): Promise<void> => {
      const details = fields.read();
      await leagueApi.signUp(this.driver, terms.name, details);
      this.driver.rename(details.name);
      await this.onSent();
    };
    return card(
      "Sign up",
      wasRejected && el("p", "bad", "Your sign-up was rejected. You may send another."),
      el(
        "p",
        {},
        "The entry belongs to the key in this browser. To race from another, export the key on " +
          "the Driver page. The number and the team are optional.",
      ),
      requestForm("Sign up", [fields.element], send),
    );
  }
}
