// The panel between sessions: who is here, the last result, the car, and the ready button.
import type { Room } from "../api";
import type { Roster, RosterLine, Venue } from "../core/calls";
import { formatLapTime } from "../hud/format";
import type { Service } from "../pits/pit_plan";
import {
  actions,
  button,
  driverName,
  el,
  field,
  fill,
  select,
  setText,
  table,
  tag,
  type Child,
} from "../ui/dom";
import type { LastResult } from "./last_result";
import { paddockNote, type RoomSituation } from "./paddock_note";
import { championshipButton, finalTable, seasonHeading } from "./season";

export interface PaddockEvents {
  chooseCar(car: number): void;
  toggleReady(): void;
}

export interface PaddockState extends RoomSituation {
  venue: Venue | null;
  /** What the user has asked for. */
  waiting: boolean;
  /** What the server has heard of that. */
  ownLine: RosterLine | undefined;
}

function readyLabel({ waiting, ownLine }: PaddockState): string {
  if (ownLine && ownLine.waiting !== waiting) return "Sending…";
  return waiting ? "Ready" : "Cancel ready";
}

function rosterTable(roster: Roster, venue: Venue | null): HTMLElement {
  const readiness = ({ waiting }: RosterLine): HTMLElement | false =>
    roster.hold === "ready" && (waiting ? tag("not ready") : tag("ready", "good"));
  return table<RosterLine>(
    [
      { title: "Here now", look: "wide", cell: (line) => driverName(line.name, line.bot) },
      { title: "Car", cell: (line) => venue?.cars[line.car]?.name },
      roster.mode === "time-trial" && roster.underWay
        ? { title: "Best lap", look: "time", cell: (line) => formatLapTime(line.bestLapS ?? null) }
        : { title: "", cell: readiness },
    ],
    roster.lines.filter((line) => line.here).sort((a, b) => Number(a.bot) - Number(b.bot)),
  );
}

/** The roster has the car that the server has given the entrant. */
function entryNote({ season, roster, venue }: PaddockState): Child {
  const name = season?.entry?.name;
  const line = roster?.lines.find((line) => line.here && line.name === name);
  const car = line && venue?.cars[line.car]?.name;
  return line && el("span", {}, " · you drive as ", el("bdi", {}, line.name), `, in the ${car}`);
}

export class PaddockPanel {
  readonly element = el("section", {
    className: "card paddock",
    ariaLabel: "Paddock",
    hidden: true,
  });
  private readonly title = el("h2");
  private readonly season = el("p", { hidden: true });
  private readonly seasonLink = el("div", { hidden: true });
  private readonly status = el("p", { role: "status" });
  private readonly lists = el("div", "lists");
  private readonly car = el("div");
  private readonly start = el("div", "start-fields");
  private readonly ready: HTMLButtonElement;
  private shown: Partial<PaddockState> = {};
  private shownResult: unknown;
  private shownStart: unknown[] = [];

  constructor(
    private readonly drives: boolean,
    private readonly events: PaddockEvents,
    private readonly lastResult: LastResult,
    invite: HTMLElement,
  ) {
    this.ready = button("Ready", () => events.toggleReady(), "primary");
    const buttons = actions(this.car, this.start, this.ready, invite, this.seasonLink);
    fill(this.element, this.title, this.season, this.status, this.lists, buttons);
  }

  carField(label: string, venue: Venue, chosen: number): HTMLElement | false {
    const cars = venue.cars.map(({ name }, car) => [String(car), name] as const);
    const choose = (car: string): void => this.events.chooseCar(Number(car));
    return this.drives && cars.length > 1 && field(label, select(cars, String(chosen), choose));
  }

  showCars(venue: Venue, chosen: number): void {
    fill(this.car, this.carField("Car", venue, chosen));
  }

  /** Keeps the list, which may have the keyboard's focus. */
  markCar(chosen: number): void {
    const list = this.car.querySelector("select");
    if (list) list.selectedIndex = chosen;
  }

  /** Makes the fields again if the room or the choice has changed, unless they are in use. */
  offerStart(room: Room, choice: Service, fields: () => HTMLElement[]): void {
    const [roomBefore, choiceBefore] = this.shownStart;
    const isInUse = this.start.contains(document.activeElement);
    if (room !== roomBefore || (choice !== choiceBefore && !isInUse)) fill(this.start, ...fields());
    this.shownStart = [room, choice];
  }

  /** Cheap enough for every frame. */
  show(state: PaddockState): void {
    const { roster, venue, season } = state;
    setText(this.title, roster && venue ? `${roster.room} · ${venue.name}` : "Chicane");
    setText(this.status, paddockNote(state));
    setText(this.ready, readyLabel(state));
    this.ready.classList.toggle("primary", state.waiting);
    this.ready.hidden = !this.drives || state.link !== "connected" || roster?.hold !== "ready";
    if (season !== this.shown.season) {
      fill(this.seasonLink, season && championshipButton(season.championship.name));
      this.season.hidden = this.seasonLink.hidden = !season;
      this.car.hidden = Boolean(season?.entry?.car) || season?.room.hold === "finished";
    }
    if (
      season !== this.shown.season ||
      roster !== this.shown.roster ||
      this.lastResult.summary !== this.shownResult ||
      state.link !== this.shown.link
    ) {
      const isPresent = roster && state.link === "connected";
      const isOver = season?.room.hold === "finished";
      fill(this.season, season && seasonHeading(season), !isOver && entryNote(state));
      fill(
        this.lists,
        isOver && season.championship.standings.length > 0 && finalTable(season),
        this.lastResult.report(),
        isPresent && !isOver && rosterTable(roster, venue),
      );
    }
    this.shown = state;
    this.shownResult = this.lastResult.summary;
  }
}
