// The line at the foot of a room's session: its clock, or why the user has no car in it.
import type { RoomFrameView, Standing } from "../core/calls";
import { capitalised, formatEstimate } from "../ui/text";
import { sessionClock } from "./scoreboard";

/** How long the server keeps a car for a driver who is away, in real time. */
export const graceS = 30;

function untilEnd({ toGoS, pause, timing }: RoomFrameView): string {
  const session = capitalised(timing.session?.kind ?? "session");
  return toGoS === undefined || pause ? "" : `${session} ends in ${formatEstimate(toGoS)}.`;
}

/** For a driver who has no car on the track. `own` is its standing, if it has had a car. */
export function carlessNote(frameView: RoomFrameView, own: Standing | undefined): string {
  const { session } = frameView.timing;
  const hasSeat = frameView.seat !== undefined;
  if (hasSeat && session?.kind !== "race" && !session?.flagged) {
    return "Waiting for a clear place on the grid";
  }
  // The cars come in the first frame.
  if (hasSeat && !own) return "";
  let cause = "You drive in the next session.";
  if (own?.status === "finished") cause = "You have finished.";
  else if (own && hasSeat) cause = "Your car could not go on, and is retired.";
  else if (own) cause = `Your car is retired: you left, or were away for over ${graceS} s.`;
  return `${cause} ${untilEnd(frameView)}`;
}

export function sessionNote({ driver, timing }: RoomFrameView): string {
  return driver ? `Watching ${driver}` : sessionClock(timing);
}
