// Elements are built, never parsed, so a name is text whatever it contains.
import { attempt } from "./toast";

export type Child = Node | string | null | undefined | false;
type Tag = keyof HTMLElementTagNameMap;
type Properties<Name extends Tag> = Partial<Omit<HTMLElementTagNameMap[Name], "style">>;

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** As `fill`, but the child that has the focus is never moved, which would take the focus away. */
export function arrange(parent: Element, children: Element[]): void {
  const present = [...parent.children];
  if (present.length === children.length && present.every((one, i) => one === children[i])) return;
  const focused = children.find((child) => child.contains(document.activeElement));
  if (!focused) return parent.replaceChildren(...children);
  for (const child of present) if (child !== focused) child.remove();
  focused.before(...children.slice(0, children.indexOf(focused)));
  focused.after(...children.slice(children.indexOf(focused) + 1));
}

/** `look` is a class name, or else properties. */
export function el<Name extends Tag>(
  tag: Name,
  look: string | Properties<Name> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Name] {
  const element = document.createElement(tag);
  fill(element, ...children);
  return Object.assign(element, typeof look === "string" ? { className: look } : look);
}

/** Leaves the element alone if it has this text, which is nearly every frame. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** It shows that it is busy while its action waits. An action that fails says why. */
export function button(label: string, action: () => unknown, look = ""): HTMLButtonElement {
  const control = el("button", { type: "button", className: `button ${look}` }, label);
  control.onclick = () => attempt(action, control);
  return control;
}

/** Isolated, like `driverName`. */
export function link(label: string, href: string): HTMLAnchorElement {
  return el("a", { href, className: "link" }, el("bdi", {}, label));
}

export function linkButton(label: string, href: string, look = ""): HTMLAnchorElement {
  return el("a", { href, className: `button ${look}` }, label);
}

export function fileButton(label: string, action: (file: File) => unknown): HTMLButtonElement {
  return button(label, () => {
    const picker = el("input", { type: "file" });
    picker.onchange = () => attempt(() => picker.files?.[0] && action(picker.files[0]));
    picker.click();
  });
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return el("label", "field", el("span", {}, label), control);
}

/** Each option is a value and its label. */
export function select(
  options: readonly (readonly [string, string])[],
  chosen: string,
  action: (value: string) => unknown,
): HTMLSelectElement {
  const list = el(
    "select",
    {},
    ...options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );
  list.onchange = () => attempt(() => action(list.value));
  return list;
}

export function tag(text: string, look = ""): HTMLElement {
  return el("span", `tag ${look}`, text);
}

/** Isolated, so that a name in a script that runs leftwards does not reorder its neighbours. */
export function driverName(name: string, bot = false): HTMLElement {
  return el("span", "name", el("bdi", {}, name), bot && tag("bot"));
}

export function actions(...children: Child[]): HTMLElement {
  return el("div", "actions", ...children);
}

/** Pairs of a term and its value. */
export function facts(...pairs: (readonly [string, Child])[]): HTMLElement {
  const rows = pairs.filter(([, value]) => value);
  return el(
    "dl",
    "facts",
    ...rows.flatMap(([term, value]) => [el("dt", {}, term), el("dd", {}, value)]),
  );
}

/** Those that are there, each isolated, with dots between them. */
export function dotted(...parts: Child[]): HTMLElement {
  const isolated = parts.filter(Boolean).map((part) => el("bdi", {}, part));
  return el("span", {}, ...isolated.flatMap((part, index) => [index > 0 && " · ", part]));
}

/** One of `items`: a title, the lines under it, and buttons beside them. */
export function item(title: Child, lines: Child[], ...buttons: Child[]): HTMLElement {
  const text = el(
    "div",
    {},
    el("strong", {}, title),
    ...lines.map((line) => line && el("p", {}, line)),
  );
  return el("li", {}, text, buttons.some(Boolean) && actions(...buttons));
}

/** A list whose text may be too long for a table's cell. */
export function items(rows: HTMLElement[], ifNone = ""): HTMLElement {
  return rows.length > 0 ? el("ul", "items", ...rows) : el("p", "quiet", ifNone);
}

export interface Column<Row> {
  title: Child;
  /** A class name, for the heading and the cells. */
  look?: string;
  cell: (row: Row) => Child;
}

/** It knows its column's title, which a narrow screen shows beside it. */
export function cellOf<Row>({ title, look = "", cell }: Column<Row>, row: Row): HTMLElement {
  const element = el("td", look, cell(row));
  if (typeof title === "string") element.dataset.title = title;
  return element;
}

export function table<Row>(columns: Column<Row>[], rows: readonly Row[]): HTMLTableElement {
  const line = (row: Row): HTMLElement =>
    el("tr", {}, ...columns.map((column) => cellOf(column, row)));
  const headings = columns.map(({ title, look = "" }) => el("th", look, title));
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, ...headings)),
    el("tbody", {}, ...rows.map(line)),
  );
}
