// Plays a replay or a ghost. One from the user's disk is verified first.
import { ticksPerSecond } from "../api";
import { linkTo, type PageContext } from "../app";
import type { FrameView } from "../core/calls";
import { onKey } from "../input/keyboard";
import { FocusPicker } from "../play/focus_picker";
import { GhostCar } from "../play/ghost_car";
import { formatMoment } from "../play/moment";
import { openReportDialog } from "../play/reports";
import { hudStateOf } from "../play/scoreboard";
import { Screen } from "../play/screen";
import { findFile, saveFile, type RaceFile } from "../store/files";
import { markNamesakes } from "../ui/content_report";
import { openReport } from "../ui/dialog";
import { actions, button, el, linkButton, select, setText, type Child } from "../ui/dom";
import { showLayout, showNotice } from "../ui/layout";
import { sentence } from "../ui/text";
import { toast } from "../ui/toast";
import { uploadGhost } from "../ui/upload";
import { verifyInDialog, verifyInto } from "../ui/verdict";
import { headingOf, isClean, verdictReport, type CheckedVerdict } from "../ui/verdict_report";
import { fileQuery, keepInAddress, momentIn, rememberExit } from "./address";
import { Recording } from "./recording";
import { Telemetry } from "./telemetry";
import { Timeline } from "./timeline";
import "./viewer.css";

const speeds = [0.05, 0.1, 0.25, 0.5, 1, 2, 4];
const skipS = 5;

class Viewer {
  private readonly screen: Screen;
  private readonly picker: FocusPicker;
  private readonly ghostCar: GhostCar;
  private readonly telemetry: Telemetry;
  private readonly timeline: Timeline;
  private readonly playButton = button(
    "Pause",
    () => this.timeline.togglePlay(),
    "small primary play",
  );
  private readonly scrubber = el("input", { type: "range", step: "any", ariaLabel: "Time" });
  private readonly clock = el("span", "clock");
  private readonly speed = select(
    speeds.map((speed) => [String(speed), `${speed}×`]),
    "1",
    (speed) => (this.timeline.speed = Number(speed)),
  );

  private frameView: FrameView | null = null;
  private wanted: string | undefined;
  private hasToldFault = false;
  private lapsKnown = 0;

  constructor(
    private readonly context: PageContext,
    private readonly file: RaceFile,
    private readonly recording: Recording,
    verdict: CheckedVerdict | null,
  ) {
    const { core, query } = context;
    const { venue, isGhost, names } = recording.header;
    const id = query.get("replay");
    const exit = rememberExit(
      id ? linkTo("result", { id }) : linkTo(query.has("ghost") ? "leaderboard" : "trials"),
    );
    this.timeline = new Timeline(recording);
    this.screen = new Screen(context, {
      drives: false,
      exit,
      menu: () => this.menu(isGhost),
      report: () => this.report(),
    });
    if (context.query.has("replay")) {
      this.screen.corner.prepend(button("Report", () => this.report(), "small glass"));
    }
    this.screen.load(venue);
    markNamesakes(context, this.screen.view, venue);
    this.picker = new FocusPicker(this.screen.signal);
    this.ghostCar = new GhostCar(core, this.screen);
    const jump = (seat: number, timeS: number): void => {
      this.picker.follow(seat);
      this.timeline.seek(timeS * ticksPerSecond);
    };
    this.telemetry = new Telemetry({ core, venue, names, ghostCar: this.ghostCar, jump });
    context.root.append(this.transport(verdict), this.telemetry.element);
    onKey(this.screen.signal, (code) => this.press(code));
    const { timeS, car, camera } = momentIn(query, names);
    if (timeS !== undefined) this.timeline.pauseAt(this.timeline.tickAt(timeS));
    if (camera) this.screen.camera = camera;
    this.wanted = car;
    keepInAddress({ query, signal: this.screen.signal }, () => ({
      timeS: this.timeline.timeS,
      car: this.wanted ?? this.followedName(),
      camera: this.screen.camera,
    }));
    this.screen.run((elapsedS) => this.frame(elapsedS));
  }

  private followedName(): string | undefined {
    const driver = this.frameView?.timing.standings.find(({ seat }) => seat === this.picker.seat);
    return driver && this.recording.nameOf(driver.entry);
  }

  /** Only a replay from this server is of a session that its stewards know. */
  private report(): void {
    const sessionId = this.context.query.get("replay");
    const tick = Math.round(this.timeline.tick);
    const timeS = this.timeline.timeAt(tick);
    if (sessionId) openReportDialog(this.context, { sessionId, tick, timeS });
  }

  private menu(isGhost: boolean): Child[] {
    const { context, file } = this;
    const trial = linkTo("trial", fileQuery(context.query));
    return [
      linkButton(isGhost ? "Race this ghost" : "Drive this track", trial),
      !file.local && button("Download", () => saveFile(file.name, file.bytes)),
      isGhost &&
        !context.query.has("ghost") &&
        button("Upload", () => uploadGhost(context.signal, file.bytes)),
    ];
  }

