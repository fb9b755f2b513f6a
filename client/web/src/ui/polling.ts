// Keeping a page up to date, without taking the focus or a click from its reader.
import { cellOf, el, fill, setText, table, type Child, type Column } from "./dom";
import { sentence } from "./text";

export class Poller {
  /** Says why the last poll failed. */
  readonly trouble = el("p", { className: "bad", role: "alert" });
  private latest = Promise.resolve();

  constructor(private readonly update: () => Promise<void>) {}

  /** It waits for the poll before, so that the answers come in order. */
  poll(): Promise<void> {
    this.latest = this.latest
      .then(() => this.update())
      .then(
        () => setText(this.trouble, ""),
        (error: unknown) => setText(this.trouble, `${sentence(error)} Trying again…`),
      );
    return this.latest;
  }

  /** A hidden tab asks for nothing. */
  async repeat(signal: AbortSignal, intervalMs: number): Promise<void> {
    while (!signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, intervalMs));
      if (!document.hidden && !signal.aborted) await this.poll();
    }
  }
}

/** Gives a function that fills `parent`, unless its data is the same as the last time. */
export function redrawing<Data>(
  parent: Element,
  draw: (data: Data) => Child[],
): (data: Data) => void {
  let drawn = "";
  return (data) => {
    const text = JSON.stringify([data]);
    if (text !== drawn) fill(parent, ...draw(data));
    drawn = text;
  };
}

/** A table that keeps each cell that looks the same. So a button may rely only on its row's id. */
export class LiveTable<Row> {
  readonly element: HTMLTableElement;
  private lines = new Map<string, HTMLTableRowElement>();

  constructor(
    private readonly columns: Column<Row>[],
    private readonly idOf: (row: Row) => string,
  ) {
    this.element = table(columns, []);
  }

  show(rows: readonly Row[]): void {
    const body = this.element.tBodies[0]!;
    const lines = new Map(rows.map((row) => [this.idOf(row), this.lineOf(row)]));
    for (const [id, line] of this.lines) if (!lines.has(id)) line.remove();
    for (const [place, line] of [...lines.values()].entries()) {
      if (body.rows[place] !== line) body.insertBefore(line, body.rows[place] ?? null);
    }
    this.lines = lines;
    this.element.hidden = rows.length === 0;
  }

  private lineOf(row: Row): HTMLTableRowElement {
    const cells = this.columns.map((column) => cellOf(column, row));
    const line = this.lines.get(this.idOf(row));
    if (!line) return el("tr", {}, ...cells);
    for (const [index, cell] of cells.entries()) {
      if (!cell.isEqualNode(line.cells[index]!)) line.cells[index]!.replaceWith(cell);
    }
    return line;
  }
}
