// The viewer's address, which follows the moment that is shown, and the page that it came from.
import type { Query } from "../api";
import { linkTo, type PageContext } from "../app";
import { momentQuery, type ReplayMoment } from "../play/moment";
import { cameraNames, type CameraName } from "../scene/cameras";
import { toast } from "../ui/toast";
import type { Comparison } from "./comparison_link";
import type { Recording } from "./recording";

/** Safari throws if a page rewrites its address over 100 times in 30 s. */
const rewriteMs = 400;

const panelNames = ["telemetry"] as const;

/** All that the address says but for the file. */
export interface View extends ReplayMoment, Comparison {
  panel?: (typeof panelNames)[number];
}

const viewParameters = ["t", "car", "camera", "panel", "compare", "against"];

interface HistoryState {
  exit?: string;
}

let lastOtherPage: string | undefined;

/** Call once, before the first page is left. */
export function noteLeftPages(): void {
  addEventListener("hashchange", ({ oldURL }) => {
    // `refresh` has no old address.
    const left = oldURL && (new URL(oldURL).hash || linkTo("rooms"));
    if (left && !left.startsWith(linkTo("watch"))) lastOtherPage = left;
  });
}

/** Where Leave goes for a user who came by a link. */
export function pageThatLists(query: URLSearchParams, recording: Recording): string {
  const id = query.get("replay") ?? query.get("result");
  if (id) return linkTo("result", { id });
  return query.has("ghost") ? linkTo("leaderboard", recording.boardOf(0)) : linkTo("trials");
}

/** Where Leave goes. The history keeps it, so it outlasts a reload, and Back and Forward. */
export function rememberExit(fallback: string): string {
  const kept = (history.state as HistoryState | null)?.exit;
  const exit = kept ?? lastOtherPage ?? fallback;
  history.replaceState({ exit } satisfies HistoryState, "");
  return exit;
}

/** The part of the address that names the file. */
export function fileQuery(query: URLSearchParams): Query {
  return Object.fromEntries([...query].filter(([name]) => !viewParameters.includes(name)));
}

export function addressOf(query: URLSearchParams, view: View): string {
  const { panel, compare, against } = view;
  return linkTo("watch", { ...fileQuery(query), ...momentQuery(view), panel, compare, against });
}

/** Says what is wrong with any part, and leaves that part out. */
export function viewIn(
  query: URLSearchParams,
  names: readonly string[],
): Partial<View> & { camera?: CameraName } {
  const faults: string[] = [];
  const read = <Value>(name: string, expected: string, parse: (text: string) => Value) => {
    const text = query.get(name);
    const value = text ? parse(text) : undefined;
    if (text && value === undefined) {
      faults.push(`The address has ${name}=${text}; expected ${expected}.`);
    }
    return value;
  };
  const view = {
    timeS: read("t", "a time in seconds, such as 83.5", (text) =>
      /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined,
    ),
    car: read("car", "the name of one of its drivers", (text) =>
      names.find((name) => name === text),
    ),
    camera: read("camera", `one of ${cameraNames.join(", ")}`, (text) =>
      cameraNames.find((name) => name === text),
    ),
    panel: read("panel", panelNames.join(", "), (text) => panelNames.find((name) => name === text)),
    compare: query.get("compare") || undefined,
    against: query.get("against") || undefined,
  };
  if (faults.length > 0) toast(faults.join(" "), "bad");
  return view;
}

/** Adds nothing to the history, and does not load the page again. */
export function keepInAddress(
  { query, signal }: Pick<PageContext, "query" | "signal">,
  view: () => View,
): void {
  let written = location.hash;
  const timer = setInterval(() => {
    const address = addressOf(query, view());
    // The address changes a little before the page hears that it has been left.
    if (address === written || location.hash !== written) return;
    history.replaceState(history.state, "", address);
    written = location.hash;
  }, rewriteMs);
  signal.addEventListener("abort", () => clearInterval(timer));
}