  private verdictButton(verdict: CheckedVerdict | null): HTMLElement {
    if (!verdict)
      return button("Verify", () => verifyInDialog(this.context, this.file.bytes), "small");
    const show = () => openReport(this.screen.signal, this.file.name, verdictReport(verdict));
    const { title, look } = headingOf(verdict);
    return button(verdict.proof ? title : "Not verified", show, `small ${look}`);
  }

  private transport(verdict: CheckedVerdict | null): HTMLElement {
    this.speed.ariaLabel = "Speed";
    this.scrubber.oninput = () =>
      this.timeline.seek(this.timeline.tickAt(this.scrubber.valueAsNumber));
    return el(
      "div",
      "transport",
      this.playButton,
      this.clock,
      this.scrubber,
      this.speed,
      this.picker.element,
      button("Camera", () => this.screen.runCommand("camera"), "small"),
      button("Telemetry", () => this.telemetry.toggle(), "small"),
      this.verdictButton(verdict),
    );
  }

  private press(code: string): boolean {
    if (code === "Space") this.timeline.togglePlay();
    else if (code === "ArrowLeft") this.timeline.skip(-skipS);
    else if (code === "ArrowRight") this.timeline.skip(skipS);
    else if (code === "KeyT") this.telemetry.toggle();
    else return false;
    return true;
  }

  private frame(elapsedS: number): void {
    const { screen, picker, timeline, recording } = this;
    const lapsKnown = this.lapsKnown;
    timeline.advance(screen.inDialog ? 0 : elapsedS);
    this.telemetry.addLaps(recording.laps.slice(lapsKnown));
    this.lapsKnown = recording.laps.length;
    if (recording.fault && !this.hasToldFault) {
      this.hasToldFault = true;
      const end = formatMoment(timeline.endS);
      toast(`It plays only up to ${end}. ${sentence(recording.fault)}`, "bad");
    }
    this.showTransport();
    if (timeline.isSeeking) return;
    const request = { tick: timeline.tick, blend: screen.blend, focus: picker.seat };
    const frameView = (this.frameView = this.context.core.call("viewer_frame", request));
    screen.compose(frameView);
    const nameOf = (entry: number): string => recording.nameOf(entry);
    const hud = hudStateOf(frameView, picker.seat, nameOf, this.ghostCar.compose(frameView));
    const onTrack = hud.standings.filter(({ carId }) => screen.picture.find(carId));
    picker.update(onTrack);
    const wanted = onTrack.find(({ name }) => name === this.wanted);
    if (wanted) {
      picker.follow(wanted.carId);
      this.wanted = undefined;
    }
    screen.draw(picker.seat, frameView.timeS, hud);
    this.telemetry.traces.point(frameView.timing.focus?.lap?.distanceM);
  }

  private showTransport(): void {
    const { timeS, beginS, endS, atEnd, playing, isSeeking } = this.timeline;
    setText(this.playButton, atEnd ? "Again" : playing ? "Pause" : "Play");
    setText(this.clock, isSeeking ? "Seeking…" : `${formatMoment(timeS)} / ${formatMoment(endS)}`);
    Object.assign(this.scrubber, { min: beginS, max: endS, valueAsNumber: timeS });
  }
}

/** Waits for the user's word if the file is refused, or is not what its names suggest. */
async function checkFirst(context: PageContext, file: RaceFile): Promise<CheckedVerdict> {
  const place = el("div");
  const title = el("h2", "file-name", file.name);
  showNotice(context.root, title, place);
  const verdict = await verifyInto(place, file.bytes, context);
  if (!isClean(verdict)) {
    await new Promise((resolve) => {
      const anyway = !verdict.refusal?.unchecked && button("Play it anyway", () => resolve(null));
      place.append(actions(linkButton("Back", linkTo("trials"), "primary"), anyway));
    });
  }
  return verdict;
}

async function readToEnd({ root, signal }: PageContext, recording: Recording): Promise<void> {
  const betweenPaintsMs = 200;
  const progress = el("progress", { max: recording.ticks, ariaLabel: "Reading" });
  recording.readAhead(betweenPaintsMs);
  if (!recording.isRead) showNotice(root, el("p", {}, "Looking for the ghost's lap…"), progress);
  while (!recording.isRead) {
    progress.value = recording.readTicks;
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    recording.readAhead(betweenPaintsMs);
  }
}

export async function watchPage(context: PageContext): Promise<void> {
  showLayout(context, "trials");
  const file = await findFile(context);
  if (!file) throw new Error("this address names no ghost or replay");
  const verdict = file.local ? await checkFirst(context, file) : null;
  context.signal.throwIfAborted();
  const recording = new Recording(context.core, file.bytes);
  if (recording.header.isGhost) await readToEnd(context, recording);
  new Viewer(context, file, recording, verdict);
  if (verdict?.proof && isClean(verdict)) {
    toast(`Verified. The final hash is ${verdict.proof.finalHash}.`);
  }
}
