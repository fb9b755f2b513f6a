// Driving or watching in a room.
import { exactName, type Room } from "../api";
import { linkTo, refresh, type PageContext } from "../app";
import { broadcastLinkButton } from "../broadcast/link";
import type { JoinRequest, RoomFrameView, RoomUpdate, Roster } from "../core/calls";
import { startReminding } from "../driver/key_backup";
import { renameForm } from "../driver/name_prompts";
import type { HudStanding, HudState } from "../hud/hud_state";
import { PitMenu } from "../pits/pit_menu";
import { PitPlan } from "../pits/pit_plan";
import { startFields } from "../pits/start_fields";
import { passwords } from "../store/passwords";
import { settings } from "../store/settings";
import { openReport } from "../ui/dialog";
import { button, el, setText, type Child } from "../ui/dom";
import { inviteButton } from "../ui/invite";
import { attempt, toast } from "../ui/toast";
import { ChatPanel } from "./chat_panel";
import { nowS } from "./connection";
import { GhostCar } from "./ghost_car";
import { LastResult } from "./last_result";
import { PaddockPanel } from "./paddock_panel";
import { LiveReports, type FrameTimes } from "./reports";
import { RoomCamera } from "./room_camera";
import { RoomClient, type RoomEvents } from "./room_client";
import { RoomGhost } from "./room_ghost";
import { hudStateOf, pauseBanner } from "./scoreboard";
import { Screen } from "./screen";
import { championshipButton, SeasonWatcher } from "./season";
import { carlessNote, graceS, sessionNote } from "./session_note";
import { strip } from "./strip";
import { trialStandings } from "./trial_standings";

/** In a time trial, a reset ends one run just before the next starts. A spectator waits longest. */
const betweenRunsS = 3;

export class RoomView {
  private readonly screen: Screen;
  private readonly client: RoomClient;
  private readonly paddock: PaddockPanel;
  private readonly camera: RoomCamera;
  private readonly ghostCar: GhostCar;
  /** Only for a driver in a time trial. */
  private readonly ghost: RoomGhost | null;
  private readonly chat: ChatPanel;
  private readonly reports: LiveReports;
  private readonly reportButton = button("Report", () => this.report(), "small glass");
  private readonly resultButton = button("Last result", () => this.showResult());
  private readonly lastResult: LastResult;
  private readonly seasons: SeasonWatcher;
  private readonly pitPlan: PitPlan;
  private readonly note = el("span", { role: "status" });
  private seat = 0;
  private shown: FrameTimes = { timeS: 0, startS: 0 };

  constructor(
    private readonly context: PageContext,
    room: Room,
    private readonly request: JoinRequest,
  ) {
    const drives = !request.spectator;
    const key = drives ? context.driver.publicKey : undefined;
    this.pitPlan = new PitPlan(room.name);
    this.screen = new Screen(context, {
      drives,
      exit: linkTo("rooms"),
      onLeave: (click) => this.leave(click),
      menu: () => this.menu(),
      report: () => this.report(),
      pitMenu: drives ? new PitMenu(this.pitPlan) : undefined,
    });
    const { signal } = this.screen;
    this.camera = new RoomCamera(signal, (driver) => this.client.follow(driver));
    this.lastResult = new LastResult(context.core, room, key, signal);
    this.ghostCar = new GhostCar(context.core, this.screen);
    const hasGhost = drives && room.mode === "time-trial";
    this.ghost = hasGhost ? new RoomGhost(context, room, this.ghostCar) : null;
    const choices = {
      chooseCar: (car: number) => this.chooseCar(car),
      toggleReady: () => this.client.choose(this.client.car, !this.client.waiting),
    };
    const invite = inviteButton(signal, exactName(room));
    this.paddock = new PaddockPanel(drives, choices, this.lastResult, invite);
    this.seasons = new SeasonWatcher(exactName(room), key ?? null);
    this.reports = new LiveReports(context, exactName(room));
    this.chat = new ChatPanel(signal, {
      say: drives ? (text) => this.client.say(text) : null,
      isDriving: () => this.client.state === "driving",
    });
    this.screen.corner.prepend(this.reportButton, this.chat.toggle);
    this.screen.view.append(
      strip(this.screen, this.note, this.camera.element),
      this.paddock.element,
      this.chat.element,
    );
    this.client = new RoomClient(context.core, room, request, this.events(), signal);
    context.signal.addEventListener("abort", () => this.mentionKeptCar());
    this.screen.run((elapsedS, frameS) => this.frame(elapsedS, frameS));
  }

