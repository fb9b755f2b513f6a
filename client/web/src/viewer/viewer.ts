// Plays a recording, and puts the picture, the controls and the panels together.
import type { PageContext } from "../app";
import type { FrameView, Incident } from "../core/calls";
import type { HudStanding, HudState } from "../hud/hud_state";
import { FocusPicker } from "../play/focus_picker";
import { GhostCar } from "../play/ghost_car";
import { formatMoment, type ReplayMoment } from "../play/moment";
import { openReportDialog } from "../play/reports";
import { hudStateOf } from "../play/scoreboard";
import { Screen } from "../play/screen";
import type { RaceFile } from "../store/files";
import { markNamesakes } from "../ui/content_report";
import { openReport } from "../ui/dialog";
import { button, facts, type Child } from "../ui/dom";
import { copyLink } from "../ui/share_link";
import { sentence } from "../ui/text";
import { toast } from "../ui/toast";
import type { CheckedVerdict } from "../ui/verdict_report";
import {
  addressOf,
  keepInAddress,
  pageThatLists,
  rememberExit,
  viewIn,
  type View,
} from "./address";
import { fileMenu, verdictButton } from "./file_buttons";
import { IncidentList } from "./incident_list";
import { Incidents } from "./incidents";
import { InputsPanel } from "./inputs_panel";
import { Panels } from "./panels";
import type { Recording } from "./recording";
import { SeekProgress } from "./seek_progress";
import { Telemetry } from "./telemetry";
import { Timeline } from "./timeline";
import { keyHelp, Transport } from "./transport";
import "./viewer.css";

interface Shown {
  frameView: FrameView;
  hud: HudState;
  onTrack: HudStanding[];
}

export class Viewer {
  private readonly screen: Screen;
  private readonly timeline: Timeline;
  private readonly picker: FocusPicker;
  private readonly ghostCar: GhostCar;
  private readonly incidents: Incidents;
  private readonly incidentList: IncidentList;
  private readonly inputs: InputsPanel;
  private readonly telemetry: Telemetry;
  private readonly panels: Panels;
  private readonly transport: Transport;
  private readonly progress: SeekProgress;

  /** It stays while a seek is under way. */
  private shown: Shown | null = null;
  /** What the address asked for, until that has been reached. */
  private link: Partial<ReplayMoment> | null;
  private hasOfferedInputs = false;
  private hasToldFault = false;

  constructor(
    private readonly context: PageContext,
    private readonly file: RaceFile,
    private readonly recording: Recording,
    verdict: CheckedVerdict | null,
  ) {
    const screen = (this.screen = this.openScreen());
    const { signal } = screen;
    const timeline = (this.timeline = new Timeline(recording));
    const picker = (this.picker = new FocusPicker(signal));
    const ghostCar = (this.ghostCar = new GhostCar(context.core, screen));
    const incidents = new Incidents(recording, timeline, (...where) => this.onIncident(...where));
    this.incidents = incidents;
    this.incidentList = new IncidentList(recording, incidents);
    this.inputs = new InputsPanel(recording, incidents);
    this.telemetry = new Telemetry({ recording, timeline, picker, ghostCar }, signal);
    this.panels = new Panels(
      [this.inputs.element, this.incidentList.element],
      this.telemetry.element,
    );
    this.transport = this.makeTransport(verdict);
    this.progress = new SeekProgress(recording, timeline);
    screen.view.append(this.progress.element);
    context.root.classList.add("viewer");
    context.root.append(this.transport.element, ...this.panels.elements);
    this.link = this.followAddress();
    screen.run((elapsedS) => this.frame(elapsedS));
  }

  private get view(): View {
    return {
      timeS: this.timeline.timeS,
      car: this.picker.name,
      camera: this.screen.camera,
      panel: this.telemetry.element.hidden ? undefined : "telemetry",
      ...this.telemetry.link.comparison,
    };
  }

  private openScreen(): Screen {
    const { context, recording } = this;
    const screen = new Screen(context, {
      drives: false,
      exit: rememberExit(pageThatLists(context.query, recording)),
      menu: () => this.menu(),
      report: () => this.report(),
    });
    if (context.query.has("replay")) {
      screen.corner.prepend(button("Report", () => this.report(), "small glass"));
    }
    screen.load(recording.header.venue);
    markNamesakes(context, screen.view, recording.header.venue);
    return screen;
  }

