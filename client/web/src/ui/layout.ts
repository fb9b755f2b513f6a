// What every menu page has around it.
import { goTo, linkTo, refresh, type PageName, type PageContext } from "../app";
import { exportReminder } from "../driver/key_backup";
import { LostFileError, openLocalFile } from "../store/files";
import { serverInfo } from "../store/server_info";
import { actions, button, el, fileButton, fill, link, linkButton, type Child } from "./dom";
import { sentence } from "./text";
import { waiting } from "./waiting";

const tabs: [PageName, string][] = [
  ["rooms", "Rooms"],
  ["trials", "Time trial"],
  ["championships", "League"],
  ["leaderboard", "Leaderboard"],
  ["results", "Results"],
  ["driver", "Driver"],
];

function header(current?: PageName): HTMLElement {
  const tab = ([page, label]: [PageName, string]): HTMLElement =>
    el("a", { href: linkTo(page), ariaCurrent: page === current ? "page" : null }, label);
  return el(
    "header",
    "top",
    el("a", { href: linkTo("rooms"), className: "logo" }, "Chicane"),
    el("nav", {}, ...tabs.map(tab)),
  );
}

export function openFileButton(): HTMLElement {
  return fileButton("Open a file", async (file) => goTo("watch", await openLocalFile(file)));
}

function aboutServer(): HTMLElement {
  const about = el("span");
  serverInfo().then(
    ({ name, version }) => fill(about, `${name} · version ${version}`),
    () => fill(about, "No server"),
  );
  return about;
}

/** Gives the element for the page's content, which says that it is loading. */
export function showLayout({ root, driver }: PageContext, tab: PageName): HTMLElement {
  const main = el("main", {}, waiting("Loading"));
  root.className = "menu";
  fill(
    root,
    el("div", {}, header(tab), tab !== "driver" && exportReminder(driver)),
    main,
    el(
      "footer",
      {},
      aboutServer(),
      el("span", {}, "Drop a ghost or a replay anywhere to verify and play it."),
      link("Race control", linkTo("control")),
    ),
  );
  return main;
}

export function heading(title: string, lead: Child, ...tools: Child[]): HTMLElement {
  return el(
    "div",
    "heading",
    el("div", {}, el("h1", {}, el("bdi", {}, title)), el("p", {}, lead)),
    el("div", "tools", ...tools),
  );
}

export function card(title: string, ...content: Child[]): HTMLElement {
  return el("section", { className: "card", ariaLabel: title }, el("h2", {}, title), ...content);
}

/** A page of one card. */
export function showNotice(root: HTMLElement, ...content: Child[]): void {
  root.className = "menu";
  fill(root, header(), el("main", {}, el("section", "card notice", ...content)));
}

export function showFailure(
  root: HTMLElement,
  title: string,
  error: unknown,
  remedy?: Child,
): void {
  const wayOn = error instanceof LostFileError ? openFileButton() : button("Try again", refresh);
  wayOn.classList.add("primary");
  showNotice(
    root,
    el("h2", {}, title),
    el("p", { role: "alert" }, sentence(error)),
    actions(wayOn, remedy, linkButton("Rooms", linkTo("rooms"))),
  );
}

export const pageSize = 50;

export function offsetOf(query: URLSearchParams): number {
  return Math.max(Math.floor(Number(query.get("offset"))) || 0, 0);
}

export function lastPageOffset(total: number): number {
  return Math.floor((total - 1) / pageSize) * pageSize;
}

/** Links to the pages before and after this one of a long list. */
export function pager(page: PageName, query: URLSearchParams, total: number): Child {
  const offset = offsetOf(query);
  const turn = (label: string, to: number): HTMLElement =>
    linkButton(label, linkTo(page, { ...Object.fromEntries(query), offset: to }));
  return (
    total > pageSize &&
    actions(
      offset > 0 && turn("Previous", Math.max(offset - pageSize, 0)),
      offset + pageSize < total && turn("Next", offset + pageSize),
      el("span", "quiet", `${offset + 1} to ${Math.min(offset + pageSize, total)} of ${total}`),
    )
  );
}
