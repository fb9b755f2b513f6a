// Driving or watching in a room.
import { api, isLocked, type Room } from "../api";
import { goTo, linkTo, refresh, type PageContext } from "../app";
import type {
  ClientState,
  JoinRequest,
  LinkState,
  RoomUpdate,
  RoomFrameView,
  Roster,
  Venue,
} from "../core/calls";
import { offerExport } from "../driver/key_backup";
import { confirmName, renameForm } from "../driver/name_prompts";
import type { HudState } from "../hud/hud_state";
import { passwords } from "../store/passwords";
import { chosenCar, settings } from "../store/settings";
import { button, el, setText, type Child } from "../ui/dom";
import { showLayout } from "../ui/layout";
import { inviteButton } from "../ui/invite";
import { askPassword } from "../ui/password";
import { attempt } from "../ui/toast";
import { ChatPanel } from "./chat_panel";
import { FocusPicker } from "./focus_picker";
import { Connection, nowS } from "./connection";
import { PaddockPanel, type LastSession } from "./paddock_panel";
import { GhostCar } from "./ghost_car";
import { RoomGhost } from "./room_ghost";
import { LiveReports, type FrameTimes } from "./reports";
import { hudStateOf, pauseBanner, sessionClock, trialStandings } from "./scoreboard";
import { Screen } from "./screen";
import { championshipButton, SeasonWatcher } from "./season";

const isInHeat = (state: ClientState): boolean => state === "driving" || state === "watching";

class RoomView {
  private readonly screen: Screen;
  private readonly connection: Connection;
  private readonly paddock: PaddockPanel;
  private readonly picker: FocusPicker;
  private readonly ghostCar: GhostCar;
  /** Only for a driver in a time trial. */
  private readonly ghost: RoomGhost | null;
  private readonly chat: ChatPanel;
  private readonly reports: LiveReports;
  private readonly reportButton = button("Report", () => this.report(), "small glass");
  private readonly seasons: SeasonWatcher;
  private readonly note = el("span", { role: "status" });

  private state: ClientState = "joining";
  private link: LinkState = "connecting";
  private roster: Roster | null = null;
  private venue: Venue | null = null;
  /** By entry, of the session that the roster describes. */
  private names = new Map<number | undefined, string>();
  /** The one chosen, which a session that is under way does not heed. */
  private car = 0;
  private seat = 0;
  private shown: FrameTimes = { timeS: 0, startS: 0 };
  private waiting = true;
  private last: LastSession | null = null;

