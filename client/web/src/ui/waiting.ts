// What is shown while the page waits for something, and when the wait has failed.
import type { Download } from "../transfer";
import { actions, button, el, setText } from "./dom";
import { sentence } from "./text";

/** Anything shorter comes too soon to be worth measuring. */
const longDownloadBytes = 200_000;

/** It also shows how far a long download has come. */
export function waiting(text: string): HTMLElement {
  const bar = el("progress", { ariaLabel: text });
  return el("div", "waiting", el("p", {}, `${text}…`), bar, el("small"));
}

export function showDownload({ bytes, totalBytes }: Download): void {
  if ((totalBytes ?? bytes) < longDownloadBytes) return;
  const megabytes = (count: number): string => (count / 1e6).toFixed(1);
  const total = totalBytes === null ? "" : ` of ${megabytes(totalBytes)}`;
  for (const wait of document.querySelectorAll(".waiting")) {
    if (totalBytes !== null) wait.querySelector("progress")!.value = bytes / totalBytes;
    setText(wait.querySelector("small")!, `${megabytes(bytes)}${total} MB`);
  }
}

/** For a part of a page. `what` says what did not happen, in a sentence. */
export function failure(what: string, error: unknown, again: () => unknown): HTMLElement {
  return el(
    "div",
    "stack",
    el("p", { className: "bad", role: "alert" }, `${what} ${sentence(error)}`),
    actions(button("Try again", again, "small")),
  );
}