  private events(): RoomEvents {
    return {
      update: (update, rosterBefore) => this.onUpdate(update, rosterBefore),
      join: () => void this.lastResult.lookUp(),
      raceEnd: () => this.witnessRace(),
      trialEnd: () => this.witness("time-trial", this.trialStandings(this.ownName)),
      fail: (reason) => this.fail(reason),
    };
  }

  /** An entrant in a championship drives under the name of its entry. */
  private get ownName(): string {
    return this.seasons.season?.entry?.name ?? this.request.name;
  }

  private get isAtTheWheel(): boolean {
    return this.client.state === "driving" && !this.camera.isFree;
  }

  /** Stewards do not judge a time trial. */
  private get canReport(): boolean {
    return this.client.state === "driving" && this.client.room.mode === "race";
  }

  private get isInPaddock(): boolean {
    const { roster, lastHeat, isInHeat } = this.client;
    const isRecent = lastHeat !== null && nowS() < lastHeat.seenS + betweenRunsS;
    return !isInHeat && !(roster?.mode === "time-trial" && roster.underWay && isRecent);
  }

  private report(): void {
    if (this.canReport) attempt(() => this.reports.mark(this.shown));
  }

  private showResult(): void {
    openReport(this.screen.signal, "Last result", this.lastResult.report());
  }

  /** The room leaves the history too, or Back would join it again. */
  private leave(click: Event): void {
    click.preventDefault();
    this.client.connection.isLeaving = true;
    location.replace(linkTo("rooms"));
  }

  /** As after the browser's Back. It comes later, or it would go with this page's notes. */
  private mentionKeptCar(): void {
    const { connection, room } = this.client;
    if (!this.isAtTheWheel || connection.isLeaving || room.pace !== "realtime") return;
    const note = `Your car waits for ${graceS} s. Go forward, or press Drive, to take it again.`;
    setTimeout(() => toast(note));
  }

  private fail(reason: string): void {
    const { room, venue } = this.client;
    if (room.mode === "race" && /full, with \d+ spectators/.test(reason))
      return this.turnToBroadcast();
    const rename = !this.request.spectator && renameForm(this.context.driver, reason);
    if (!rename && reason.includes("password")) passwords.forgetRoom(room.name);
    const { championship } = this.seasons.season?.room ?? room;
    const title = venue ? "You have left the room" : "You cannot join";
    this.screen.fail(title, reason, rename || (championship && championshipButton(championship)));
  }

  /** The note comes later, or it would go with this page's. */
  private turnToBroadcast(): void {
    const note = "Every place for a spectator is taken, so this is the room's broadcast.";
    this.context.signal.addEventListener("abort", () => setTimeout(() => toast(note)));
    location.replace(linkTo("broadcast", { room: exactName(this.client.room) }));
  }

  private menu(): Child[] {
    const { isInHeat, isEndless, venue, car, room } = this.client;
    const label = isInHeat && !isEndless ? "Car for the next session" : "Car";
    const choosesCar = !this.seasons.season?.entry?.car;
    return [
      this.resultButton,
      this.ghost?.field(),
      ...this.reports.noteButtons(),
      choosesCar && venue && this.paddock.carField(label, venue, car),
      ...this.startFields(),
      inviteButton(this.screen.signal, exactName(room)),
      room.mode === "race" && broadcastLinkButton(this.screen.signal, exactName(room)),
    ];
  }

  private startFields(): HTMLElement[] {
    return this.request.spectator ? [] : startFields(this.pitPlan, this.client.room);
  }

  private chooseCar(car: number): void {
    const { client } = this;
    settings.car = client.venue!.cars[car]!.name;
    // No next session will come, so the driver leaves and joins in the new car.
    if (client.isEndless && client.roster?.underWay) return refresh();
    client.choose(car, client.waiting);
    this.paddock.markCar(car);
  }

  private onUpdate(update: RoomUpdate, rosterBefore: Roster | null): void {
    const { venue, roster } = update;
    this.chat.update(update);
    if (venue) {
      this.screen.load(venue);
      this.paddock.showCars(venue, update.car);
    }
    if (!roster?.room) return;
    this.ghost?.onRoster(roster);
    if (roster.hold !== rosterBefore?.hold) this.seasons.hurry();
    if (!roster.underWay) this.pitPlan.forgetStop();
    if (rosterBefore?.underWay && !roster.underWay) void this.lastResult.lookUp();
  }

