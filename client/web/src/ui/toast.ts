import { isTemporary } from "../http";
import { sentence } from "./text";

const toastMs = 6000;
const offerMs = 15_000;

let visits = 0;

export interface Offer {
  label: string;
  action: () => unknown;
}

function toastButton(label: string, onclick: () => void): HTMLElement {
  const look = { type: "button", className: "button small", textContent: label, onclick };
  return Object.assign(document.createElement("button"), look);
}

/** A note belongs to its page. One that offers nothing outlasts a refresh of that page. */
export function leaveToasts({ isRefresh }: { isRefresh: boolean }): void {
  ++visits;
  document.querySelector(isRefresh ? ".toast:has(button)" : ".toast")?.remove();
}

/** A failure that offers a way on stays until it is answered, or the user goes elsewhere. */
export function toast(text: string, look: "good" | "bad" = "good", offer?: Offer): void {
  const note = Object.assign(document.createElement("div"), {
    className: `toast ${look}`,
    role: look === "bad" ? "alert" : "status",
    textContent: text,
  });
  const remove = (): void => note.remove();
  document.querySelector(".toast")?.remove();
  // Nothing else can be drawn over a modal dialog.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  if (offer) {
    const accept = (): void => {
      remove();
      attempt(offer.action);
    };
    note.append(toastButton(offer.label, accept));
  }
  if (offer && look === "bad") note.append(toastButton("Dismiss", remove));
  else setTimeout(remove, offer ? offerMs : toastMs);
}

/** Runs what the user asked for, and says why if it fails. `busy` is marked while it waits. */
export function attempt(action: () => unknown, busy?: HTMLElement): void {
  const visit = visits;
  const explain = (error: unknown): void => {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const again = { label: "Try again", action: () => attempt(action, busy) };
    const mayRetry = isTemporary(error) && visit === visits;
    toast(sentence(error), "bad", mayRetry ? again : undefined);
  };
  busy?.setAttribute("aria-busy", "true");
  void new Promise((resolve) => resolve(action()))
    .catch(explain)
    .finally(() => busy?.removeAttribute("aria-busy"));
}
