// The viewer's panel in which two laps are chosen and compared.
import { api } from "../api";
import type { SeatLap, Venue } from "../core/calls";
import type { Core } from "../core/core";
import { recogniseContent } from "../core/recognise";
import { formatLapTime } from "../hud/format";
import type { GhostCar } from "../play/ghost_car";
import { offerGhosts } from "../play/ghost_picker";
import { decodeTrack } from "../scene/shapes";
import { readBytes } from "../store/files";
import { contentWarnings, warningList } from "../ui/content_report";
import { actions, el, field, fileButton, fill, select } from "../ui/dom";
import { attempt } from "../ui/toast";
import { Traces } from "./traces";

export interface TelemetrySource {
  core: Core;
  venue: Venue;
  names: string[];
  ghostCar: GhostCar;
  /** Follows a car from a time of the replay. */
  jump(seat: number, timeS: number): void;
}

export class Telemetry {
  readonly element = el("section", {
    className: "telemetry",
    ariaLabel: "Telemetry",
    hidden: true,
  });
  readonly traces: Traces;
  private readonly laps: SeatLap[] = [];
  private readonly first = select([], "", () => this.chooseFirst());
  private readonly second = select([["none", "Nothing"]], "none", () => this.chooseSecond());
  private readonly secondLaps = el("optgroup", { label: "This file" });
  private readonly opened = el("option", { value: "opened", hidden: true });
  private readonly warnings = el("div", { role: "status" });
  private openedFile: Uint8Array | null = null;
  private firstTrace: Float32Array | null = null;
  private secondTrace: Float32Array | null = null;

  constructor(private readonly source: TelemetrySource) {
    const { venue } = source;
    this.traces = new Traces(decodeTrack(venue.shape).lengthM, (timeS) => this.jump(timeS));
    this.second.append(this.opened, this.secondLaps);
    offerGhosts(this.second, { track: venue.id, car: venue.cars[0]!.id });
    const lap = field("Lap", this.first);
    const against = field("Against", this.second);
    lap.classList.add("first");
    against.classList.add("second");
    const open = fileButton("Against a ghost file", (file) => this.compareWithFile(file));
    this.element.append(actions(lap, against, open), this.warnings, this.traces.element);
  }

  toggle(): void {
    this.element.hidden = !this.element.hidden;
    this.draw();
  }

  addLaps(laps: SeatLap[]): void {
    for (const seatLap of laps) {
      const { number, timeS, valid } = seatLap.lap;
      const name = this.source.names[seatLap.entry] ?? "";
      const label = `${formatLapTime(timeS)}  ${name}, lap ${number}${valid ? "" : " (invalid)"}`;
      const value = String(this.laps.push(seatLap) - 1);
      this.first.append(el("option", { value }, label));
      this.secondLaps.append(el("option", { value: `lap ${value}` }, label));
    }
    if (laps.length > 0 && !this.firstTrace) this.draw();
  }

  private traceOf(lap: string): Float32Array {
    return this.source.core.call("viewer_trace", { lap: Number(lap) }).trace;
  }

  private draw(): void {
    if (this.element.hidden || this.laps.length === 0) return;
    this.firstTrace ??= this.traceOf(this.first.value);
    this.traces.show(this.firstTrace, this.secondTrace);
  }

  private jump(lapTimeS: number): void {
    const { seat, lap } = this.laps[Number(this.first.value)]!;
    this.source.jump(seat, lap.startS + lapTimeS);
  }

  private chooseFirst(): void {
    this.firstTrace = null;
    this.draw();
    this.jump(0);
  }

  private async chooseSecond(): Promise<void> {
    const { ghostCar, venue } = this.source;
    const choice = this.second.value;
    const [, lap] = choice.split(" ");
    const isGhost = choice !== "none" && lap === undefined;
    const file = !isGhost
      ? null
      : choice === "opened"
        ? this.openedFile
        : await api.file("ghosts", choice);
    if (choice !== this.second.value) return;
    ghostCar.load(file, venue.id);
    this.secondTrace = lap === undefined ? (ghostCar.ghost?.trace ?? null) : this.traceOf(lap);
    this.draw();
    await this.warnOfNamesakes();
  }

  private async warnOfNamesakes(): Promise<void> {
    const { core, ghostCar } = this.source;
    const { ghost } = ghostCar;
    fill(this.warnings);
    if (!ghost) return;
    const content = await recogniseContent(core, ghost.track, [ghost.car]);
    if (ghost === ghostCar.ghost) fill(this.warnings, warningList(contentWarnings(content)));
  }

  private async compareWithFile(file: File): Promise<void> {
    const bytes = await readBytes(file);
    this.source.ghostCar.load(bytes, this.source.venue.id);
    this.openedFile = bytes;
    Object.assign(this.opened, { hidden: false, selected: true, textContent: file.name });
    attempt(() => this.chooseSecond());
  }
}
