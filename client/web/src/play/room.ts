// Driving or watching in a room.
import { api, ifAnswered, isLocked, type Room } from "../api";
import { goTo, linkTo, refresh, type PageContext } from "../app";
import type {
  ClientState,
  JoinRequest,
  LinkState,
  RoomUpdate,
  RoomFrameView,
  Roster,
  RosterLine,
  Venue,
} from "../core/calls";
import { offerExport } from "../driver/key_backup";
import { confirmName, renameForm } from "../driver/name_prompts";
import type { HudStanding, HudState } from "../hud/hud_state";
import { passwords } from "../store/passwords";
import { chosenCar, settings } from "../store/settings";
import { openReport } from "../ui/dialog";
import { button, el, setText, type Child } from "../ui/dom";
import { showLayout } from "../ui/layout";
import { inviteButton } from "../ui/invite";
import { askPassword } from "../ui/password";
import { attempt, toast } from "../ui/toast";
import { ChatPanel } from "./chat_panel";
import { Connection, nowS } from "./connection";
import { LastResult } from "./last_result";
import { PaddockPanel } from "./paddock_panel";
import { RoomCamera } from "./room_camera";
import { carlessNote, graceS, sessionNote } from "./session_note";
import { GhostCar } from "./ghost_car";
import { RoomGhost } from "./room_ghost";
import { LiveReports, type FrameTimes } from "./reports";
import { hudStateOf, pauseBanner } from "./scoreboard";
import { Screen } from "./screen";
import { championshipButton, SeasonWatcher } from "./season";
import { trialStandings } from "./trial_standings";

const isInHeat = (state: ClientState): boolean => state === "driving" || state === "watching";

/** In a time trial, a reset ends one run just before the next starts. A spectator waits longest. */
const betweenRunsS = 3;

class RoomView {
  private readonly screen: Screen;
  private readonly connection: Connection;
  private readonly paddock: PaddockPanel;
  private readonly camera: RoomCamera;
  private readonly ghostCar: GhostCar;
  /** Only for a driver in a time trial. */
  private readonly ghost: RoomGhost | null;
  private readonly chat: ChatPanel;
  private readonly reports: LiveReports;
  private readonly reportButton = button("Report", () => this.report(), "small glass");
  private readonly lastResult: LastResult;
  private readonly resultButton = button("Result", () => this.showResult(), "small glass");
  private readonly seasons: SeasonWatcher;
  private readonly note = el("span", { role: "status" });

  private state: ClientState = "joining";
  private link: LinkState = "connecting";
  private roster: Roster | null = null;
  private venue: Venue | null = null;
  /** Of the latest session, also once it has ended. */
  private lines: RosterLine[] = [];
  /** By entry. */
  private names = new Map<number | undefined, string>();
  /** The one chosen, which a session that is under way does not heed. */
  private car = 0;
  private seat = 0;
  private shown: FrameTimes = { timeS: 0, startS: 0 };
  private waiting = true;
  private lastHeat: { track: string; seenS: number } | null = null;