  constructor(
    private readonly context: PageContext,
    private readonly room: Room,
    private readonly request: JoinRequest,
  ) {
    const drives = !request.spectator;
    this.screen = new Screen(context, {
      drives,
      exit: linkTo("rooms"),
      menu: () => this.menu(),
      report: () => this.report(),
    });
    const { signal } = this.screen;
    this.picker = new FocusPicker(signal);
    this.ghostCar = new GhostCar(context.core, this.screen);
    const hasGhost = drives && room.mode === "time-trial";
    this.ghost = hasGhost ? new RoomGhost(context, room, this.ghostCar) : null;
    const choices = {
      chooseCar: (car: number) => this.chooseCar(car),
      toggleReady: () => this.choose(this.car, !this.waiting),
    };
    this.paddock = new PaddockPanel(drives, choices, inviteButton(signal, room.name));
    this.seasons = new SeasonWatcher(room.name, drives ? context.driver.publicKey : null);
    this.reports = new LiveReports(context, room.name);
    this.chat = new ChatPanel(signal, {
      say: drives ? (text) => this.say(text) : null,
      isDriving: () => this.state === "driving",
    });
    this.screen.corner.prepend(this.reportButton, this.chat.toggle);
    this.screen.view.append(
      el("div", "strip", this.note, this.picker.element),
      this.paddock.element,
      this.chat.element,
    );
    this.connection = new Connection(
      context.core,
      request,
      (update) => this.onUpdate(update),
      signal,
    );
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

  private say(text: string): void {
    this.connection.handle(this.context.core.call("room_say", { text, nowS: nowS() }));
  }

  private fail(reason: string): void {
    const rename = !this.request.spectator && renameForm(this.context.driver, reason);
    if (!rename && reason.includes("password")) passwords.forgetRoom(this.room.name);
    const { championship } = this.seasons.season?.room ?? this.room;
    const title = this.roster ? "You have left the room" : "You cannot join";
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
    if (update.state === "failed") return this.fail(update.error);
    const hasEnded =
      isInHeat(this.state) && (update.state === "waiting" || update.link === "stopped");
    this.link = update.link;
    this.state = update.state;
    this.car = update.car;
    this.chat.update(update);
    if (update.venue) this.onVenue(update.venue);
    if (update.roster) this.onRoster(update.roster);
    if (isInHeat(update.state)) this.last = null;
    if (hasEnded) this.endSession();
    // Ready counts for one session. By its end, the server may already have started the next.
    if (isInHeat(update.state) && !this.waiting) this.choose(this.car, true);
  }

  private onVenue(venue: Venue): void {
    this.venue = venue;
    this.screen.load(venue);
    this.paddock.showCars(venue, this.car);
  }

  private onRoster(roster: Roster): void {
    this.ghost?.onRoster(roster);
    if (roster.hold !== this.roster?.hold) this.seasons.hurry();
    this.roster = roster;
    this.names = new Map(roster.lines.map(({ entry, name }) => [entry, name]));
  }

  /** Before the next message, which may bring another track. */
  private endSession(): void {
    const { core } = this.context;
    const { frameView } = core.call("room_frame", {
      nowS: nowS(),
      elapsedS: 0,
      blend: false,
      focus: 0,
    });
    if (!frameView) return;
    this.last = {
      standings: this.hudState(frameView).standings,
      tally: core.call("room_tally", {}),
    };
  }

  private hudState(frameView: RoomFrameView): HudState {
    const nameOf = (entry: number): string => this.names.get(entry) ?? "";
    const hud = hudStateOf(
      frameView,
      frameView.seat ?? this.picker.seat,
      nameOf,
      this.ghostCar.compose(frameView),
    );
    if (!frameView.timing.session) {
      hud.standings = trialStandings(this.roster?.lines ?? [], this.request.name);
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
    const { screen, connection, picker } = this;
    const { frameView, ...update } = this.context.core.call("room_frame", {
      ...screen.readInput(elapsedS, this.state === "driving" ? this.seat : null),
      elapsedS,
      nowS: frameS,
      blend: screen.blend,
      focus: picker.seat,
    });
    connection.handle(update);
    if (screen.signal.aborted) return;

    if (frameView) this.ghost?.follow(this.venue!, frameView.firstModel);
    if (this.state === "driving" && frameView?.timing.focus?.bestLap)
      offerExport(this.context.driver);
    screen.compose(frameView, frameView?.firstModel);
    const hud = frameView && this.hudState(frameView);
    const follows = this.state === "watching" && frameView?.timing.session ? hud!.standings : [];
    picker.update(follows.filter(({ carId }) => screen.picture.find(carId)));
    this.seat = frameView?.seat ?? picker.seat;
    this.shown = frameView ?? this.shown;
    this.showPanels(frameView);
    screen.draw(this.seat, frameView?.timeS ?? frameS, hud);
  }

  private showPanels(frameView: RoomFrameView | undefined): void {
    const { roster, venue, link, waiting, last } = this;
    // A reset in a time trial ends one run just before it starts the next.
    const isBetweenRuns = link === "connected" && this.ghost !== null && roster?.underWay === true;
    const inPaddock = !isInHeat(this.state) && !(isBetweenRuns && frameView);
    this.paddock.element.hidden = !inPaddock;
    this.screen.view.classList.toggle("resting", inPaddock);
    this.chat.showBanner(frameView?.pause ? pauseBanner(frameView.pause) : "");
    this.reportButton.hidden = !this.canReport;
    if (inPaddock) {
      // A reload can give a room a championship, which then holds it as an admin does.
      const isHeld = roster?.hold === "admin";
      if (isHeld || this.seasons.season || this.room.championship) this.seasons.poll();
      this.paddock.show({ link, roster, venue, waiting, last, season: this.seasons.season });
    }
    setText(this.note, frameView && !inPaddock ? this.noteOn(frameView) : "");
  }

  private noteOn({ timing }: RoomFrameView): string {
    if (this.state === "watching" && !this.request.spectator) {
      return "You are watching, and will drive in the next session";
    }
    const { session } = timing;
    const takesCars = session !== undefined && session.kind !== "race" && !session.flagged;
    const isQueued = this.state === "driving" && takesCars && !this.screen.picture.find(this.seat);
    return isQueued ? "Waiting for a clear place on the grid" : sessionClock(timing);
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
