// Where a session belongs: its weekend, and its round of a championship.
import { linkTo } from "../app";
import { dotted, el, link, linkButton, tag, type Child } from "../ui/dom";
import { counted, formatClock, formatDate } from "../ui/text";
import { resultAddress } from "./address";
import type { ListedResult } from "./results_api";
import { sessionName, sessionTitle, wasStopped } from "./session_text";
import type { StoredSession } from "./stored_session";

export function sessionFacts({ result, context }: StoredSession): HTMLElement {
  const { room, ended_utc, lap_limit, time_limit_s } = result;
  const round = context.championship;
  const limits = [
    lap_limit !== null && counted(lap_limit, "lap"),
    time_limit_s !== null && formatClock(time_limit_s),
  ];
  const number = round && `Round ${round.round}`;
  return dotted(
    round && link(round.title, linkTo("championship", { name: round.name })),
    number,
    round?.round_name !== number && round?.round_name,
    link(room, linkTo("results", { room })),
    limits.filter(Boolean).join(" or "),
    formatDate(ended_utc),
  );
}

export function weekendLinks({ result, context: { weekend } }: StoredSession): Child {
  const sessionLink = (listed: ListedResult): HTMLElement => {
    const runs = weekend.filter(({ session }) => session === listed.session);
    const run = runs.length > 1 ? ` ${runs.indexOf(listed) + 1}` : "";
    const address = resultAddress(listed.id);
    const element = linkButton(sessionName(listed.session ?? "session") + run, address);
    if (wasStopped(listed)) element.append(" ", tag("stopped", "warn"));
    element.title = sessionTitle(listed);
    element.ariaCurrent = listed.id === result.id ? "page" : null;
    return element;
  };
  const look = { className: "actions weekend", role: "navigation", ariaLabel: "This weekend" };
  return weekend.length > 1 && el("div", look, ...weekend.map(sessionLink));
}
