// Opens the replay or the ghost that the address names. One from the user's disk is verified first.
import { linkTo, type PageContext } from "../app";
import { findFile, type RaceFile } from "../store/files";
import { actions, button, el, linkButton } from "../ui/dom";
import { showLayout, showNotice } from "../ui/layout";
import { toast } from "../ui/toast";
import { verifyInto } from "../ui/verdict";
import { briefVerdict, isClean, lacksServer, type CheckedVerdict } from "../ui/verdict_report";
import { rememberExit } from "./address";
import { Recording } from "./recording";
import { inSlices } from "./slices";
import { Viewer } from "./viewer";

/** Waits for the user's word if the file is refused, or is not what its names suggest. */
async function checkFirst(context: PageContext, file: RaceFile): Promise<CheckedVerdict> {
  const place = el("div");
  const title = el("h2", "file-name", file.name);
  showNotice(context.root, title, place);
  const verdict = await verifyInto(place, file.bytes, context);
  if (!isClean(verdict)) {
    await new Promise((resolve) => {
      const anyway = !verdict.refusal?.unchecked && button("Play it anyway", () => resolve(null));
      const back = linkButton("Back", rememberExit(linkTo("trials")), "primary");
      place.append(actions(back, anyway));
    });
  }
  return verdict;
}

async function readToEnd({ root, signal }: PageContext, recording: Recording): Promise<void> {
  const progress = el("progress", { max: recording.ticks, ariaLabel: "Read so far" });
  showNotice(root, el("p", {}, "Looking for the ghost's lap…"), progress);
  await inSlices(signal, () => {
    recording.readAhead(0);
    progress.value = recording.readTicks;
    return recording.isRead;
  });
}

export async function watchPage(context: PageContext): Promise<void> {
  showLayout(context, "trials");
  const file = await findFile(context);
  if (!file) throw new Error("this address names no ghost or replay");
  const verdict = file.local ? await checkFirst(context, file) : null;
  context.signal.throwIfAborted();
  const recording = new Recording(context.core, file.bytes);
  if (recording.header.isGhost) await readToEnd(context, recording);
  new Viewer(context, file, recording, verdict);
  if (verdict?.proof && isClean(verdict)) {
    const caveat = lacksServer(verdict)
      ? " The server did not answer, so only the built-in tracks and cars were compared."
      : "";
    toast(briefVerdict(verdict) + caveat);
  }
}
