// A replay or a ghost that the module has open, and what reading ahead has found in it so far.
import { damageModes, type Query } from "../api";
import type { Calls, Incident, SeatLap } from "../core/calls";
import type { Core } from "../core/core";

export interface DriverLap extends SeatLap {
  /** Among all the laps of the recording. */
  index: number;
  name: string;
  /**
   * Such as `Ada, lap 2`, which no other lap has. The number goes on from one of the driver's
   * visits to the next, as in the results.
   */
  title: string;
}

type Header = ReturnType<Calls["viewer_open"]>;

/** For each entry. The viewer knows a driver by name, so a second `Ada` becomes `Ada (2)`. */
function distinctNames({ entrants, isRace }: Header): string[] {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  return entrants.map(({ name, key }, entry) => {
    // Nobody joins a race twice.
    const driver = `${isRace ? entry : key} ${name}`;
    if (names.has(driver)) return names.get(driver)!;
    let distinct = name;
    for (let count = 2; taken.has(distinct); count++) distinct = `${name} (${count})`;
    names.set(driver, distinct);
    taken.add(distinct);
    return distinct;
  });
}

export class Recording {
  readonly header: Header;
  /** The drivers' names, each once, in alphabetical order. */
  readonly drivers: string[];
  /** In the order in which they ended. */
  readonly laps: DriverLap[] = [];
  /** In the order in which they began. */
  readonly incidents: Incident[] = [];
  /** Goes up whenever an incident is added or changed. */
  incidentsVersion = 0;
  missesIncidents = false;
  readTicks = 0;
  isRead = false;
  /** Why it cannot be read to its end. */
  fault: string | undefined;
  private readonly names: string[];
  private readonly contacts: Incident[] = [];
  private readonly lapCounts = new Map<string, number>();

  constructor(
    readonly core: Core,
    file: Uint8Array,
  ) {
    this.header = core.call("viewer_open", { file });
    this.names = distinctNames(this.header);
    const collator = new Intl.Collator(undefined, { numeric: true });
    this.drivers = [...new Set(this.names)].sort((a, b) => collator.compare(a, b));
  }

  /** As far as it can be played. */
  get ticks(): number {
    return this.isRead ? this.readTicks : this.header.ticks;
  }

  nameOf(entry: number): string {
    return this.names[entry] ?? "";
  }

  lapTitled(title: string): DriverLap | undefined {
    return this.laps.find((lap) => lap.title === title);
  }

  /** The leaderboard of one of its cars, on its track and with its settings. */
  boardOf(model: number): Query {
    const { venue, damage, absAllowed, tcsAllowed } = this.header;
    return {
      track: venue.id,
      car: venue.cars[model]?.id,
      damage: damageModes[damage],
      abs_allowed: absAllowed,
      tcs_allowed: tcsAllowed,
    };
  }

  /** Goes on for about this long, but always gets somewhere. */
  readAhead(durationMs: number): void {
    const untilMs = performance.now() + durationMs;
    while (!this.isRead) {
      const news = this.core.call("viewer_scan", {});
      this.readTicks = news.ticks;
      this.isRead = news.done;
      this.fault = news.fault;
      this.missesIncidents = news.truncated;
      for (const lap of news.laps) this.addLap(lap);
      for (const incident of news.incidents.sort((a, b) => a.timeS - b.timeS)) this.note(incident);
      if (performance.now() >= untilMs) break;
    }
  }

  private addLap(lap: SeatLap): void {
    const name = this.nameOf(lap.entry);
    const number = (this.lapCounts.get(name) ?? 0) + 1;
    this.lapCounts.set(name, number);
    this.laps.push({ ...lap, index: this.laps.length, name, title: `${name}, lap ${number}` });
  }

  private note(incident: Incident): void {
    const { contact } = incident;
    const known = contact === undefined ? incident : (this.contacts[contact] ??= incident);
    if (known === incident) {
      // A stop is told of when it is over, so later incidents may have come before it.
      let place = this.incidents.length;
      while (place > 0 && this.incidents[place - 1]!.timeS > incident.timeS) place--;
      this.incidents.splice(place, 0, incident);
    } else {
      Object.assign(known, incident);
    }
    this.incidentsVersion++;
  }
}
