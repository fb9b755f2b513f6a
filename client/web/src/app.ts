import { queryString, type Query } from "./api";
import type { Core } from "./core/core";
import type { Driver } from "./store/driver";

/** What a page is given. */
export interface PageContext {
  core: Core;
  driver: Driver;
  query: URLSearchParams;
  /** The page's to fill. */
  root: HTMLElement;
  /** Fires when the user goes elsewhere. */
  signal: AbortSignal;
}

export type Page = (context: PageContext) => Promise<void> | void;

export type PageName =
  | "rooms"
  | "drive"
  | "spectate"
  | "broadcast"
  | "trials"
  | "trial"
  | "leaderboard"
  | "results"
  | "result"
  | "championships"
  | "championship"
  | "calendar"
  | "profile"
  | "control"
  | "watch"
  | "driver";

export function linkTo(page: PageName, query: Query = {}): string {
  return `#/${page}${queryString(query)}`;
}

export function goTo(page: PageName, query: Query = {}): void {
  location.hash = linkTo(page, query);
}

/** Shows the page at this address afresh. */
export function refresh(): void {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