  constructor(
    private readonly context: PageContext,
    private room: Room,
    private readonly request: JoinRequest,
  ) {
    const drives = !request.spectator;
    this.screen = new Screen(context, {
      drives,
      exit: linkTo("rooms"),
      onLeave: () => (this.connection.isLeaving = true),
      menu: () => this.menu(),
      report: () => this.report(),
    });
    const { signal } = this.screen;
    this.camera = new RoomCamera(signal, (driver) => this.follow(driver));
    const key = drives ? context.driver.publicKey : undefined;
    this.lastResult = new LastResult(context.core, room.name, key, signal);
    this.ghostCar = new GhostCar(context.core, this.screen);
    const hasGhost = drives && room.mode === "time-trial";
    this.ghost = hasGhost ? new RoomGhost(context, room, this.ghostCar) : null;
    const choices = {
      chooseCar: (car: number) => this.chooseCar(car),
      toggleReady: () => this.choose(this.car, !this.waiting),
    };
    this.paddock = new PaddockPanel(
      drives,
      choices,
      this.lastResult,
      inviteButton(signal, room.name),
    );
    this.seasons = new SeasonWatcher(room.name, key ?? null);
    this.reports = new LiveReports(context, room.name);
    this.chat = new ChatPanel(signal, {
      say: drives ? (text) => this.say(text) : null,
      isDriving: () => this.state === "driving",
    });
    this.screen.corner.prepend(this.resultButton, this.reportButton, this.chat.toggle);
    this.screen.view.append(
      el("div", "strip", this.note, this.camera.element),
      this.paddock.element,
      this.chat.element,
    );
    context.signal.addEventListener("abort", () => this.mentionKeptCar());
    this.connection = new Connection(
      context.core,
      request,
      (update) => this.onUpdate(update),
      signal,
    );
    // Nothing is lost by leaving such a trial, and a car that was kept could not be changed.
    this.connection.isLeaving = this.isEndless;
    this.screen.run((elapsedS, frameS) => this.frame(elapsedS, frameS));
  }

  private get isEndless(): boolean {
    return this.room.mode === "time-trial" && this.room.lap_limit === null;
  }

  /** Stewards do not judge a time trial. */
  private get canReport(): boolean {
    return this.state === "driving" && this.room.mode === "race";
  }

  private report(): void {
    if (this.canReport) attempt(() => this.reports.mark(this.shown));
  }

  private follow(driver: string): void {
    this.connection.handle(this.context.core.call("room_follow", { driver, nowS: nowS() }));
  }

  private showResult(): void {
    openReport(this.screen.signal, "Last result", this.lastResult.report());
  }

  private say(text: string): void {
    this.connection.handle(this.context.core.call("room_say", { text, nowS: nowS() }));
  }

  /** As after the browser's Back. */
  private mentionKeptCar(): void {
    const isKept = this.state === "driving" && !this.camera.isFree && !this.connection.isLeaving;
    if (isKept && this.room.pace === "realtime") {
      toast(`Your car waits for ${graceS} s. Go forward, or press Drive, to take it again.`);
    }
  }

  private fail(reason: string): void {
    const rename = !this.request.spectator && renameForm(this.context.driver, reason);
    if (!rename && reason.includes("password")) passwords.forgetRoom(this.room.name);
    const { championship } = this.seasons.season?.room ?? this.room;
    const title = this.venue ? "You have left the room" : "You cannot join";
    this.screen.fail(title, reason, rename || (championship && championshipButton(championship)));
  }

  private menu(): Child[] {
    const label = isInHeat(this.state) && !this.isEndless ? "Car for the next session" : "Car";
    const choosesCar = !this.seasons.season?.entry?.car;
    return [
      this.ghost?.field(),
      ...this.reports.noteButtons(),
      choosesCar && this.venue && this.paddock.carField(label, this.venue, this.car),
      inviteButton(this.screen.signal, this.room.name),
    ];
  }

  private chooseCar(car: number): void {
    settings.car = this.venue!.cars[car]!.name;
    // No next session will come, so the driver leaves and joins in the new car.
    if (this.isEndless && this.roster?.underWay) return refresh();
    this.choose(car, this.waiting);
    this.paddock.markCar(car);
  }

  private choose(car: number, waiting: boolean): void {
    this.waiting = waiting;
    this.connection.handle(this.context.core.call("room_choose", { car, waiting, nowS: nowS() }));
  }

