// Plays a replay or a ghost. One from the user's disk is verified first.
import { ticksPerSecond } from "../api";
import { linkTo, type PageContext } from "../app";
import { onKey } from "../input/keyboard";
import { FocusPicker } from "../play/focus_picker";
import { GhostCar } from "../play/ghost_car";
import { openReportDialog, tickAt } from "../play/reports";
import { hudStateOf } from "../play/scoreboard";
import { Screen } from "../play/screen";
import { findFile, saveFile, type RaceFile } from "../store/files";
import { markNamesakes } from "../ui/content_report";
import { openReport } from "../ui/dialog";
import { actions, button, el, linkButton, select, setText, type Child } from "../ui/dom";
import { showLayout, showNotice } from "../ui/layout";
import { formatClock, sentence } from "../ui/text";
import { toast } from "../ui/toast";
import { uploadGhost } from "../ui/upload";
import { verifyInDialog, verifyInto } from "../ui/verdict";
import { headingOf, isClean, verdictReport, type CheckedVerdict } from "../ui/verdict_report";
import { Telemetry } from "./telemetry";
import "./viewer.css";

const speeds = [0.05, 0.1, 0.25, 0.5, 1, 2, 4];
const skipS = 5;

/** Of each frame, for reading ahead: as a rule, and while a seek waits for it. */
const scanningMs = { idle: 3, seeking: 50 };

class Viewer {
  private readonly screen: Screen;
  private readonly picker: FocusPicker;
  private readonly ghostCar: GhostCar;
  private readonly telemetry: Telemetry;
  private readonly names: string[];
  private readonly playButton = button("Pause", () => this.togglePlay(), "small primary play");
  private readonly scrubber = el("input", { type: "range", step: "any", ariaLabel: "Time" });
  private readonly clock = el("span", "clock");
  private readonly speed = select(
    speeds.map((speed) => [String(speed), `${speed}×`]),
    "1",
    () => {},
  );

  private durationS: number;
  private scannedS = 0;
  private isScanned = false;
  private seekingS: number | null = null;
  private timeS = 0;
  private playing = true;
  private atEnd = false;

  constructor(
    private readonly context: PageContext,
    private readonly file: RaceFile,
    verdict: CheckedVerdict | null,
  ) {
    const { core } = context;
    const { venue, durationS, isGhost, names } = core.call("viewer_open", { file: file.bytes });
    this.durationS = durationS;
    this.names = names;
    const exit = linkTo(
      context.query.has("replay")
        ? "results"
        : context.query.has("ghost")
          ? "leaderboard"
          : "trials",
    );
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
      this.seek(timeS);
    };
    this.telemetry = new Telemetry({ core, venue, names, ghostCar: this.ghostCar, jump });
    context.root.append(this.transport(verdict), this.telemetry.element);
    onKey(this.screen.signal, (code) => this.press(code));
    this.openAt(context.query.get("tick"));
    this.screen.run((elapsedS) => this.frame(elapsedS));
  }

  /** It waits there, so that a steward sees the very moment that was reported. */
  private openAt(tick: string | null): void {
    if (tick === null) return;
    if (!/^\d+$/.test(tick)) {
      toast("The tick in this address is wrong; expected a whole number.", "bad");
      return;
    }
    this.playing = false;
    // A seek rounds up to a tick, and a blended picture at rest shows the one before that.
    const ticks = Number(tick) + (this.screen.blend ? 0.5 : -0.5);
    this.seek(Math.min(ticks / ticksPerSecond, this.durationS));
  }

  /** Only a replay from this server is of a session that its stewards know. */
  private report(): void {
    const sessionId = this.context.query.get("replay");
    const tick = tickAt(this.seekingS ?? this.timeS);
    if (sessionId) openReportDialog(this.context, { sessionId, tick });
  }

  private menu(isGhost: boolean): Child[] {
    const { context, file } = this;
    const trial = linkTo("trial", Object.fromEntries(context.query));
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
    this.scrubber.max = String(this.durationS);
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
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
    if (code === "Space") this.togglePlay();
    else if (code === "ArrowLeft") this.seek(this.timeS - skipS);
    else if (code === "ArrowRight") this.seek(this.timeS + skipS);
    else if (code === "KeyT") this.telemetry.toggle();
    else return false;
    return true;
  }

  private togglePlay(): void {
    if (this.atEnd) this.seek(0);
    this.playing = this.atEnd || !this.playing;
  }

  private seek(timeS: number): void {
    this.seekingS = Math.max(timeS, 0);
  }

  private scan(): void {
    const untilMs = performance.now() + scanningMs[this.seekingS === null ? "idle" : "seeking"];
    while (!this.isScanned) {
      const { scannedS, done, fault, laps } = this.context.core.call("viewer_scan", {});
      this.scannedS = scannedS;
      this.isScanned = done;
      this.telemetry.addLaps(laps);
      if (fault) {
        this.durationS = scannedS;
        this.scrubber.max = String(scannedS);
        toast(`It plays only up to ${formatClock(scannedS)}. ${sentence(fault)}`, "bad");
      }
      if (performance.now() >= untilMs) break;
    }
  }

  private frame(elapsedS: number): void {
    const { core } = this.context;
    const { screen, picker } = this;
    this.scan();
    if (this.seekingS !== null && (this.isScanned || this.seekingS <= this.scannedS)) {
      core.call("viewer_seek", { timeS: this.seekingS });
      this.seekingS = null;
    }
    const runs = this.playing && this.seekingS === null && !screen.inDialog;
    const frameView = core.call("viewer_frame", {
      elapsedS: runs ? elapsedS * Number(this.speed.value) : 0,
      blend: screen.blend,
      focus: picker.seat,
    });
    this.timeS = frameView.timeS;
    this.atEnd = frameView.atEnd;
    screen.compose(frameView);
    const nameOf = (entry: number): string => this.names[entry] ?? "";
    const hud = hudStateOf(frameView, picker.seat, nameOf, this.ghostCar.compose(frameView));
    picker.update(hud.standings.filter(({ carId }) => screen.picture.find(carId)));
    screen.draw(picker.seat, frameView.timeS, hud);
    this.telemetry.traces.point(frameView.timing.focus?.lap?.distanceM);
    this.showTransport();
  }

  private showTransport(): void {
    const shownS = this.seekingS ?? this.timeS;
    const time = `${formatClock(shownS)} / ${formatClock(this.durationS)}`;
    setText(this.playButton, this.atEnd ? "Again" : this.playing ? "Pause" : "Play");
    setText(this.clock, this.seekingS === null ? time : "Seeking…");
    this.scrubber.valueAsNumber = shownS;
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

export async function watchPage(context: PageContext): Promise<void> {
  showLayout(context, "trials");
  const file = await findFile(context.query);
  if (!file) throw new Error("this address names no ghost or replay");
  const verdict = file.local ? await checkFirst(context, file) : null;
  context.signal.throwIfAborted();
  new Viewer(context, file, verdict);
  if (verdict?.proof && isClean(verdict)) {
    toast(`Verified. The final hash is ${verdict.proof.finalHash}.`);
  }
}
