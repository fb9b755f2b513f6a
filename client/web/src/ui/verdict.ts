// Verifying a file, and saying what came of it.
import { api, ifAnswered } from "../api";
import type { PageContext } from "../app";
import type { Proof } from "../core/calls";
import { recogniseContent } from "../core/recognise";
import { verifyFile } from "../core/verify";
import { findBoardNames } from "../store/board_names";
import { openReport } from "./dialog";
import { el, fill } from "./dom";
import { verdictReport, type CheckedVerdict } from "./verdict_report";

async function compareWithServer({ core }: PageContext, proof: Proof): Promise<CheckedVerdict> {
  const recognising = recogniseContent(core, proof.track, proof.cars);
  if (proof.lapS === undefined) return { proof, content: await recognising, names: {} };
  const listing = ifAnswered(api.lap(proof.id)).then((lap) => lap?.entry);
  const [content, entry, names] = await Promise.all([
    recognising,
    listing,
    findBoardNames(proof, proof.drivers[0]!, listing),
  ]);
  return { proof, content, entry, names };
}

/** Shows the progress in `place`, and then the verdict. Only this page's server is trusted. */
export async function verifyInto(
  place: HTMLElement,
  file: Uint8Array,
  context: PageContext,
): Promise<CheckedVerdict> {
  const progress = el("progress", { ariaLabel: "Verifying" });
  fill(place, el("p", {}, "Simulating every tick again, in this browser…"), progress);
  const job = { file, trustedKey: context.server?.key ?? "" };
  const offline = await verifyFile(job, (share) => (progress.value = share), context.signal);
  const verdict = offline.proof ? await compareWithServer(context, offline.proof) : offline;
  fill(place, verdictReport(verdict));
  return verdict;
}

export async function verifyInDialog(context: PageContext, file: Uint8Array): Promise<void> {
  const place = el("div");
  const dialog = openReport(context.signal, "Verify", place);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  await verifyInto(place, file, { ...context, signal: closed.signal });
}