  private onUpdate(update: RoomUpdate): void {
    if (update.state === "failed") {
      this.state = update.state;
      return this.fail(update.error);
    }
    if (this.state === "joining" && update.state !== "joining") this.onJoined();
    const hasEnded =
      isInHeat(this.state) && (update.state === "waiting" || update.link === "stopped");
    this.link = update.link;
    this.state = update.state;
    this.car = update.car;
    this.chat.update(update);
    if (update.venue) this.onVenue(update.venue);
    if (update.roster) this.onRoster(update.roster);
    if (hasEnded && this.room.mode === "race") this.witnessRace();
    if (isInHeat(update.state)) this.lastHeat = { track: this.venue!.name, seenS: nowS() };
    // Ready counts for one session. By its end, the server may already have started the next.
    if (isInHeat(update.state) && !this.waiting) this.choose(this.car, true);
  }

  private onVenue(venue: Venue): void {
    this.venue = venue;
    this.screen.load(venue);
    this.paddock.showCars(venue, this.car);
  }

  /** The server may have started again with other settings, and sessions may have ended. */
  private onJoined(): void {
    void this.lastResult.lookUp();
    if (!this.venue) return;
    void ifAnswered(api.room(this.room.name)).then((room) => {
      if (!room || isLocked(room) || this.screen.signal.aborted) return;
      if (room.mode === this.room.mode) this.room = room;
      else refresh();
    });
  }

  /** One without a room's name says that the connection which it described has gone. */
  private onRoster(roster: Roster): void {
    const before = this.roster;
    this.roster = roster.room ? roster : null;
    if (before?.underWay && !roster.underWay) {
      if (before.mode === "time-trial" && (roster.room || this.link === "stopped"))
        this.witness("time-trial", this.trialStandings(this.ownName));
      void this.lastResult.lookUp();
    }
    if (!roster.room) return;
    this.ghost?.onRoster(roster);
    if (roster.hold !== before?.hold) this.seasons.hurry();
    if (!roster.underWay) return;
    this.lines = roster.lines;
    this.names = new Map(roster.lines.map(({ entry, name }) => [entry, name]));
  }

  /** An entrant in a championship drives under the name of its entry. */
  private get ownName(): string {
    return this.seasons.season?.entry?.name ?? this.request.name;
  }

  /** Before the next message, which may bring another track. */
  private witnessRace(): void {
    const still = { nowS: nowS(), elapsedS: 0, blend: false, focus: 0 };
    const { frameView } = this.context.core.call("room_frame", still);
    if (frameView) this.witness(frameView.timing.session!.kind, this.hudState(frameView).standings);
  }

  private witness(session: string, standings: readonly HudStanding[]): void {
    if (!this.lastHeat) return;
    const rows = standings.map((row) => ({ ...row, isOwn: row.name === this.ownName }));
    const tally = this.context.core.call("room_tally", {});
    this.lastResult.witness({ session, track: this.lastHeat.track, rows, tally });
  }

  private trialStandings(shownName: string): HudStanding[] {
    const cars = this.venue!.cars.map(({ name }) => name);
    return trialStandings(this.lines, cars, shownName);
  }

  private hudState(frameView: RoomFrameView): HudState {
    const nameOf = (entry: number): string => this.names.get(entry) ?? "";
    const seat = this.camera.seatIn(frameView);
    const hud = hudStateOf(frameView, seat, nameOf, this.ghostCar.compose(frameView));
    if (!frameView.timing.session) {
      hud.standings = this.trialStandings(frameView.driver || this.ownName);
    }
    if (frameView.pause) hud.banner = pauseBanner(frameView.pause);
    const { link } = this;
    const state = link === "connected" || link === "stalled" ? link : "reconnecting";
    return {
      ...hud,
      connection: { state, leadMs: frameView.realTime ? frameView.leadS * 1000 : 0 },
    };
  }

