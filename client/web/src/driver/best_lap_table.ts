// The user's best laps: those that this browser keeps, and those that the leaderboard has.
import type { Entry, ListedLap } from "../api";
import { linkTo, refresh, type PageContext } from "../app";
import type { ContentName } from "../core/calls";
import { formatLapTime } from "../hud/format";
import { bestLaps, boardOfId, type BestLap } from "../store/best_laps";
import { describeCar, describeTrack, type NamedBoard } from "../ui/board_text";
import { ask } from "../ui/dialog";
import { actions, button, el, linkButton, table, tag, type Child } from "../ui/dom";
import { storedFileButtons } from "../ui/download";
import { verifyInDialog } from "../ui/verdict";
import { wallTag } from "../ui/walls";
import { saveOwnLap, uploadOwnLap } from "./own_laps";

/** It has a kept lap, an entry, or both if they are the same lap. */
interface Row {
  board: NamedBoard;
  lapS: number;
  kept?: BestLap;
  entry?: Entry;
}

function rowsOf(kept: BestLap[], listed: Map<string, ListedLap>): Row[] {
  const rows = kept.map((lap): Row => {
    const { board, entry } = listed.get(lap.id) ?? {};
    return {
      board: board ?? { ...boardOfId(lap.id), track: lap.track, car: lap.car },
      lapS: lap.lapS,
      kept: lap,
      entry: entry?.lap_s === lap.lapS ? entry : undefined,
    };
  });
  for (const { board, entry } of listed.values()) {
    if (!rows.some((row) => row.entry === entry)) rows.push({ board, lapS: entry.lap_s, entry });
  }
  const order = ({ board }: Row): string => `${board.track}\n${board.car}`;
  return rows.sort((a, b) => order(a).localeCompare(order(b)) || a.lapS - b.lapS);
}

function keptActions(context: PageContext, lap: BestLap, isListed: boolean): HTMLElement {
  const remove = async (): Promise<void> => {
    const warning = el("p", {}, "Unless you have saved or uploaded it, it is gone for good.");
    if (!(await ask(context.signal, "Delete this lap?", "Delete", warning))) return;
    await bestLaps.remove(lap.id);
    refresh();
  };
  return actions(
    linkButton("Race", linkTo("trial", { best: lap.id }), "small primary"),
    linkButton("Watch", linkTo("watch", { best: lap.id }), "small"),
    button("Verify", () => verifyInDialog(context, context.driver.sign(lap.file)), "small"),
    button("Save", () => saveOwnLap(context, lap), "small"),
    !isListed && button("Upload", () => uploadOwnLap(context, lap), "small"),
    button("Delete", remove, "small"),
  );
}

function rowActions(context: PageContext, { kept, entry }: Row): HTMLElement {
  if (kept) return keptActions(context, kept, entry !== undefined);
  const ghost = entry!.ghost_id;
  const race = linkButton("Race", linkTo("trial", { ghost }), "small primary");
  return actions(race, ...storedFileButtons(context, "ghost", ghost));
}

function remarks({ core }: PageContext, { board, entry }: Row): Child[] {
  const alteredTag = (content: ContentName): Child => {
    const { namesake } = core.call("content_recognise", content);
    return namesake && tag(`not ${namesake.of}`, "warn");
  };
  return [
    entry ? tag(`number ${entry.rank} · ${entry.provenance}`) : tag("in this browser"),
    entry?.bot && tag("bot"),
    entry && wallTag(entry),
    alteredTag({ kind: "track", name: board.track, id: board.track_id }),
    alteredTag({ kind: "car", name: board.car, id: board.car_id }),
  ];
}

export function bestLapTable(
  context: PageContext,
  kept: BestLap[],
  listed: Map<string, ListedLap>,
): HTMLElement {
  const rows = rowsOf(kept, listed);
  if (rows.length === 0) return el("p", "empty", "Your best lap on each track will be kept here.");
  const boards = rows.map(({ board }) => board);
  const describe = (row: Row): HTMLElement =>
    el(
      "div",
      "lap-board",
      el("strong", {}, el("bdi", {}, describeTrack(row.board, boards))),
      el("div", "tags", el("bdi", {}, describeCar(row.board, boards)), ...remarks(context, row)),
    );
  return table(
    [
      { title: "Track and car", look: "wide", cell: describe },
      { title: "Lap", look: "time", cell: (row) => formatLapTime(row.lapS) },
      { title: "", look: "row-actions", cell: (row) => rowActions(context, row) },
    ],
    rows,
  );
}
