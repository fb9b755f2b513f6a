// Verifying a file, and saying what came of it.
import { api, ifAnswered } from "../api";
import { refresh, type PageContext } from "../app";
import type { Proof } from "../core/calls";
import { recogniseContent } from "../core/recognise";
import { verifyFile } from "../core/verify";
import { findBoardNames } from "../store/board_names";
import { serverInfo } from "../store/server_info";
import { openReport } from "./dialog";
import { actions, button, el, fill } from "./dom";
import { lacksServer, verdictReport, type CheckedVerdict } from "./verdict_report";
import { failure, waiting } from "./waiting";

const verdicts = new WeakMap<Uint8Array, CheckedVerdict>();

async function compareWithServer({ core }: PageContext, proof: Proof) {
  const recognising = recogniseContent(core, proof.track, proof.cars);
  if (proof.lapS === undefined) return { content: await recognising, names: {} };
  const listing = ifAnswered(api.lap(proof.id)).then((lap) => lap?.entry);
  const [content, entry, names] = await Promise.all([
    recognising,
    listing,
    findBoardNames(proof, proof.drivers[0]!, listing),
  ]);
  return { content, entry, names };
}

async function check(
  place: HTMLElement,
  file: Uint8Array,
  context: PageContext,
): Promise<CheckedVerdict> {
  fill(place, waiting("Loading the verifier"));
  const server = await ifAnswered(serverInfo());
  const progress = el("progress", { ariaLabel: "Verifying" });
  const showProgress = (share: number): void => {
    progress.value = share;
    if (progress.parentElement === place) return;
    fill(place, el("p", {}, "Simulating every tick again, in this browser…"), progress);
  };
  const job = { modules: context.core.modules, file, trustedKey: server?.key ?? "" };
  const { proof, refusal } = await verifyFile(job, showProgress, context.signal);
  if (refusal) return { refusal };
  fill(place, waiting("Comparing it with what the server knows"));
  return { proof, knowsServerKey: server !== null, ...(await compareWithServer(context, proof)) };
}

/**
 * Shows the progress in `place`, and then the verdict. Only this page's server is trusted. `again`
 * is offered if the server left a question unanswered.
 */
export async function verifyInto(
  place: HTMLElement,
  file: Uint8Array,
  context: PageContext,
  again: () => unknown = refresh,
): Promise<CheckedVerdict> {
  const verdict = await check(place, file, context);
  verdicts.set(file, verdict);
  fill(place, verdictReport(verdict), lacksServer(verdict) && actions(button("Try again", again)));
  return verdict;
}

/** `file` may be a function that fetches it. */
export function verifyInDialog(
  context: PageContext,
  file: Uint8Array | (() => Promise<Uint8Array>),
): void {
  const place = el("div");
  const dialog = openReport(context.signal, "Verify", place);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  const verify = async (): Promise<void> => {
    try {
      fill(place, waiting("Fetching the file"));
      const bytes = file instanceof Uint8Array ? file : await file();
      await verifyInto(place, bytes, { ...context, signal: closed.signal }, verify);
    } catch (error) {
      fill(place, failure("It is not checked.", error, verify));
    }
  };
  void verify();
}

/** For a file from the user's disk, unless it is verified. It opens the report. */
export function unverifiedMark(context: PageContext, file: Uint8Array): HTMLElement | null {
  const verdict = verdicts.get(file);
  if (verdict?.proof) return null;
  const explain = (): unknown =>
    verdict
      ? openReport(context.signal, "Not verified", verdictReport(verdict))
      : verifyInDialog(context, file);
  return button("Not verified", explain, "small glass bad namesake");
}
