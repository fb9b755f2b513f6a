// The panel between sessions: who is here, the last result, the car, and the ready button.
import type { LinkState, Roster, RosterLine, Tally, Venue } from "../core/calls";
import { formatAddedTime } from "../hud/format";
import type { HudStanding } from "../hud/hud_state";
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
import { capitalised } from "../ui/text";
import {
  championshipButton,
  finalTable,
  seasonHeading,
  seasonStatus,
  type RoomSeason,
} from "./season";

export interface PaddockEvents {
  chooseCar(car: number): void;
  toggleReady(): void;
}

export interface LastSession {
  standings: readonly HudStanding[];
  tally: Tally;
}

export interface PaddockState {
  link: LinkState;
  roster: Roster | null;
  venue: Venue | null;
  waiting: boolean;
  last: LastSession | null;
  season: RoomSeason | null;
}

const linkNotes: Partial<Record<LinkState, string>> = {
  connecting: "Joining…",
  reconnecting: "The connection is lost. Trying again…",
  stopped: "The server has stopped. The page will join again if it comes back.",
};

function statusOf({ link, roster, season }: PaddockState): string {
  if (!roster || linkNotes[link]) return linkNotes[link] ?? "Joining…";
  const session = roster.mode === "race" ? roster.session : "time trial";
  if (roster.underWay) return `The ${session} is under way.`;
  return {
    none: `${capitalised(session)} starts in a moment.`,
    drivers: "Waiting for more drivers.",
    ready: `${capitalised(session)} starts when all are ready, or a minute after most are.`,
    admin: (season && seasonStatus(season)) ?? `Waiting for an admin to start the ${session}.`,
  }[roster.hold];
}

function rosterTable(roster: Roster, venue: Venue | null): HTMLElement {
  const readiness = ({ waiting }: RosterLine): HTMLElement | false =>
    roster.hold === "ready" && (waiting ? tag("not ready") : tag("ready", "good"));
  return table<RosterLine>(
    [
      { title: "Here now", look: "wide", cell: (line) => driverName(line.name, line.bot) },
      { title: "Car", cell: (line) => venue?.cars[line.car]?.name },
      { title: "", cell: readiness },
    ],
    roster.lines.filter((line) => line.here),
  );
}

function lastResult({ standings, tally }: LastSession): HTMLElement {
  const order = table<HudStanding>(
    [
      { title: "#", look: "rank", cell: (line) => String(standings.indexOf(line) + 1) },
      { title: "Last session", look: "wide", cell: (line) => driverName(line.name) },
      {
        title: "",
        cell: ({ penaltyS }) => penaltyS !== undefined && tag(formatAddedTime(penaltyS)),
      },
      { title: "", look: "time", cell: (line) => line.detail },
    ],
    standings,
  );
  const agreement =
    tally.hashMismatches === 0
      ? "agreed with the server at every check"
      : `differed from the server ${tally.hashMismatches} times, and was put right`;
  const hash = el("code", {}, tally.finalHash);
  return el("div", {}, order, el("p", "small", `This browser ${agreement}. Final hash `, hash));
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
  private readonly ready: HTMLButtonElement;
  private shown: Partial<PaddockState> = {};

  constructor(
    private readonly drives: boolean,
    private readonly events: PaddockEvents,
    invite: HTMLElement,
  ) {
    this.ready = button("Ready", () => events.toggleReady(), "primary");
    const buttons = actions(this.car, this.ready, invite, this.seasonLink);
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

  /** Cheap enough for every frame. */
  show(state: PaddockState): void {
    const { roster, venue, last, season } = state;
    setText(this.title, roster && venue ? `${roster.room} · ${venue.name}` : "Chicane");
    setText(this.status, statusOf(state));
    setText(this.ready, state.waiting ? "Ready" : "Not ready");
    this.ready.hidden = !this.drives || state.link !== "connected" || roster?.hold !== "ready";
    if (season !== this.shown.season) {
      fill(this.seasonLink, season && championshipButton(season.championship.name));
      this.season.hidden = this.seasonLink.hidden = !season;
      this.car.hidden = Boolean(season?.entry?.car) || season?.room.hold === "finished";
    }
    if (
      season !== this.shown.season ||
      roster !== this.shown.roster ||
      last !== this.shown.last ||
      state.link !== this.shown.link
    ) {
      const isPresent = roster && state.link === "connected";
      const isOver = season?.room.hold === "finished";
      fill(this.season, season && seasonHeading(season), !isOver && entryNote(state));
      fill(
        this.lists,
        isOver && season.championship.standings.length > 0 && finalTable(season),
        last && lastResult(last),
        isPresent && !isOver && rosterTable(roster, venue),
      );
    }
    this.shown = state;
  }
}
