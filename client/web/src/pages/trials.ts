// Time trials that need no room, and the laps that the user has set in them.
import { api, boardQuery, type Board, type ListedLap } from "../api";
import { linkTo, refresh, type PageContext } from "../app";
import { bestLapTable } from "../driver/best_lap_table";
import { bestLaps, listedBestLaps } from "../store/best_laps";
import { describeCar } from "../ui/board_text";
import { actions, el, field, fill, linkButton, select, type Child } from "../ui/dom";
import { card, heading, openFileButton, showLayout } from "../ui/layout";
import { passwordButton } from "../ui/password";
import { trackPicture } from "../ui/track_picture";
import { failure, waiting } from "../ui/waiting";

/** `boards` are those of one track. */
function trackCard({ core }: PageContext, boards: Board[]): HTMLElement {
  const { track: name, track_id: id } = boards[0]!;
  const drive = linkButton("Drive", "", "primary");
  const choose = (index: string): unknown =>
    (drive.href = linkTo("trial", boardQuery(boards[Number(index)]!)));
  choose("0");
  const cars = boards.map((board, index) => [String(index), describeCar(board, boards)] as const);
  return el(
    "section",
    { className: "card trial", ariaLabel: name },
    el("div", "picture", trackPicture(core, { name, id })),
    el("h2", {}, name),
    actions(field("Car", select(cars, "0", choose)), drive),
  );
}

function trackCards(context: PageContext, boards: Board[]): Child {
  const hosted = boards.filter((board) => board.hosted);
  if (hosted.length === 0) {
    return el("p", "quiet", "This server shows no track without a room's password.");
  }
  const boardsOf = (id: string): Board[] => hosted.filter((board) => board.track_id === id);
  const tracks = [...new Set(hosted.map((board) => board.track_id))];
  return el("div", "cards narrow", ...tracks.map((id) => trackCard(context, boardsOf(id))));
}

/** The laps that the browser keeps are of use without the server, so they do not wait for it. */
export async function trialsPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "trials");
  const kept = await bestLaps.all().catch(() => []);
  const tracks = el("div", {}, waiting("Loading the tracks"));
  const laps = el("div", {}, bestLapTable(context, kept, new Map<string, ListedLap>()));
  fill(
    main,
    heading(
      "Time trial",
      "You against your best lap, with no room. Any ghost file brings its own track and car.",
      openFileButton(),
      passwordButton(context.signal),
    ),
    tracks,
    card("Your best laps", laps),
  );
  try {
    const key = context.driver.publicKey;
    const [boards, listed] = await Promise.all([api.boards(), listedBestLaps(key)]);
    fill(tracks, trackCards(context, boards));
    if (listed.size > 0) fill(laps, bestLapTable(context, kept, listed));
  } catch (error) {
    fill(tracks, failure("The server's tracks and laps cannot be listed.", error, refresh));
  }
}
