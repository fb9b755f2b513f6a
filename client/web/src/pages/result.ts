// The page of one session that has ended.
import { linkTo, refresh, type PageContext } from "../app";
import { apiUrl, hasStatus, httpStatus } from "../http";
import { Address } from "../results/address";
import { conditionsCard } from "../results/conditions";
import { detailCards } from "../results/details";
import { causedPenalties } from "../results/events";
import { resultsApi } from "../results/results_api";
import { sessionName } from "../results/session_text";
import { classificationCard, gridCard } from "../results/standings";
import { StoredSession } from "../results/stored_session";
import { sessionFacts, weekendLinks } from "../results/weekend";
import { adminToken } from "../store/admin_token";
import { decisionItem } from "../ui/decisions";
import { actions, button, el, fill, item, items, linkButton, type Child } from "../ui/dom";
import { downloadButton, storedFileButtons } from "../ui/download";
import { card, heading, showLayout } from "../ui/layout";
import { passwordButton } from "../ui/password";
import { formatDate } from "../ui/text";

/** Null if there is none, or it is private. */
async function readSession(id: string): Promise<StoredSession | null> {
  if (!/^[\w-]+$/.test(id)) return null;
  try {
    return new StoredSession(
      ...(await Promise.all([resultsApi.result(id), resultsApi.context(id)])),
    );
  } catch (error) {
    if (hasStatus(error, httpStatus.notFound)) return null;
    throw error;
  }
}

function missingCard(signal: AbortSignal): HTMLElement {
  const reasons =
    "No session has results at this address. It may still be running, or have been deleted. " +
    "Those of a locked room need its password.";
  return el(
    "section",
    "card notice",
    el("h2", {}, "No such results"),
    el("p", { role: "alert" }, reasons),
    actions(
      linkButton("All results", linkTo("results"), "primary"),
      passwordButton(signal),
      button("Try again", refresh),
    ),
  );
}

function sessionHeading(context: PageContext, session: StoredSession): HTMLElement {
  const { id, room, session: kind, track } = session.result;
  return heading(
    `${sessionName(kind)} at ${track.name}`,
    sessionFacts(session),
    ...(session.context.has_replay ? storedFileButtons(context, "replay", id) : []),
    downloadButton("CSV", apiUrl("results", id, "classification.csv")),
    downloadButton("Assetto Corsa JSON", apiUrl("results", id, "assetto-corsa.json")),
    kind !== "time-trial" &&
      adminToken.get() !== null &&
      linkButton("Amend", linkTo("control", { room, result: id }), "small"),
  );
}

function decisionsCard(session: StoredSession): Child {
  const penalties = causedPenalties(session);
  const rows = session.result.decisions.map((decision) => {
    const timeS = penalties.find((penalty) => penalty.decision === decision)?.time_s;
    return decisionItem(decision, timeS !== undefined && session.moment(timeS, decision.name));
  });
  const note = "The classification includes each one that has not been withdrawn.";
  return rows.length > 0 && card("Stewards' decisions", el("p", {}, note), items(rows));
}

function resumesCard(session: StoredSession): Child {
  const rows = session.result.resumes.map(({ time_s, resumed_utc }) =>
    item(session.moment(time_s), [formatDate(resumed_utc)]),
  );
  const note = "The server stopped, and took the session up again from these moments.";
  return rows.length > 0 && card("Resumes", el("p", {}, note), items(rows));
}

/** Buttons that go to each card. The address keeps the last one used, for a return from the viewer. */
function contents(main: HTMLElement, address: Address): HTMLElement {
  const cards = [...main.querySelectorAll<HTMLElement>("section.card")];
  const jump = (target: HTMLElement): HTMLElement => {
    const remember = (): void => address.set({ at: target === cards[0] ? "" : target.ariaLabel! });
    const go = (): void => {
      remember();
      target.focus({ preventScroll: true });
      target.scrollIntoView();
    };
    target.tabIndex = -1;
    target.addEventListener("click", remember);
    return button(target.ariaLabel!, go, "small");
  };
  const look = { className: "actions jumps", role: "navigation", ariaLabel: "On this page" };
  return el("div", look, ...cards.map(jump));
}

export async function resultPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "results");
  const address = new Address("result", context.query, context.signal);
  const session = await readSession(address.get("id"));
  if (!session) return fill(main, missingCard(context.signal));
  const classification = classificationCard(context, session);
  main.className = "session-result";
  fill(
    main,
    sessionHeading(context, session),
    weekendLinks(session),
    classification,
    decisionsCard(session),
    session.isRace && gridCard(session),
    ...detailCards(session, address),
    conditionsCard(session),
    resumesCard(session),
    el("p", "quiet", "Final hash ", el("code", {}, session.result.final_hash)),
  );
  classification.before(contents(main, address));
  main.querySelector(`section[aria-label="${CSS.escape(address.get("at"))}"]`)?.scrollIntoView();
}
