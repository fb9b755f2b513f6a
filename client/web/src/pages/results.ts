// The list of the sessions that have ended.
import type { PageContext } from "../app";
import { Address } from "../results/address";
import { Filters } from "../results/filters";
import { resultList } from "../results/result_list";
import { resultsApi } from "../results/results_api";
import { el, fill, type Child } from "../ui/dom";
import { heading, lastPageOffset, offsetOf, pager, pageSize, showLayout } from "../ui/layout";
import { passwordButton } from "../ui/password";
import { counted } from "../ui/text";
import { failure, waiting } from "../ui/waiting";

/** The most that the server takes. */
const maxOffset = 2 ** 31 - 1;

class ResultsList {
  readonly element = el("div", "stack result-list", waiting("Loading"));
  readonly filters: Filters;
  private readonly address: Address;
  /** An answer to any request but the last is dropped. */
  private requests = 0;

  constructor(private readonly context: PageContext) {
    this.address = new Address("results", context.query, context.signal);
    this.filters = new Filters(this.address, context.driver.publicKey, () => void this.update());
  }

  async update(): Promise<void> {
    const request = ++this.requests;
    this.element.ariaBusy = "true";
    const content = await this.read(request).catch((error: unknown) => [
      el(
        "section",
        "card",
        failure("The results were not listed.", error, () => this.update()),
      ),
    ]);
    if (request !== this.requests) return;
    this.element.ariaBusy = null;
    fill(this.element, ...content);
  }

  private async read(request: number): Promise<Child[]> {
    const { address, context, filters } = this;
    const offset = Math.min(offsetOf(address.query), maxOffset);
    const { total, results } = await resultsApi.list({
      ...filters.query(),
      offset,
      limit: pageSize,
    });
    if (total === 0) {
      const none = filters.isFiltering
        ? "No session passes these filters"
        : "No session has ended yet";
      const text = el("p", { ariaLive: "polite" }, `${none}, unless in a locked room.`);
      return [el("section", "card empty", text)];
    }
    if (offset >= total && request === this.requests) {
      address.set({ offset: String(lastPageOffset(total) || "") });
      return this.read(request);
    }
    return [
      el(
        "section",
        { className: "card", ariaLabel: "Sessions" },
        el("p", { ariaLive: "polite" }, counted(total, "session")),
        resultList(context, results, address.get("driver")),
      ),
      pager("results", address.query, total),
    ];
  }
}

export async function resultsPage(context: PageContext): Promise<void> {
  const list = new ResultsList(context);
  fill(
    showLayout(context, "results"),
    heading(
      "Results",
      "Every session that has ended, newest first.",
      passwordButton(context.signal),
    ),
    list.filters.element,
    list.element,
  );
  await list.update();
  await list.filters.load();
}
