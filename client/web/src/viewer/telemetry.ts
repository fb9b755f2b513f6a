// The viewer's panel in which two laps are chosen and compared.
import { MathUtils } from "three";
import { api, ticksPerSecond } from "../api";
import type { FrameView } from "../core/calls";
import { recogniseContent } from "../core/recognise";
import type { FocusPicker } from "../play/focus_picker";
import type { GhostCar } from "../play/ghost_car";
import { offerGhosts } from "../play/ghost_picker";
import { lineMarginS } from "../play/moment";
import type { Benchmark } from "../play/scoreboard";
import { decodeTrack } from "../scene/shapes";
import { readBytes } from "../store/files";
import { contentWarnings, warningList } from "../ui/content_report";
import { el, fileButton, fill, setText } from "../ui/dom";
import { attempt } from "../ui/toast";
import { ComparisonLink } from "./comparison_link";
import { GapMap } from "./gap_map";
import { LapChoice } from "./lap_choice";
import { fastestOf } from "./lap_list";
import { lapSummary } from "./lap_summary";
import { LapTrace, readTrace } from "./lap_trace";
import { panel } from "./panels";
import type { DriverLap, Recording } from "./recording";
import type { Timeline } from "./timeline";
import { Traces } from "./traces";

export interface TelemetryParts {
  recording: Recording;
  timeline: Timeline;
  picker: FocusPicker;
  ghostCar: GhostCar;
}

export class Telemetry {
  readonly element: HTMLElement;
  readonly link: ComparisonLink;
  private readonly first: LapChoice;
  private readonly second: LapChoice;
  private readonly traces: Traces;
  private readonly map: GapMap;
  private readonly lengthM: number;
  private readonly summary = el("div", "summary");
  private readonly note = el("p", "quiet");
  private readonly warnings = el("div", { role: "status" });
  private readonly opened = el("option", { value: "opened", hidden: true });
  private openedFile: Uint8Array | null = null;
  /** Of the car whose leaderboard is on offer. */
  private boardModel: number | null = null;

  constructor(
    private readonly parts: TelemetryParts,
    signal: AbortSignal,
  ) {
    const { recording } = parts;
    const track = decodeTrack(recording.header.venue.shape);
    this.lengthM = track.lengthM;
    this.traces = new Traces(track.lengthM, (distanceM) => this.jump(distanceM));
    this.map = new GapMap(track, (distanceM) => this.jump(distanceM));
    this.link = new ComparisonLink(recording, () => ({
      compare: this.first,
      against: this.second,
    }));
    this.first = new LapChoice(recording, signal, {
      label: "Lap",
      look: "first",
      leading: () => [el("option", { value: "none", hidden: true }, "None yet")],
      load: (value, loading) => this.traceOf(recording.lapTitled(value)!, loading),
      onLoad: (byUser) => this.showFirst(byUser),
    });
    this.second = new LapChoice(recording, signal, {
      label: "Against",
      look: "second",
      leading: () => [
        el("option", { value: "none" }, "Nothing"),
        this.opened,
        this.link.ghostOption,
      ],
      load: (value, loading) => this.loadSecond(value, loading),
      onLoad: () => this.showSecond(),
    });
    const open = fileButton("Against a ghost file", (file) => this.compareWithFile(file));
    this.element = panel(
      "Telemetry",
      "telemetry",
      this.first.element,
      this.second.element,
      open,
      this.first.status,
      this.second.status,
      this.warnings,
      this.note,
      el("div", "comparison", this.summary, this.map.element, this.traces.element),
    );
  }

  /** How the lap under way compares with the one that was chosen to compare against. */
  benchmark({ timing }: FrameView): Benchmark | null {
    const { trace } = this.second;
    const lap = timing.focus?.lap;
    if (!trace || !lap) return null;
    return { lap: trace.lap, gapS: lap.timeS - trace.at(lap.distanceM).timeS, title: trace.title };
  }

