// The incidents that the user asked to see, and going from one to the next.
import type { Incident } from "../core/calls";
import { toast } from "../ui/toast";
import { driversIn } from "./incident_text";
import type { Recording } from "./recording";
import type { Timeline } from "./timeline";

/** An empty field lets everything through. */
export interface IncidentFilter {
  kind: string;
  driver: string;
}

/** A contact is of interest from this long before it, and until this long after. */
const aroundContactS = 5;

export class Incidents {
  /** While the filter stays the same, it only grows. */
  shown: readonly Incident[] = [];
  filter: Readonly<IncidentFilter> = { kind: "", driver: "" };
  /** The one that the user went to last. */
  current: Incident | undefined;
  /** While the next one waits for reading ahead: the tick from which it was asked for. */
  private searchTick: number | null = null;
  private version = 0;

  /** `onArrival` is given the driver to follow. */
  constructor(
    private readonly recording: Recording,
    private readonly timeline: Timeline,
    private readonly onArrival: (incident: Incident, driver?: string) => void,
  ) {}

  get isSearching(): boolean {
    return this.searchTick !== null;
  }

  narrow(change: Partial<IncidentFilter>): void {
    this.filter = { ...this.filter, ...change };
    this.applyFilter();
  }

  /** Call every frame. */
  update(): void {
    if (this.version !== this.recording.incidentsVersion) this.applyFilter();
    if (this.searchTick === null) return;
    const hasMovedOn = this.timeline.playing || this.timeline.tick !== this.searchTick;
    this.searchTick = null;
    if (!hasMovedOn) this.next();
  }

  goTo(incident: Incident, driver = this.filter.driver): void {
    this.current = incident;
    this.timeline.pauseAt(this.tickOf(incident));
    this.onArrival(incident, driver || driversIn(incident, this.recording)[0]);
  }

  next(): void {
    const { shown, timeline } = this;
    const place = this.currentPlace();
    const incident =
      place < 0 ? shown.find((one) => this.tickOf(one) > timeline.tick) : shown[place + 1];
    if (incident) return this.goTo(incident);
    if (this.recording.isRead) return toast("There is no later incident.");
    timeline.pauseAt(timeline.tick);
    this.searchTick = timeline.tick;
  }

  previous(): void {
    const { shown, timeline } = this;
    const place = this.currentPlace();
    const earlier = shown.filter((one) => this.tickOf(one) < timeline.tick);
    const incident = place < 0 ? earlier.at(-1) : shown[place - 1];
    if (incident) this.goTo(incident);
    else toast("There is no earlier incident.");
  }

  /** The one that a link to the present moment means, if any. */
  linkedTo(driver?: string): Incident | undefined {
    const { timeline } = this;
    return this.shown.find(
      (one) =>
        [timeline.tickAt(one.timeS), this.tickOf(one)].includes(timeline.tick) &&
        (!driver || this.involves(one, driver)),
    );
  }

  /** Whom a driver touches at about the present moment. */
  partnerOf(driver: string): string | undefined {
    const awayS = ({ timeS }: Incident): number => Math.abs(timeS - this.timeline.timeS);
    const contacts = this.recording.incidents.filter(
      (one) => one.kind === "contact" && awayS(one) <= aroundContactS && this.involves(one, driver),
    );
    const contact =
      contacts.find((one) => one === this.current) ??
      contacts.sort((a, b) => awayS(a) - awayS(b))[0];
    return contact && driversIn(contact, this.recording).find((name) => name !== driver);
  }

  private applyFilter(): void {
    const { kind, driver } = this.filter;
    this.version = this.recording.incidentsVersion;
    this.shown = this.recording.incidents.filter(
      (one) => (!kind || one.kind === kind) && (!driver || this.involves(one, driver)),
    );
  }

  private involves(incident: Incident, driver: string): boolean {
    return driversIn(incident, this.recording).includes(driver);
  }

  /** A car that retires has gone by the time of its retirement, so that is a tick earlier. */
  private tickOf({ kind, timeS }: Incident): number {
    return this.timeline.tickAt(timeS) - (kind === "retirement" ? 1 : 0);
  }

  /** Several can share a tick, so the time alone does not tell which is next. */
  private currentPlace(): number {
    const { current } = this;
    const isThere = current && this.tickOf(current) === this.timeline.tick;
    return isThere ? this.shown.indexOf(current) : -1;
  }
}