  private witnessRace(): void {
    const still = { nowS: nowS(), elapsedS: 0, blend: false, focus: 0 };
    const { frameView } = this.context.core.call("room_frame", still);
    if (frameView) this.witness(frameView.timing.session!.kind, this.hudState(frameView).standings);
  }

  private witness(session: string, standings: readonly HudStanding[]): void {
    const { lastHeat } = this.client;
    if (!lastHeat) return;
    const rows = standings.map((row) => ({ ...row, isOwn: row.name === this.ownName }));
    const tally = this.context.core.call("room_tally", {});
    this.lastResult.witness({ session, track: lastHeat.track, rows, tally });
  }

  private trialStandings(shownName: string): HudStanding[] {
    const cars = this.client.venue!.cars.map(({ name }) => name);
    return trialStandings(this.client.lines, cars, shownName);
  }

  private hudState(frameView: RoomFrameView): HudState {
    const { link, nameOf } = this.client;
    const seat = this.camera.seatIn(frameView);
    const hud = hudStateOf(frameView, seat, nameOf, this.ghostCar.compose(frameView));
    if (!frameView.timing.session) {
      hud.standings = this.trialStandings(frameView.driver || this.ownName);
    }
    if (frameView.pause) hud.banner = pauseBanner(frameView.pause);
    const state = link === "connected" || link === "stalled" ? link : "reconnecting";
    return {
      ...hud,
      wantsStop: this.isAtTheWheel ? this.pitPlan.wantsStop : undefined,
      connection: { state, leadMs: frameView.realTime ? frameView.leadS * 1000 : 0 },
    };
  }

  private frame(elapsedS: number, frameS: number): void {
    const { screen, client, camera, isAtTheWheel } = this;
    const frameView = client.frame({
      ...screen.readInput(elapsedS, isAtTheWheel ? this.seat : null),
      ...this.pitPlan.request,
      elapsedS,
      nowS: frameS,
      blend: screen.blend,
      focus: camera.picked,
      looksElsewhere: camera.isFree,
    });
    if (screen.signal.aborted) return;

    this.pitPlan.follow(isAtTheWheel ? frameView : undefined);
    if (frameView) this.ghost?.follow(client.venue!, frameView.firstModel);
    if (isAtTheWheel && frameView?.timing.focus?.bestLap) startReminding();
    screen.compose(frameView, frameView?.firstModel);
    const hud = frameView && this.hudState(frameView);
    this.seat = camera.seatIn(frameView);
    this.shown = frameView ?? this.shown;
    const live = this.isInPaddock ? undefined : frameView;
    if (!live) camera.rest();
    else if (live.timing.session) camera.offerCars(live, hud!.standings, screen.picture);
    else camera.offerDrivers(live, client.lines);
    this.showPanels(live);
    screen.draw(this.seat, frameView?.timeS ?? frameS, hud);
  }

  /** Without a live view, the user is in the paddock. */
  private showPanels(live: RoomFrameView | undefined): void {
    this.paddock.element.hidden = live !== undefined;
    this.screen.view.classList.toggle("resting", !live);
    this.chat.showBanner(live?.pause ? pauseBanner(live.pause) : "");
    this.reportButton.hidden = !this.canReport;
    this.resultButton.hidden = !this.lastResult.summary;
    setText(this.note, live ? this.noteOn(live) : "");
    if (!live) this.showPaddock();
  }

  private showPaddock(): void {
    const { room, roster, venue, link, waiting } = this.client;
    const { season } = this.seasons;
    // A reload can give a room a championship, which then holds it as an admin does.
    if (roster?.hold === "admin" || season || room.championship) this.seasons.poll();
    const ownLine = roster?.lines.find(({ name, here }) => here && name === this.ownName);
    this.paddock.offerStart(room, this.pitPlan.start, () => this.startFields());
    this.paddock.show({ link, roster, venue, waiting, ownLine, season, waitFor: room.wait_for });
  }

  private noteOn(frameView: RoomFrameView): string {
    const { seat, timing } = frameView;
    const hasCar = seat !== undefined && this.screen.picture.find(seat) !== undefined;
    if (this.request.spectator || hasCar || !timing.session) return sessionNote(frameView);
    const own = timing.standings.find((standing) =>
      seat === undefined
        ? this.client.nameOf(standing.entry) === this.ownName
        : standing.seat === seat,
    );
    return carlessNote(frameView, own);
  }
}