  private frame(elapsedS: number, frameS: number): void {
    const { screen, connection, camera } = this;
    const drives = this.state === "driving" && !camera.isFree;
    const { frameView, ...update } = this.context.core.call("room_frame", {
      ...screen.readInput(elapsedS, drives ? this.seat : null),
      elapsedS,
      nowS: frameS,
      blend: screen.blend,
      focus: camera.picked,
      looksElsewhere: camera.isFree,
    });
    connection.handle(update);
    if (screen.signal.aborted) return;

    if (frameView) this.ghost?.follow(this.venue!, frameView.firstModel);
    if (drives && frameView?.timing.focus?.bestLap) offerExport(this.context.driver);
    screen.compose(frameView, frameView?.firstModel);
    const hud = frameView && this.hudState(frameView);
    this.seat = camera.seatIn(frameView);
    this.shown = frameView ?? this.shown;
    const inPaddock = this.isInPaddock;
    if (!frameView || inPaddock) camera.rest();
    else if (frameView.timing.session) camera.offerCars(frameView, hud!.standings, screen.picture);
    else camera.offerDrivers(frameView, this.lines);
    this.showPanels(inPaddock ? undefined : frameView);
    screen.draw(this.seat, frameView?.timeS ?? frameS, hud);
  }

  private get isInPaddock(): boolean {
    const isBetweenRuns =
      this.roster?.mode === "time-trial" &&
      this.roster.underWay &&
      nowS() < (this.lastHeat?.seenS ?? -Infinity) + betweenRunsS;
    return !isInHeat(this.state) && !isBetweenRuns;
  }

  /** Without a `frameView`, the user is in the paddock. */
  private showPanels(frameView: RoomFrameView | undefined): void {
    const { roster, venue, link, waiting } = this;
    this.paddock.element.hidden = frameView !== undefined;
    this.screen.view.classList.toggle("resting", !frameView);
    this.chat.showBanner(frameView?.pause ? pauseBanner(frameView.pause) : "");
    this.reportButton.hidden = !this.canReport;
    this.resultButton.hidden = !frameView || !this.lastResult.summary;
    setText(this.note, frameView ? this.noteOn(frameView) : "");
    if (frameView) return;
    // A reload can give a room a championship, which then holds it as an admin does.
    const isHeld = roster?.hold === "admin";
    if (isHeld || this.seasons.season || this.room.championship) this.seasons.poll();
    const ownLine = roster?.lines.find(({ name, here }) => here && name === this.ownName);
    const { season } = this.seasons;
    this.paddock.show({
      link,
      roster,
      venue,
      waiting,
      ownLine,
      season,
      waitFor: this.room.wait_for,
    });
  }

  private noteOn(frameView: RoomFrameView): string {
    const { seat, timing } = frameView;
    const hasCar = seat !== undefined && this.screen.picture.find(seat) !== undefined;
    if (this.request.spectator || hasCar || !timing.session) return sessionNote(frameView);
    const own = timing.standings.find(({ entry }) => this.names.get(entry) === this.ownName);
    return carlessNote(frameView, own);
  }
}

async function enter(context: PageContext, spectator: boolean): Promise<void> {
  const { core, driver, signal } = context;
  showLayout(context, "rooms");
  const name = context.query.get("room");
  const room = name ? await api.room(name) : (await api.rooms())[0]!;
  signal.throwIfAborted();
  const password = room.has_password ? passwords.ofRoom(room.name) : "";
  if (isLocked(room) || password === undefined) {
    const reason = `Give the password of ${room.name} to ${spectator ? "watch" : "drive"}.`;
    const isGiven = await askPassword(signal, "This room is locked", reason, room.name);
    signal.throwIfAborted();
    return isGiven ? enter(context, spectator) : goTo("rooms");
  }

  if (!spectator && !(await confirmName(context))) return goTo("rooms");

  // A room takes each key and each name once, and the user may be driving in another tab.
  const { secret } = spectator ? core.call("key_generate", {}) : driver;
  const guest = `Spectator ${core.call("key_describe", { secret }).publicKey.slice(0, 6)}`;
  const who = { name: spectator ? guest : driver.name, secret, spectator };
  new RoomView(context, room, { ...who, room: room.name, password, carName: chosenCar(room.cars) });
}

export const drivePage = (context: PageContext): Promise<void> => enter(context, false);
export const spectatePage = (context: PageContext): Promise<void> => enter(context, true);
