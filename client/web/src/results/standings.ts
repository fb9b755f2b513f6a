// The classification and the grid on a session's page.
import { linkTo, type PageContext } from "../app";
import { describeScore } from "../league/points_tables";
import { classificationReport } from "../ui/classification";
import { dotted, driverName, el, link, tag, type Child, type Column } from "../ui/dom";
import { card } from "../ui/layout";
import type { ResultRow } from "./results_api";
import { wasStopped } from "./session_text";
import type { StoredSession } from "./stored_session";

function gridCell({ grid, position }: ResultRow): Child {
  if (grid === null) return null;
  const gained = grid - position;
  const title = `${gained > 0 ? "Gained" : "Lost"} ${Math.abs(gained)}`;
  const change = `${gained > 0 ? "▲" : "▼"}${Math.abs(gained)}`;
  const look = { className: gained > 0 ? "good" : "bad", title, role: "img", ariaLabel: title };
  return el("span", {}, `${grid} `, gained !== 0 && el("small", look, change));
}

function classColumn(session: StoredSession): Column<ResultRow> {
  const classOf = (row: ResultRow): string => session.entryOf(row)?.class ?? "";
  const cell = (row: ResultRow): Child => {
    const rivals = session.result.classification.filter((one) => classOf(one) === classOf(row));
    const place = rivals.findIndex(({ position }) => position === row.position) + 1;
    return dotted(classOf(row) || "Other", row.status !== "disqualified" && `P${place}`);
  };
  return { title: "Class", look: "extra text", cell };
}

function pointsCell(session: StoredSession, row: ResultRow): Child {
  const score = session.entryOf(row)?.score;
  if (!score) return null;
  const marks = (score.pole ? "P" : "") + (score.fastest_lap ? "F" : "");
  const points = el("strong", { title: describeScore(score) }, String(score.points));
  return el("span", "scored", points, marks && el("sup", {}, marks));
}

function standingsTable({ core, driver }: PageContext, session: StoredSession): Child[] {
  const { result, context } = session;
  const entries = context.championship?.drivers ?? [];
  const hasPoints = entries.some(({ score }) => score);
  const stops = result.stops.filter(({ kind }) => kind === "stop");
  const stopsOf = (row: ResultRow) =>
    stops.filter(({ position }) => position === row.position).length;
  const details: (Column<ResultRow> | false)[] = [
    entries.some((entry) => entry.class) && classColumn(session),
    entries.some(({ team }) => team) && {
      title: "Team",
      look: "extra text",
      cell: (row) => session.entryOf(row)?.team && el("bdi", {}, session.entryOf(row)?.team),
    },
    session.isRace && { title: "Grid", look: "extra", cell: gridCell },
    stops.length > 0 && { title: "Stops", look: "extra", cell: (row) => String(stopsOf(row)) },
  ];
  const report = classificationReport(core, result.session, result.classification, {
    name: ({ name, key, bot }) =>
      el(
        "span",
        "name",
        link(name, linkTo("results", { driver: key })),
        bot && tag("bot"),
        key === driver.publicKey && tag("you", "accent"),
      ),
    details: details.filter((column) => column !== false),
    last: hasPoints
      ? [{ title: "Points", look: "extra", cell: (row) => pointsCell(session, row) }]
      : [],
    bestLap: (row, text) => {
      const best = session.lapsOf(row).find((lap) => lap.valid && lap.lap_s === row.best_lap_s);
      return best ? session.lap(best, text) : text;
    },
    finish: (row, text) => {
      const last = session.lapsOf(row).at(-1);
      const isListed = row.status === "finished" && last?.lap === row.laps;
      return isListed ? session.moment(last.start_s + last.lap_s, row.name, text) : text;
    },
  });
  const legend = "Points go by place in class. They include P for pole, and F for the fastest lap.";
  return [...report, hasPoints && el("p", "small", legend)];
}

function replayNote({ result, context }: StoredSession): string {
  if (context.has_replay) return "A time with an arrow opens the replay there.";
  if (result.session !== "time-trial") return "The server does not have this session's replay.";
  return context.ghosts.length > 0
    ? "A time trial has no replay. A time with an arrow opens the ghost of that lap."
    : "A time trial has no replay, and the server has no ghosts of this one.";
}

export function classificationCard(context: PageContext, session: StoredSession): HTMLElement {
  const { result } = session;
  const stopped = "It was stopped before its end, so it has no winner. This was the order then.";
  const isVoid = session.context.championship?.counts === false;
  const element = card(
    "Classification",
    wasStopped(result) && el("p", "caution", stopped),
    isVoid && el("p", "caution", "It does not count for the championship."),
    ...standingsTable(context, session),
    el("p", "small", replayNote(session)),
  );
  element.classList.toggle("undecided", wasStopped(result));
  return element;
}

export function inGridOrder({ result }: StoredSession): ResultRow[] {
  return [...result.classification].sort((a, b) => (a.grid ?? 0) - (b.grid ?? 0));
}

export function gridCard(session: StoredSession): HTMLElement {
  const slot = ({ grid, name }: ResultRow): HTMLElement =>
    el("li", {}, el("span", "quiet", String(grid)), driverName(name));
  return card(
    "Grid",
    el("ol", "starting-grid", ...inGridOrder(session).map(slot)),
    session.context.has_replay && el("p", {}, session.moment(0, undefined, "The start")),
  );
}