  private makeTransport(verdict: CheckedVerdict | null): Transport {
    const { context, screen, recording, timeline, incidents, panels } = this;
    const { query } = context;
    const copy = (): Promise<void> =>
      copyLink(screen.signal, "The link to this moment", addressOf(query, this.view));
    const camera = button("Camera", () => screen.runCommand("camera"), "small");
    return new Transport(screen.signal, {
      recording,
      timeline,
      incidents,
      panels,
      panelOf: {
        incidents: this.incidentList.element,
        inputs: this.inputs.element,
        telemetry: this.telemetry.element,
      },
      viewpoint: [this.picker.element, camera],
      copyLink: ["replay", "ghost", "result"].some((name) => query.has(name)) ? copy : null,
      verdict: verdictButton(context, this.file, verdict),
    });
  }

  /** It waits at the address's time, so that a steward sees the very moment. */
  private followAddress(): Partial<ReplayMoment> {
    const { query } = this.context;
    const link = viewIn(query, this.recording.drivers);
    if (link.timeS !== undefined) this.timeline.pauseAt(this.timeline.tickAt(link.timeS));
    if (link.car) this.picker.followDriver(link.car);
    if (link.camera) this.screen.camera = link.camera;
    if (link.panel) this.panels.offer(this.telemetry.element);
    this.telemetry.link.follow({ compare: link.compare, against: link.against });
    keepInAddress({ query, signal: this.screen.signal }, () => this.view);
    return link;
  }

  /** Only a replay from this server is of a session that its stewards know. */
  private report(): void {
    const sessionId = this.context.query.get("replay");
    const tick = Math.round(this.timeline.tick);
    const timeS = this.timeline.timeAt(tick);
    if (sessionId) openReportDialog(this.context, { sessionId, tick, timeS });
  }

  private menu(): Child[] {
    return [
      ...fileMenu(this.context, this.file, this.recording.header.isGhost),
      button("Keys", () => openReport(this.screen.signal, "Keys", facts(...keyHelp))),
    ];
  }

  private onIncident({ kind }: Incident, driver?: string): void {
    if (driver) this.picker.followDriver(driver);
    if (kind !== "contact") return;
    this.inputs.forgetChoice();
    // Only once, so that it stays closed for a user who has closed it.
    if (!this.hasOfferedInputs) this.panels.offer(this.inputs.element);
    this.hasOfferedInputs ||= !this.inputs.element.hidden;
  }

  private frame(elapsedS: number): void {
    const { screen, picker, timeline } = this;
    timeline.advance(screen.inDialog ? 0 : elapsedS);
    this.incidents.update();
    this.tellFault();
    if (!timeline.isSeeking) {
      this.shown = this.compose();
      this.inputs.update(screen.picture, this.shown.onTrack, picker.seat);
      this.checkLink();
    }
    if (this.shown) screen.draw(picker.seat, this.shown.frameView.timeS, this.shown.hud);
    this.telemetry.update(this.shown?.frameView);
    this.incidentList.update();
    this.progress.update(this.incidents.isSearching);
    this.transport.update();
  }

  private compose(): Shown {
    const { screen, picker, recording } = this;
    const focus = picker.seat;
    const request = { tick: this.timeline.tick, blend: screen.blend, focus };
    const frameView = recording.core.call("viewer_frame", request);
    screen.compose(frameView);
    this.ghostCar.compose(frameView);
    const nameOf = (entry: number): string => recording.nameOf(entry);
    const hud = hudStateOf(frameView, focus, nameOf, this.telemetry.benchmark(frameView));
    const onTrack = hud.standings.filter(({ carId }) => screen.picture.find(carId));
    picker.update(onTrack);
    // Or one picture would have another car's timing.
    return picker.seat === focus ? { frameView, hud, onTrack } : this.compose();
  }

  /** Once the address's moment is reached: shows its incident, or says what is not there. */
  private checkLink(): void {
    const { link, timeline } = this;
    this.link = null;
    if (link?.timeS === undefined) return;
    const linkedTick = timeline.tickAt(link.timeS);
    const incident = this.incidents.linkedTo(link.car);
    if (incident) {
      this.incidents.goTo(incident, link.car);
    } else if (timeline.atEnd && linkedTick > timeline.tick + 1 && !this.recording.fault) {
      toast(`It ends at ${formatMoment(timeline.endS)}, before the time in the address.`, "bad");
    } else if (link.car && link.car !== this.picker.name && timeline.tick > 0) {
      toast(`${link.car} is not on the track at this moment.`, "bad");
    }
  }

  private tellFault(): void {
    const { fault } = this.recording;
    if (!fault || this.hasToldFault) return;
    this.hasToldFault = true;
    toast(`It plays only up to ${formatMoment(this.timeline.endS)}. ${sentence(fault)}`, "bad");
  }
}