  /** Call every frame. */
  update(frameView: FrameView | undefined): void {
    this.link.update();
    if (this.element.hidden) return;
    const { laps, isRead } = this.parts.recording;
    this.first.update();
    this.second.update();
    if (!this.first.isTouched && !this.link.isPending) this.chooseDefaults();
    const noLap = isRead && laps.length === 0 ? "Nobody ended a lap." : "Reading ahead…";
    setText(this.note, this.first.isTouched ? "" : noLap);
    const carM = frameView?.timing.focus?.lap?.distanceM ?? 0;
    const distanceM = this.traces.hoverM ?? MathUtils.clamp(carM, 0, this.lengthM);
    this.traces.point(distanceM);
    this.map.point(distanceM);
  }

  /** The lap that the followed car is on, or else its last, against the fastest of the others. */
  private chooseDefaults(): void {
    const { recording, timeline, picker } = this.parts;
    const own = recording.laps.filter(({ name }) => name === picker.name);
    const driven = own.find(({ lap }) => (lap.startS + lap.timeS) * ticksPerSecond > timeline.tick);
    const fallback = recording.isRead ? (own.at(-1) ?? recording.laps[0]) : undefined;
    const first = recording.header.isGhost ? recording.laps.at(-1) : (driven ?? fallback);
    if (!first) return;
    void this.first.choose(first.title);
    const second = fastestOf(recording.laps.filter((other) => other !== first));
    if (second && !this.second.isTouched) void this.second.choose(second.title);
  }

  private async traceOf(lap: DriverLap, signal: AbortSignal): Promise<LapTrace> {
    const floats = await readTrace(this.parts.recording.core, lap.index, signal);
    return new LapTrace(lap.title, lap.lap, floats, this.lengthM);
  }

  private async loadSecond(value: string, signal: AbortSignal): Promise<LapTrace | null> {
    const { ghostCar, recording } = this.parts;
    const lap = recording.lapTitled(value);
    const trace = lap && (await this.traceOf(lap, signal));
    const file = lap || value === "none" ? null : await this.ghostFile(value);
    signal.throwIfAborted();
    ghostCar.load(file, recording.header.venue.id);
    const { ghost } = ghostCar;
    if (!ghost) return trace ?? null;
    return new LapTrace(`${ghost.name}'s ghost`, ghost.lap, ghost.trace, this.lengthM);
  }

  private async ghostFile(value: string): Promise<Uint8Array | null> {
    return value === "opened" ? this.openedFile : api.file("ghosts", value);
  }

  private showFirst(byUser: boolean): void {
    const { model } = this.parts.recording.lapTitled(this.first.value)!;
    if (model !== this.boardModel) {
      this.boardModel = model;
      offerGhosts(this.second.renewList(), this.parts.recording.boardOf(model));
    }
    this.draw();
    if (byUser) this.jump(0);
  }

  private showSecond(): void {
    const { value, trace } = this.second;
    if (trace && value === this.link.ghostOption.value) setText(this.link.ghostOption, trace.title);
    this.draw();
    attempt(() => this.warnOfNamesakes());
  }

  private draw(): void {
    const [first, second] = [this.first.trace, this.second.trace];
    if (!first) return;
    fill(this.summary, ...lapSummary(first, second, (distanceM) => this.jump(distanceM)));
    this.traces.show(first, second);
    this.map.show(first, second);
  }

  private jump(distanceM: number): void {
    const { name, lap } = this.parts.recording.lapTitled(this.first.value)!;
    const { timeS } = this.first.trace!.at(distanceM);
    const lapTimeS = MathUtils.clamp(timeS, lineMarginS, lap.timeS - lineMarginS);
    this.parts.picker.followDriver(name);
    this.parts.timeline.seek((lap.startS + lapTimeS) * ticksPerSecond);
  }

  private async warnOfNamesakes(): Promise<void> {
    const { recording, ghostCar } = this.parts;
    const { ghost } = ghostCar;
    fill(this.warnings);
    if (!ghost) return;
    const content = await recogniseContent(recording.core, ghost.track, [ghost.car]);
    if (ghost === ghostCar.ghost) fill(this.warnings, warningList(contentWarnings(content)));
  }

  private async compareWithFile(file: File): Promise<void> {
    const bytes = await readBytes(file);
    this.parts.ghostCar.load(bytes, this.parts.recording.header.venue.id);
    this.openedFile = bytes;
    Object.assign(this.opened, { hidden: false, textContent: file.name });
    await this.second.choose("opened");
  }
}
