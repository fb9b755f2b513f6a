// Verifying a file, and saying what came of it.
import { api, type Entry } from "../api";
import type { Visit } from "../app";
import type { Proof } from "../core/calls";
import { recogniseContent } from "../core/recognise";
import { verifyFile } from "../core/verify";
import { findBoardNames } from "../store/board_names";
import { openReport } from "./dialog";
import { el, fill } from "./dom";
import { toast } from "./toast";
import { verdictReport, type Findings } from "./verdict_report";

async function compareWithServer({ core }: Visit, proof: Proof, row?: Entry): Promise<Findings> {
  const [content, names] = await Promise.all([
    recogniseContent(core, proof.track, proof.cars),
    proof.lapS === undefined ? {} : findBoardNames(proof, proof.drivers[0]!, row),
  ]);
  return { proof, content, names };
}

/**
 * Shows the progress in `place`, and then the verdict. Only this page's server is trusted. `row` is
 * the board's entry for the file.
 */
export async function verifyInto(
  place: HTMLElement,
  file: Uint8Array,
  visit: Visit,
  row?: Entry,
): Promise<Findings> {
  const progress = el("progress", { ariaLabel: "Verifying" });
  fill(place, el("p", {}, "Simulating every tick again, in this browser…"), progress);
  const job = { file, trustedKey: visit.server?.key ?? "" };
  const verdict = await verifyFile(job, (share) => (progress.value = share), visit.signal);
  const findings = verdict.proof ? await compareWithServer(visit, verdict.proof, row) : verdict;
  fill(place, verdictReport(findings));
  return findings;
}

export async function verifyInDialog(visit: Visit, file: Uint8Array, row?: Entry): Promise<void> {
  const place = el("div");
  const dialog = openReport(visit.signal, "Verify", place);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  await verifyInto(place, file, { ...visit, signal: closed.signal }, row);
}

export async function uploadGhost(ghost: Uint8Array): Promise<void> {
  const { rank } = await api.upload(ghost);
  toast(rank === null ? "Uploaded." : `Uploaded. It is number ${rank} among the offline laps.`);
}
