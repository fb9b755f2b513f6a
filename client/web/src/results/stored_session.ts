// A session's results, with the links from their rows into its replay.
import { linkTo } from "../app";
import { formatLapTime } from "../hud/format";
import { formatMoment, lineMarginS, linkToMoment } from "../play/moment";
import { el, type Child } from "../ui/dom";
import type { DriverRow, Lap, RoundEntry, SessionContext, SessionResult } from "./results_api";

function watchLink(href: string, text: string, subject: string): HTMLElement {
  const title = `Watch ${subject}`;
  return el("a", { href, className: "link moment", title, ariaLabel: `${text}. ${title}` }, text);
}

export class StoredSession {
  /** In the order of the classification. */
  private readonly lapsByDriver: Lap[][];

  constructor(
    readonly result: SessionResult,
    readonly context: SessionContext,
  ) {
    this.lapsByDriver = result.classification.map(() => []);
    for (const lap of result.laps) this.lapsByDriver[lap.position - 1]!.push(lap);
  }

  get isRace(): boolean {
    return this.result.session === "race";
  }

  keyAt(position: number | null): string | undefined {
    return this.result.classification[(position ?? 0) - 1]?.key;
  }

  lapsOf({ position }: DriverRow): Lap[] {
    return this.lapsByDriver[position - 1]!;
  }

  /** Whether a stop, or a drive-through, took a part of this lap. */
  isThroughPits(lap: Lap): boolean {
    return this.result.stops.some(
      ({ position, time_s, lane_s }) =>
        position === lap.position &&
        time_s < lap.start_s + lap.lap_s &&
        time_s + lane_s > lap.start_s,
    );
  }

  entryOf({ position }: DriverRow): RoundEntry | undefined {
    return this.context.championship?.drivers.find(({ key }) => key === this.keyAt(position));
  }

  /** Each of these gives the bare text if there is nothing left to watch. */
  moment(timeS: number, car?: string, text = formatMoment(timeS)): Child {
    if (!this.context.has_replay) return text;
    const subject = `${car ?? "the session"} from ${formatMoment(timeS)}`;
    return watchLink(linkToMoment(this.result.id, { timeS, car }), text, subject);
  }

  /** For a lap or a sector, which begins at a timing line. */
  fromLine(startS: number, car: string, text: string): Child {
    return this.moment(startS + lineMarginS, car, text);
  }

  /** A time trial has no replay, but keeps each driver's best lap as a ghost. */
  lap(lap: Lap, text = formatLapTime(lap.lap_s)): Child {
    const ghost = this.context.ghosts.find(
      ({ key, lap_s }) => lap.valid && lap_s === lap.lap_s && key === this.keyAt(lap.position),
    );
    if (!ghost) return this.fromLine(lap.start_s, lap.name, text);
    const address = linkTo("watch", { result: this.result.id, lap: ghost.id });
    return watchLink(address, text, `this lap of ${lap.name}`);
  }
}
