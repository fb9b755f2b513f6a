// What the lockstep client knows of a room, and the user's choices that go back to it.
import { api, exactName, ifAnswered, isLocked, type Room } from "../api";
import { refresh } from "../app";
import type {
  Calls,
  ClientState,
  JoinRequest,
  LinkState,
  RoomFrameView,
  RoomUpdate,
  Roster,
  RosterLine,
  Venue,
} from "../core/calls";
import type { Core } from "../core/core";
import { Connection, nowS } from "./connection";

export interface RoomEvents {
  /** Each update that is not a failure, with whatever is new in it. */
  update(update: RoomUpdate, rosterBefore: Roster | null): void;
  /** Also after each return. */
  join(): void;
  /** Of the heat that cars share, before any message that may bring another track. */
  raceEnd(): void;
  trialEnd(): void;
  fail(reason: string): void;
}

type FrameRequest = Parameters<Calls["room_frame"]>[0];

export class RoomClient {
  readonly connection: Connection;
  state: ClientState = "joining";
  link: LinkState = "connecting";
  /** Null until this connection has brought one. */
  roster: Roster | null = null;
  venue: Venue | null = null;
  /** Of the latest session, also once it has ended. */
  lines: RosterLine[] = [];
  /** The one chosen, which a session that is under way does not heed. */
  car = 0;
  /** The user does not want to start yet. */
  waiting = true;
  lastHeat: { track: string; seenS: number } | null = null;
  private names = new Map<number | undefined, string>();

  constructor(
    private readonly core: Core,
    public room: Room,
    request: JoinRequest,
    private readonly events: RoomEvents,
    private readonly signal: AbortSignal,
  ) {
    this.connection = new Connection(core, request, (update) => this.take(update), signal);
    // Nothing is lost by leaving such a trial, and a car that was kept could not be changed.
    this.connection.isLeaving = this.isEndless;
  }

  get isInHeat(): boolean {
    return this.state === "driving" || this.state === "watching";
  }

  get isEndless(): boolean {
    return this.room.mode === "time-trial" && this.room.lap_limit === null;
  }

  readonly nameOf = (entry: number): string => this.names.get(entry) ?? "";

  choose(car: number, waiting: boolean): void {
    this.waiting = waiting;
    this.connection.handle(this.core.call("room_choose", { car, waiting, nowS: nowS() }));
  }

  follow(driver: string): void {
    this.connection.handle(this.core.call("room_follow", { driver, nowS: nowS() }));
  }

  say(text: string): void {
    this.connection.handle(this.core.call("room_say", { text, nowS: nowS() }));
  }

  frame(request: FrameRequest): RoomFrameView | undefined {
    const { frameView, ...update } = this.core.call("room_frame", request);
    this.connection.handle(update);
    return frameView;
  }

  private take(update: RoomUpdate): void {
    const { state: stateBefore, roster: rosterBefore, isInHeat: wasInHeat } = this;
    this.state = update.state;
    if (update.state === "failed") return this.events.fail(update.error);
    if (stateBefore === "joining" && update.state !== "joining") this.onJoin();
    this.link = update.link;
    this.car = update.car;
    this.venue = update.venue ?? this.venue;
    if (update.roster) this.takeRoster(update.roster);
    this.events.update(update, rosterBefore);

    const hasStopped = update.link === "stopped";
    if (this.room.mode === "race") {
      if (wasInHeat && (update.state === "waiting" || hasStopped)) this.events.raceEnd();
    } else if (rosterBefore?.underWay && (this.roster?.underWay === false || hasStopped)) {
      this.events.trialEnd();
    }
    if (!this.isInHeat) return;
    this.lastHeat = { track: this.venue!.name, seenS: nowS() };
    // Ready counts for one session. By its end, the server may already have started the next.
    if (!this.waiting) this.choose(this.car, true);
  }

  /** One without a room's name says that the connection which it described has gone. */
  private takeRoster(roster: Roster): void {
    this.roster = roster.room ? roster : null;
    if (!roster.underWay) return;
    this.lines = roster.lines;
    this.names = new Map(roster.lines.map(({ entry, name }) => [entry, name]));
  }

  /** On a return, the server may have started again with other settings. */
  private onJoin(): void {
    this.events.join();
    if (!this.venue) return;
    void ifAnswered(api.room(exactName(this.room))).then((room) => {
      if (!room || isLocked(room) || this.signal.aborted) return;
      if (room.mode === this.room.mode) this.room = room;
      else refresh();
    });
  }
}
