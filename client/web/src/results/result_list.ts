// A page of the list of results.
import type { PageContext } from "../app";
import { actions, dotted, driverName, el, linkButton, table, tag, type Child } from "../ui/dom";
import { storedFileButtons } from "../ui/download";
import { formatDate } from "../ui/text";
import { resultAddress } from "./address";
import type { ListedResult } from "./results_api";
import { sessionName, wasStopped } from "./session_text";

function sessionCell({ session, championship: round }: ListedResult): Child {
  return el(
    "div",
    "lines",
    el("strong", {}, session ? sessionName(session) : "Damaged"),
    round && el("small", "quiet", dotted(round.title, round.round_name)),
  );
}

function winnerCell(result: ListedResult): Child {
  const { winner, championship: round } = result;
  if (wasStopped(result)) return tag("Stopped early", "warn");
  if (round && !round.counts) return tag("Not counted", "warn");
  if (!round || round.class_winners.length < 2) return driverName(winner ?? "–");
  const lines = round.class_winners.map((first) =>
    el("span", "name", tag(first.class || "Other"), driverName(first.winner ?? "–")),
  );
  return el("div", "lines", ...lines);
}

/** `driver` is the key that the list is filtered by, or empty. */
export function resultList(
  context: PageContext,
  results: ListedResult[],
  driver: string,
): HTMLElement {
  const controls = ({ id, has_replay }: ListedResult): HTMLElement =>
    actions(
      linkButton("Standings", resultAddress(id, driver), "small primary"),
      ...(has_replay ? storedFileButtons(context, "replay", id) : []),
    );
  return table(
    [
      { title: "Session", look: "text", cell: sessionCell },
      {
        title: "Ended",
        look: "extra",
        cell: ({ ended_utc, id }) => (ended_utc ? formatDate(ended_utc) : id),
      },
      { title: "Room", look: "extra text", cell: ({ room }) => room && el("span", {}, room) },
      {
        title: "Track",
        look: "extra text",
        cell: ({ track }) => track && el("bdi", {}, track.name),
      },
      { title: "Winner", look: "wide titled", cell: winnerCell },
      { title: "", look: "row-actions", cell: controls },
    ],
    results,
  );
}
