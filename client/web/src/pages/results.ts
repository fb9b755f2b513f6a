import { api, type ListedResult, type Resume } from "../api";
import { linkTo, type PageContext } from "../app";
import { apiUrl } from "../http";
import { formatMoment } from "../play/moment";
import { adminToken } from "../store/admin_token";
import { classificationReport } from "../ui/classification";
import { decisionItem } from "../ui/decisions";
import {
  actions,
  driverName,
  el,
  fill,
  item,
  items,
  linkButton,
  table,
  type Child,
} from "../ui/dom";
import { downloadButton, storedFileButtons } from "../ui/download";
import { card, heading, offsetOf, pager, pageSize, showLayout } from "../ui/layout";
import { passwordButton } from "../ui/password";
import { capitalised, formatDate, words } from "../ui/text";

function winnerCell({ complete, session, winner }: ListedResult): Child {
  const isUndecided = session === "race" && !complete;
  return isUndecided ? el("span", "quiet", "Stopped early") : driverName(winner ?? "–");
}

function resultTable(context: PageContext, results: ListedResult[]): HTMLElement {
  const controls = ({ id, has_replay }: ListedResult): HTMLElement =>
    actions(
      linkButton("Standings", linkTo("result", { id, replay: has_replay }), "small primary"),
      ...(has_replay ? storedFileButtons(context, "replay", id) : []),
    );
  return table(
    [
      { title: "Ended", cell: ({ ended_utc, id }) => (ended_utc ? formatDate(ended_utc) : id) },
      { title: "Room", look: "extra", cell: (result) => result.room },
      { title: "Session", cell: (result) => capitalised(words(result.session ?? "")) },
      { title: "Track", look: "extra", cell: (result) => result.track?.name },
      { title: "Winner", look: "wide", cell: winnerCell },
      { title: "", look: "row-actions", cell: controls },
    ],
    results,
  );
}

export async function resultsPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "results");
  const { total, results } = await api.results({
    offset: offsetOf(context.query),
    limit: pageSize,
  });
  fill(
    main,
    heading(
      "Results",
      "Every session that has ended, newest first.",
      passwordButton(context.signal),
    ),
    results.length > 0
      ? el("section", "card", resultTable(context, results))
      : el(
          "section",
          "card empty",
          el("p", {}, "No session has ended yet, unless in a locked room."),
        ),
    pager("results", context.query, total),
  );
}

function resumeItem({ time_s, resumed_utc }: Resume): HTMLElement {
  return item(`At ${formatMoment(time_s)}`, [formatDate(resumed_utc)]);
}

export async function resultPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "results");
  const id = context.query.get("id") ?? "";
  const result = await api.result(id);
  const { room, decisions, resumes } = result;
  const hasStewards = result.session !== "time-trial";
  const standings = classificationReport(context.core, result.session, result.classification);
  fill(
    main,
    heading(
      `${capitalised(words(result.session))} at ${result.track.name}`,
      `${room} · ${formatDate(result.ended_utc)}`,
      ...(context.query.get("replay") === "true" ? storedFileButtons(context, "replay", id) : []),
      downloadButton("CSV", apiUrl("results", id, "classification.csv")),
      downloadButton("Assetto Corsa JSON", apiUrl("results", id, "assetto-corsa.json")),
      hasStewards &&
        adminToken.get() !== null &&
        linkButton("Amend", linkTo("control", { room, result: id }), "small"),
    ),
    el(
      "section",
      "card",
      !result.complete && el("p", {}, "It was stopped before its end. This was the order then."),
      ...standings,
      el("p", {}, "Final hash ", el("code", {}, result.final_hash)),
    ),
    decisions.length > 0 &&
      card(
        "Stewards' decisions",
        el("p", {}, "The classification includes each one that has not been withdrawn."),
        items(decisions.map((decision) => decisionItem(decision))),
      ),
    resumes.length > 0 &&
      card(
        "Resumes",
        el("p", {}, "The server stopped, and took the session up again from these moments."),
        items(resumes.map(resumeItem)),
      ),
  );
}
