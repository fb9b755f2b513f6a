import { api, boardQuery, queryString, type Board, type Entry } from "../api";
import { goTo, linkTo, type PageContext } from "../app";
import { formatLapTime } from "../hud/format";
import { describeCar, describeTrack } from "../ui/board_text";
import { actions, driverName, el, field, fill, linkButton, select, table, tag } from "../ui/dom";
import { storedFileButtons } from "../ui/download";
import { heading, lastPageOffset, offsetOf, pager, pageSize, showLayout } from "../ui/layout";
import { passwordButton } from "../ui/password";
import { formatDate } from "../ui/text";
import { provenanceTag } from "../ui/verdict_report";
import { wallRule, wallTag } from "../ui/walls";

function entryActions(context: PageContext, { ghost_id: ghost }: Entry): HTMLElement {
  const race = linkButton("Race", linkTo("trial", { ghost }), "small primary");
  return actions(race, ...storedFileButtons(context, "ghost", ghost));
}

function entryTable(context: PageContext, entries: Entry[]): HTMLElement {
  const ownKey = context.driver.publicKey;
  const driver = (entry: Entry): HTMLElement => {
    const you = entry.key === ownKey && tag("you", "accent");
    return el("span", "name", driverName(entry.name, entry.bot), you, wallTag(entry));
  };
  const sectors = (entry: Entry): string => entry.sectors_s.map((s) => s.toFixed(3)).join("  ");
  return table(
    [
      { title: "#", look: "rank", cell: (entry) => String(entry.rank ?? "") },
      { title: "Driver", look: "wide", cell: driver },
      { title: "Lap", look: "time", cell: (entry) => formatLapTime(entry.lap_s) },
      { title: "Sectors", look: "extra sectors", cell: sectors },
      { title: "Set", look: "extra", cell: (entry) => formatDate(entry.entered_utc) },
      { title: "", look: "row-actions", cell: (entry) => entryActions(context, entry) },
    ],
    entries,
  );
}

/** Each provenance is ranked on its own, and so are bots. */
function rankings(context: PageContext, entries: Entry[]): HTMLElement[] {
  const rankingOf = (entry: Entry): string => `${entry.provenance} ${entry.bot}`;
  return [...new Set(entries.map(rankingOf))].map((ranking) => {
    const ranked = entries.filter((entry) => rankingOf(entry) === ranking);
    const { provenance, bot } = ranked[0]!;
    const mark = provenanceTag(provenance);
    const title = el("div", "tags", el("h2", {}, bot ? "Bots" : "Drivers"), mark);
    const walls = ranked.map(wallTag).find(Boolean);
    const legend = walls && el("p", "small", walls, ` The lap touched a wall. ${wallRule}`);
    return el(
      "section",
      "card",
      title,
      el("p", {}, mark.title),
      entryTable(context, ranked),
      legend,
    );
  });
}

function filters({ query }: PageContext, boards: Board[], shown: Board): HTMLElement[] {
  const provenance = query.get("provenance") ?? "";
  const choice = select(
    boards.map((board) => [
      queryString(boardQuery(board)),
      `${describeTrack(board, boards)} · ${describeCar(board, boards)}`,
    ]),
    queryString(boardQuery(shown)),
    (text) => goTo("leaderboard", { ...Object.fromEntries(new URLSearchParams(text)), provenance }),
  );
  const laps = select(
    [
      ["", "All"],
      ["witnessed", "Witnessed"],
      ["offline", "Offline"],
    ],
    provenance,
    (value) => goTo("leaderboard", { ...boardQuery(shown), provenance: value }),
  );
  return [field("Board", choice), field("Laps", laps)];
}

export async function leaderboardPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "leaderboard");
  const { query } = context;
  const boards = await api.boards();
  const first = boards.find(({ hosted }) => hosted) ?? boards[0];
  const lead = "Every lap is a ghost that you can watch, race and verify yourself.";
  if (!first) {
    const reason = el("p", {}, "This server shows no board without a room's password.");
    const notice = el("section", "card empty", reason, passwordButton(context.signal));
    return fill(main, heading("Leaderboard", lead), notice);
  }
  const { board, total, entries } = await api.leaderboard({
    ...(!query.has("track") && boardQuery(first)),
    ...Object.fromEntries(query),
    offset: offsetOf(query),
    limit: pageSize,
  });
  if (entries.length === 0 && total > 0) {
    const offset = lastPageOffset(total);
    context.signal.throwIfAborted();
    return location.replace(linkTo("leaderboard", { ...Object.fromEntries(query), offset }));
  }
  const invitation = el(
    "section",
    "card empty",
    el("p", {}, "Nobody has set a lap here yet."),
    board.hosted && linkButton("Set the first", linkTo("trial", boardQuery(board)), "primary"),
  );
  fill(
    main,
    heading(
      "Leaderboard",
      lead,
      ...filters(context, boards, board),
      passwordButton(context.signal),
    ),
    ...(entries.length > 0 ? rankings(context, entries) : [invitation]),
    pager("leaderboard", query, total),
  );
}
