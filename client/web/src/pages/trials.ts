// Time trials that need no room, and the laps that the user has set in them.
import { api, boardQuery, type Board } from "../api";
import { linkTo, refresh, type PageContext } from "../app";
import { formatLapTime } from "../hud/format";
import { bestLaps, type BestLap } from "../store/best_laps";
import { ghostFileName, saveFile } from "../store/files";
import { ask } from "../ui/dialog";
import { actions, button, el, field, fill, linkButton, select, table } from "../ui/dom";
import { heading, openFileButton, showLayout } from "../ui/layout";
import { passwordButton } from "../ui/password";
import { trackPicture } from "../ui/track_picture";
import { uploadGhost } from "../ui/upload";
import { verifyInDialog } from "../ui/verdict";
import { describeCar } from "./leaderboard";

/** `boards` are those of one track. */
function trackCard({ core }: PageContext, boards: Board[]): HTMLElement {
  const { track: name, track_id: id } = boards[0]!;
  const drive = linkButton("Drive", "", "primary");
  const choose = (index: string): unknown =>
    (drive.href = linkTo("trial", boardQuery(boards[Number(index)]!)));
  choose("0");
  const cars = boards.map((board, index) => [String(index), describeCar(board)] as const);
  return el(
    "section",
    { className: "card trial", ariaLabel: name },
    el("div", "picture", trackPicture(core, { name, id })),
    el("h2", {}, name),
    actions(field("Car", select(cars, "0", choose)), drive),
  );
}

function lapActions(context: PageContext, lap: BestLap): HTMLElement {
  const remove = async (): Promise<void> => {
    const warning = el("p", {}, "Unless you have saved or uploaded it, it is gone for good.");
    if (!(await ask(context.signal, "Delete this lap?", "Delete", warning))) return;
    await bestLaps.remove(lap.id);
    refresh();
  };
  return actions(
    linkButton("Race", linkTo("trial", { best: lap.id }), "small primary"),
    linkButton("Watch", linkTo("watch", { best: lap.id }), "small"),
    button("Verify", () => verifyInDialog(context, lap.file), "small"),
    button("Save", () => saveFile(ghostFileName(lap.track, lap.lapS), lap.file), "small"),
    button("Upload", () => uploadGhost(context.signal, lap.file), "small"),
    button("Delete", remove, "small"),
  );
}

function lapTable(context: PageContext, laps: BestLap[]): HTMLElement {
  if (laps.length === 0) return el("p", "empty", "Your best lap on each track will be kept here.");
  return table(
    [
      { title: "Track", look: "wide", cell: (lap) => lap.track },
      { title: "Car", cell: (lap) => lap.car },
      { title: "Lap", look: "time", cell: (lap) => formatLapTime(lap.lapS) },
      { title: "", look: "row-actions", cell: (lap) => lapActions(context, lap) },
    ],
    laps,
  );
}

export async function trialsPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "trials");
  // Either half is of use without the other.
  const [boards, laps] = await Promise.all([
    api.boards().catch(() => null),
    bestLaps.all().catch(() => []),
  ]);
  const hosted = (boards ?? []).filter((board) => board.hosted);
  const tracks = [...new Set(hosted.map((board) => board.track_id))];
  const cardOf = (id: string): HTMLElement =>
    trackCard(
      context,
      hosted.filter((board) => board.track_id === id),
    );
  fill(
    main,
    heading(
      "Time trial",
      "You against your best lap, with no room. Any ghost file brings its own track and car.",
      openFileButton(),
      passwordButton(context.signal),
    ),
    !boards && el("p", "bad", "The server's tracks cannot be listed just now."),
    boards &&
      hosted.length === 0 &&
      el("p", "quiet", "This server shows no track without a room's password."),
    el("div", "cards narrow", ...tracks.map(cardOf)),
    el("section", "card", el("h2", {}, "Your best laps"), lapTable(context, laps)),
  );
}
