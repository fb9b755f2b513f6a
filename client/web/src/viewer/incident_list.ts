// The viewer's panel that lists the incidents.
import type { Incident } from "../core/calls";
import { formatMoment } from "../play/moment";
import { actions, dotted, el, fill, select, setText } from "../ui/dom";
import { driversIn, whatHappened } from "./incident_text";
import type { IncidentFilter, Incidents } from "./incidents";
import { panel } from "./panels";
import type { Recording } from "./recording";

const kinds: [Incident["kind"] | "", string][] = [
  ["", "Every kind"],
  ["contact", "Contacts"],
  ["barrier", "Barriers"],
  ["penalty", "Penalties"],
  ["reset", "Resets"],
  ["wrong_way", "Wrong way"],
  ["retirement", "Retirements"],
];
const enduranceKinds: typeof kinds = [
  ["stop", "Pit stops"],
  ["drive_through", "Drive-throughs served"],
  ["safety_car", "Safety cars"],
];

interface Row {
  button: HTMLElement;
  what: HTMLElement;
}

export class IncidentList {
  readonly element: HTMLElement;
  private readonly list = el("ol");
  private readonly note = el("p", "quiet");
  private readonly rows = new Map<Incident, Row>();
  private listed: readonly Incident[] = [];
  private filter: IncidentFilter | null = null;
  private marked: HTMLElement | undefined;

  constructor(
    private readonly recording: Recording,
    private readonly incidents: Incidents,
  ) {
    const drivers = recording.drivers.map((name) => [name, name] as const);
    const offered = recording.header.isEndurance ? [...kinds, ...enduranceKinds] : kinds;
    const kind = select(offered, "", (kind) => incidents.narrow({ kind }));
    const driver = select([["", "Every driver"], ...drivers], "", (driver) =>
      incidents.narrow({ driver }),
    );
    kind.ariaLabel = "Kind of incident";
    driver.ariaLabel = "Incidents of";
    const scroller = el("div", "scroller", this.list, this.note);
    this.element = panel("Incidents", "incidents", actions(kind, driver), scroller);
  }

  /** Call every frame. */
  update(): void {
    if (this.element.hidden) return;
    if (this.listed !== this.incidents.shown) this.showRows();
    this.markCurrent();
    setText(this.note, this.noteText());
  }

  /** Rows stay while the list grows, so that the focus and the scrolling do too. */
  private showRows(): void {
    const { shown, filter } = this.incidents;
    if (filter !== this.filter) {
      this.rows.clear();
      fill(this.list);
    }
    this.filter = filter;
    this.listed = shown;
    for (const [place, incident] of shown.entries()) {
      const row = this.rows.get(incident) ?? this.addRow(incident, place);
      setText(row.what, whatHappened(incident));
    }
  }

  private addRow(incident: Incident, place: number): Row {
    const what = el("strong");
    const button = el(
      "button",
      { type: "button", className: incident.kind, onclick: () => this.incidents.goTo(incident) },
      el("span", "when", formatMoment(incident.timeS)),
      what,
      dotted(...driversIn(incident, this.recording)),
    );
    this.list.insertBefore(el("li", {}, button), this.list.children.item(place));
    this.rows.set(incident, { button, what });
    return { button, what };
  }

  private markCurrent(): void {
    const { current } = this.incidents;
    const button = current && this.rows.get(current)?.button;
    if (button === this.marked) return;
    this.marked?.removeAttribute("aria-current");
    this.marked = button;
    button?.setAttribute("aria-current", "true");
    button?.scrollIntoView({ block: "nearest" });
  }

  private noteText(): string {
    const { isRead, readTicks, ticks, missesIncidents, incidents } = this.recording;
    if (!isRead) return `Reading ahead for more: ${Math.floor((100 * readTicks) / ticks)}%`;
    if (missesIncidents) return "There were too many to keep, so later ones are missing.";
    if (incidents.length === 0) return "This session had no incident.";
    return this.listed.length === 0 ? "No incident matches." : "";
  }
}
