// The filters of the list of results. The address holds them, and the server applies them.
import type { Query } from "../api";
import { actions, button, el, field, fill, select } from "../ui/dom";
import { failure } from "../ui/waiting";
import type { Address } from "./address";
import { DriverSearch } from "./driver_search";
import { resultsApi, sessionKinds } from "./results_api";
import { sessionName } from "./session_text";

const filterNames = ["room", "session", "track", "from", "to", "driver"] as const;
type FilterName = (typeof filterNames)[number];

/** The start of a day in the reader's time zone, in UTC. */
function midnightOf(date: string, daysLater = 0): string | undefined {
  if (date === "") return undefined;
  const day = new Date(`${date}T00:00`);
  // `Date` would take 31 February for a day in March.
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || day.getDate() !== Number(date.slice(-2))) {
    throw new Error("a date in this address is wrong; expected one such as 2026-03-14");
  }
  day.setDate(day.getDate() + daysLater);
  return day.toISOString().replace(".000", "");
}

export class Filters {
  readonly element: HTMLElement;
  private readonly lists = {
    room: this.list("room"),
    session: this.list("session"),
    track: this.list("track"),
  };
  private readonly dates = { from: this.date("from"), to: this.date("to") };
  private readonly driver = new DriverSearch((driver) => this.change({ driver }));
  private readonly trouble = el("div", "actions suggestions");

  constructor(
    private readonly address: Address,
    ownKey: string,
    private readonly changed: () => void,
  ) {
    const { room, session, track } = this.lists;
    const { from, to } = this.dates;
    const showOwn = (): Promise<void> => {
      this.change({ driver: ownKey });
      return this.load();
    };
    this.offer("room", []);
    this.offer("session", sessionKinds, sessionName);
    this.offer("track", []);
    from.value = address.get("from");
    to.value = address.get("to");
    this.element = el(
      "section",
      { className: "card", role: "search", ariaLabel: "Filters" },
      el(
        "div",
        "filters",
        field("Room", room),
        field("Session", session),
        field("Track", track),
        field("From", from),
        field("To", to),
        this.driver.field,
      ),
      this.driver.suggestions,
      this.trouble,
      actions(
        button("My sessions", showOwn, "small"),
        button("Clear filters", () => this.clear(), "small"),
      ),
    );
  }

  get isFiltering(): boolean {
    return filterNames.some((name) => this.address.get(name) !== "");
  }

  /** For the server. It throws if the address has a wrong date. */
  query(): Query {
    const {
      room,
      session,
      track,
      driver,
      from = "",
      to = "",
    } = Object.fromEntries(this.address.query);
    return { room, session, track, driver, since: midnightOf(from), before: midnightOf(to, 1) };
  }

  /** Asks for the rooms and the tracks, and for the name of the chosen driver. */
  async load(): Promise<void> {
    const key = this.address.get("driver");
    fill(this.trouble);
    try {
      const { rooms, tracks, drivers } = await resultsApi.choices({ driver: key, limit: 1 });
      this.offer("room", rooms);
      this.offer("track", tracks);
      if (key === "" || key !== this.address.get("driver")) return;
      this.driver.showName(drivers.find((one) => one.key === key.toLowerCase())?.name ?? key);
    } catch (error) {
      fill(
        this.trouble,
        failure("The rooms and tracks were not listed.", error, () => this.load()),
      );
    }
  }

  private change(values: Partial<Record<FilterName, string>>): void {
    this.address.set({ ...values, offset: "" });
    this.changed();
  }

  private clear(): void {
    for (const control of Object.values({ ...this.lists, ...this.dates })) control.value = "";
    this.driver.showName("");
    this.change(Object.fromEntries(filterNames.map((name) => [name, ""])));
  }

  private list(name: FilterName): HTMLSelectElement {
    return select([], "", (value) => this.change({ [name]: value }));
  }

  private date(name: FilterName): HTMLInputElement {
    const input = el("input", { type: "date", min: "2000-01-01", max: "2999-12-31" });
    // A year that is half typed is out of range.
    input.onchange = () => input.validity.valid && this.change({ [name]: input.value });
    return input;
  }

  /** What the address names is offered too, even if no session has it. */
  private offer(
    name: keyof typeof this.lists,
    values: readonly string[],
    label = (value: string) => value,
  ): void {
    const chosen = this.address.get(name);
    const option = (value: string): HTMLElement =>
      el("option", { value, selected: value === chosen }, value === "" ? "All" : label(value));
    fill(this.lists[name], ...[...new Set(["", ...values, chosen])].map(option));
  }
}
