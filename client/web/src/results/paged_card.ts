// A card with a table that may have 200,000 rows. The address keeps its page and its view.
import {
  actions,
  button,
  el,
  field,
  fill,
  select,
  table,
  type Child,
  type Column,
} from "../ui/dom";
import { card } from "../ui/layout";
import type { Address } from "./address";

const rowsPerPage = 25;

/** A way to sort or to thin the rows. */
export interface View<Row> {
  name: string;
  label: string;
  arrange: (rows: Row[]) => Row[];
}

export interface PagedContent<Row> {
  title: string;
  columns: Column<Row>[];
  /** Those of one driver's key, or all for an empty one. */
  rowsOf: (key: string) => Row[];
  /** The first is the default. */
  views?: View<Row>[];
  /** What stands above the table, for the rows of `rowsOf`. */
  summary?: (rows: Row[]) => Child;
  note?: Child;
}

export interface DriverCard {
  element: HTMLElement;
  /** Of the driver that the address names. */
  show(): void;
}

export class PagedCard<Row> implements DriverCard {
  readonly element: HTMLElement;
  private readonly summary = el("div", "contents");
  private readonly table = el("div", "contents");
  private readonly previous = button("Previous", () => this.turnTo(this.page - 1), "small");
  private readonly next = button("Next", () => this.turnTo(this.page + 1), "small");
  private readonly number = el("input", { type: "number", min: "1" });
  private readonly range = el("span", { className: "quiet", ariaLive: "polite" });
  private readonly pager = actions(
    this.previous,
    field("Page", this.number),
    this.next,
    this.range,
  );
  private readonly names: { page: string; view: string };
  private rows: Row[] = [];
  private page = 1;
  private driver: string;

  constructor(
    private readonly address: Address,
    private readonly content: PagedContent<Row>,
  ) {
    const { title, views, note } = content;
    this.names = { page: `${title.toLowerCase()}_page`, view: title.toLowerCase() };
    this.driver = address.get("driver");
    this.number.onchange = () => this.turnTo(this.number.valueAsNumber);
    this.pager.classList.add("pager");
    const choose = (view: string): void => {
      address.set({ [this.names.view]: view, [this.names.page]: "" });
      this.show();
    };
    const options = views?.map(({ name, label }) => [name, label] as const);
    const choice = options && field("Show", select(options, address.get(this.names.view), choose));
    this.element = card(
      title,
      this.summary,
      choice && actions(choice),
      this.table,
      this.pager,
      note && el("p", "small", note),
    );
  }

  show(): void {
    const { address, content, names } = this;
    const isSameDriver = this.driver === address.get("driver");
    this.driver = address.get("driver");
    const rows = content.rowsOf(this.driver);
    const view = content.views?.find(({ name }) => name === address.get(names.view));
    this.rows = (view ?? content.views?.[0])?.arrange(rows) ?? rows;
    fill(this.summary, content.summary?.(rows));
    this.turnTo(isSameDriver ? Number(address.get(names.page)) : 1);
  }

  private turnTo(page: number): void {
    const { rows, previous, next, number } = this;
    const pages = Math.max(Math.ceil(rows.length / rowsPerPage), 1);
    this.page = Math.min(Math.max(Math.floor(page) || 1, 1), pages);
    const pageText = this.page > 1 ? String(this.page) : "";
    if (pageText !== this.address.get(this.names.page)) {
      this.address.set({ [this.names.page]: pageText });
    }
    const first = (this.page - 1) * rowsPerPage;
    const shown = rows.slice(first, first + rowsPerPage);
    fill(
      this.table,
      shown.length > 0 ? table(this.content.columns, shown) : el("p", "quiet", "None."),
    );
    // A button that is disabled would drop the keyboard's focus.
    previous.ariaDisabled = String(this.page === 1);
    next.ariaDisabled = String(this.page === pages);
    number.max = String(pages);
    number.value = String(this.page);
    this.range.textContent = `${first + 1} to ${first + shown.length} of ${rows.length}`;
    this.pager.hidden = pages === 1;
  }
}
