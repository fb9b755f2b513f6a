// Gives the user a link to one of the pages, to send to somebody.
import { openReport } from "./dialog";
import { button, el, field, type Child } from "./dom";
import { toast } from "./toast";

const wholeAddress = (hash: string): string => new URL(hash, location.href).href;

/** The clipboard's own interface is missing on a plain-HTTP address, so the link is selected. */
export function showLink(
  signal: AbortSignal,
  title: string,
  hash: string,
  notes: Child[] = [],
  wayOn?: HTMLElement,
): void {
  const link = el("input", { value: wholeAddress(hash), readOnly: true });
  const copySelected = (): void => {
    link.select();
    if (document.execCommand("copy")) copy.textContent = "Copied";
  };
  const copy = button("Copy", copySelected, wayOn ? "" : "primary");
  openReport(signal, title, el("div", "stack", field("Link", link), ...notes), wayOn, copy);
  link.select();
}

/** Shows the link instead, where the browser keeps the page from the clipboard. */
export async function copyLink(signal: AbortSignal, title: string, hash: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(wholeAddress(hash));
    toast(`${title} is copied.`);
  } catch {
    showLink(signal, title, hash);
  }
}
