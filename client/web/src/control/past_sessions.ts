// Deciding on a session that has ended.
import type { Core } from "../core/core";
import { resultsApi, type ListedResult, type SessionResult } from "../results/results_api";
import { sessionTitle } from "../results/session_text";
import { classificationReport } from "../ui/classification";
import { el, field, fill } from "../ui/dom";
import { card } from "../ui/layout";
import { Poller, redrawing } from "../ui/polling";
import type { RoomDecision } from "./admin_api";
import { rulingButtons } from "./driver_orders";
import type { Steward } from "./steward";

export class PastSessionsCard {
  readonly element: HTMLElement;
  private readonly choice = el("select");
  private readonly standings = el("div", "contents");
  private readonly reader = new Poller(() => this.readChosen());
  private readonly offer = redrawing(this.choice, (titles: [string, string][]) =>
    titles.map(([value, title]) =>
      el("option", { value, selected: value === this.chosenId }, title),
    ),
  );
  private decisions: RoomDecision[] = [];
  /** A long race's results are large, so they are read again only after a decision on them. */
  private shown = "";

  constructor(
    private readonly core: Core,
    private readonly steward: Steward,
    private chosenId: string,
  ) {
    this.choice.onchange = () => {
      this.chosenId = this.choice.value;
      this.shown = "";
      fill(this.standings);
      void this.reader.poll();
    };
    this.element = card(
      "Past sessions",
      field("Session", this.choice),
      this.reader.trouble,
      this.standings,
    );
  }

  async show(results: ListedResult[], decisions: RoomDecision[]): Promise<void> {
    const titles = new Map([["", results.length > 0 ? "Choose one to amend" : "None has ended"]]);
    for (const result of results) titles.set(result.id, sessionTitle(result));
    if (!titles.has(this.chosenId)) titles.set(this.chosenId, this.chosenId);
    this.offer([...titles]);
    this.decisions = decisions;
    await this.reader.poll();
  }

  private async readChosen(): Promise<void> {
    const id = this.chosenId;
    const decided = this.decisions.filter((decision) => decision.id === id).length;
    if (id === "" || this.shown === `${id} ${decided}`) return;
    const result = await resultsApi.result(id);
    if (id !== this.chosenId) return;
    this.shown = `${id} ${result.decisions.length}`;
    this.draw(result);
  }

  private draw(result: SessionResult): void {
    const session = { id: result.id, title: sessionTitle(result) };
    fill(
      this.standings,
      ...classificationReport(this.core, result.session, result.classification, {
        last: [
          {
            title: "",
            look: "row-actions",
            cell: (row) => rulingButtons(this.steward, row, session),
          },
        ],
      }),
    );
  }
}
