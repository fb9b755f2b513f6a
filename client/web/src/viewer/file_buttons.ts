// What the user can do with the file that is playing.
import { linkTo, type PageContext } from "../app";
import { saveFile, type RaceFile } from "../store/files";
import { openReport } from "../ui/dialog";
import { button, linkButton, type Child } from "../ui/dom";
import { uploadGhost } from "../ui/upload";
import { verifyInDialog } from "../ui/verdict";
import { headingOf, verdictReport, type CheckedVerdict } from "../ui/verdict_report";
import { fileQuery } from "./address";

export function fileMenu(
  { query, signal }: PageContext,
  file: RaceFile,
  isGhost: boolean,
): Child[] {
  const trial = linkTo("trial", fileQuery(query));
  const isOnServer = query.has("ghost") || query.has("result");
  return [
    linkButton(isGhost ? "Race this ghost" : "Drive this track", trial),
    !file.local && button("Download", () => saveFile(file.name, file.bytes)),
    isGhost && !isOnServer && button("Upload", () => uploadGhost(signal, file.bytes)),
  ];
}

/** A file from the user's disk has a verdict already. */
export function verdictButton(
  context: PageContext,
  file: RaceFile,
  verdict: CheckedVerdict | null,
): HTMLElement {
  if (!verdict) return button("Verify", () => verifyInDialog(context, file.bytes), "small");
  const show = () => openReport(context.signal, file.name, verdictReport(verdict));
  const { title, look } = headingOf(verdict);
  return button(verdict.proof ? title : "Not verified", show, `small ${look}`);
}
