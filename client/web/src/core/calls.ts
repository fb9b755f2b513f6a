// The calls of the WebAssembly module. Times are in seconds, and a field that has no value is absent.
import type { Named } from "../api";
import type { DriverInput } from "../input/controls";
import type { Compound, EnduranceView, PitLane, PitRequest } from "./endurance";

export interface Venue extends Named {
  shape: Float32Array;
  cars: (Named & { shape: Float32Array })[];
  pitLane?: PitLane;
}

export interface Lap {
  number: number;
  startS: number;
  timeS: number;
  valid: boolean;
  sectorsS: number[];
}

export type RaceStatus = "racing" | "finished" | "retired" | "timed_out" | "disqualified";
export type SessionKind = "practice" | "qualifying" | "race";

/** One driver, however often it has joined. */
export interface Standing {
  /** Its latest. */
  entry: number;
  /** Unless another driver has taken it since. */
  seat?: number;
  status: RaceStatus;
  totalS: number;
  bestLapS?: number;
  penaltyS: number;
  /** In a race: behind the leader on the road, and once it is over as classified. */
  lapsDown?: number;
  gapS?: number;
  /** In place of `gapS`, until the leader has been seen to pass this car's place. */
  gapM?: number;
  /** In a session with a pit lane, and with a choice of tyres. */
  stops?: number;
  inPits?: boolean;
  compound?: Compound;
}

export interface LapUnderWay {
  startS: number;
  /** These two are of the same moment, which may be a little before the picture's. */
  timeS: number;
  distanceM: number;
  valid: boolean;
  throughPits?: boolean;
  sectorsS: number[];
  /** Behind the same car's best lap. */
  gapS?: number;
}

/** From one car of a race to the next on the road. */
export interface Interval {
  distanceM: number;
  /** Whole ones. */
  laps: number;
  /** Since the first car was where the second is, if that was seen. */
  timeS?: number;
}

export interface Timing {
  /** A time trial has none. `laps` is 0 without a limit. */
  session?: { kind: SessionKind; laps: number; flagged: boolean; timeLeftS?: number };
  /** Of the car that the call asked about. */
  focus?: {
    status: RaceStatus;
    laps: number;
    wrongWay: boolean;
    lap?: LapUnderWay;
    lastLap?: Lap;
    bestLap?: Lap;
    /** To the nearest cars in the order that have not dropped out. */
    ahead?: Interval;
    behind?: Interval;
  };
  standings: Standing[];
}

/** One frame of a world. */
export interface FrameView {
  world: Float32Array;
  timeS: number;
  /** When the countdown ends. */
  startS: number;
  startLights: number;
  /** The assists that the session forbids. */
  absBanned?: boolean;
  tcsBanned?: boolean;
  endurance?: EnduranceView;
  timing: Timing;
}

export interface Entrant {
  name: string;
  key: string;
  bot: boolean;
}

export interface Proof extends Conditions {
  id: string;
  provenance: "witnessed" | "offline";
  signer: string;
  signerTrusted: boolean;
  driverProved: boolean;
  finalHash: string;
  ticks: number;
  physicsRevision: number;
  track: Named;
  cars: Named[];
  drivers: Entrant[];
  /** Only a ghost has one. */
  lapS?: number;
  /** Only an episode has them: a clause for each thing that it changed. */
  episodeChanges?: string[];
}

export interface Refusal {
  reason: string;
  unchecked: boolean;
}

export type Verdict = { proof: Proof; refusal?: never } | { refusal: Refusal; proof?: never };

export interface ContentName extends Named {
  kind: "track" | "car";
}

/** A known track or car is given in words, such as `the built-in gt`. */
export interface Recognition {
  /** The known one that has its id. */
  sameAs?: string;
  /** It has the name of a known one, but not the id. */
  namesake?: { of: string; warning: string };
}

export interface RosterLine {
  name: string;
  bot: boolean;
  car: number;
  here: boolean;
  waiting: boolean;
  entry?: number;
  bestLapS?: number;
}

export interface Roster {
  room: string;
  mode: "race" | "time-trial";
  session: SessionKind;
  underWay: boolean;
  hold: "none" | "drivers" | "ready" | "admin";
  spectators: number;
  lines: RosterLine[];
}

export type ClientState = "joining" | "waiting" | "driving" | "watching" | "done" | "failed";

/** `stalled`: the server is overdue. `stopped`: the server said goodbye, and may be restarted. */
export type LinkState = "connecting" | "connected" | "stalled" | "reconnecting" | "stopped";

/** Other people's text. Only a driver has a name. */
export interface ChatLine {
  speaker: "driver" | "race-control" | "server";
  name: string;
  text: string;
}

export interface RoomUpdate {
  /** Only from `room_poll` and `room_receive`. */
  socket?: "keep" | "close" | "reopen";
  link: LinkState;
  state: ClientState;
  error: string;
  car: number;
  outgoing: Uint8Array[];
  /** On this connection, whose lines replace those of the one before. */
  hasChat: boolean;
  /** Those that are new. */
  chatLines: ChatLine[];
  // Only when they have changed.
  venue?: Venue;
  roster?: Roster;
}

export interface RoomFrameView extends FrameView {
  /** A spectator has none. */
  seat?: number;
  /** For a spectator of a time trial: whose run this is. */
  driver: string;
  /** An estimate of how long a shared session will still take. */
  toGoS?: number;
  /** How far ahead of the server's frames the client runs: the round trip, and a margin. */
  leadS: number;
  /** What to add to a car's model, to find it among the venue's. */
  firstModel: number;
  realTime: boolean;
  /** Until the frames go on. The countdown may pass 0 while the first is on its way. */
  pause?: { countdownS?: number };
}

export interface Tally {
  /** A shared session has ended before its time. */
  stopped: boolean;
  finalHash: string;
  ticks: number;
  hashMismatches: number;
}

/** The settings that tell one board of a track and a car from another. `damage` is a `DamageMode`. */
export interface Conditions {
  damage: number;
  absAllowed: boolean;
  tcsAllowed: boolean;
}

export type TrialContent =
  { file: Uint8Array } | ({ track: Uint8Array; car: Uint8Array } & Conditions);

/** A waypoint for each `spacingM` of station. */
export interface LinePlan {
  spacingM: number;
  offsetsM: Float32Array;
  /** A car that is faster at a waypoint should be braking there. */
  speedsMps: Float32Array;
}

export interface SeatLap {
  entry: number;
  seat: number;
  /** Among the venue's cars. */
  model: number;
  lap: Lap;
}

export type PenaltyCause =
  | "shortcut"
  | "steward"
  | "missed_stop"
  | "unserved_drive_through"
  | "pit_speeding"
  | "safety_car_speeding"
  | "steward_drive_through";

export interface Incident {
  kind:
    | "contact"
    | "barrier"
    | "penalty"
    | "reset"
    | "wrong_way"
    | "retirement"
    | "resume"
    | "stop"
    | "drive_through"
    | "safety_car";
  /** On the session's clock. */
  timeS: number;
  /** A resume has none, and nor has a safety car that race control called. */
  entry?: number;
  /** Of a contact with a car or a barrier: its number, and the hardest touch so far. */
  contact?: number;
  closingMps?: number;
  /** The other car's entry. */
  other?: number;
  cause?: PenaltyCause;
  /** Negative if time was given back. A drive-through has none. */
  penaltyS?: number;
  /** Of a stop. It has `tyres` only if they were changed. */
  service?: { standingS: number; fuelKg: number; tyres?: Compound; repaired: boolean };
}

export interface NamedKey {
  secret: string;
  name: string;
}

export interface JoinRequest {
  room: string;
  name: string;
  secret: string;
  password: string;
  spectator: boolean;
  carName: string;
}

interface FrameRequest {
  elapsedS: number;
  /** Without it, the cars are drawn at their last tick. */
  blend: boolean;
}

export interface BroadcastProgress {
  /** How many frames the session has had, by the end of the last piece. */
  ticks: number;
  /** The replay's trailer has come. */
  hasAll: boolean;
  /** Of the entries that are new. */
  names: string[];
}

type Nothing = Record<string, never>;

export interface Calls {
  // wasm/lobby.cpp
  key_generate(request: Nothing): { secret: string };
  key_describe(request: { secret: string }): { publicKey: string };
  /** `name` is empty if the file has none. */
  key_file_read(request: { text: string }): NamedKey;
  key_file_write(request: NamedKey): { text: string };
  name_check(request: { name: string }): Nothing;
  member_token(request: { challenge: string; passwordLines: string }): { token: string };
  /** Of a driver in a race's results: the laps behind the winner, and those lost to a penalty. */
  result_laps(request: {
    laps: number;
    totalS: number;
    penaltyS: number;
    winnerLaps: number;
    winnerTotalS: number;
    winnerPenaltyS: number;
  }): { lapsDown: number; lapsLost: number };
  track_describe(request: { track: Uint8Array }): { shape: Float32Array };

  // wasm/verifier.cpp
  verify_file(request: { file: Uint8Array; trustedKey: string }): Verdict;
  hosted_clear(request: Nothing): Nothing;
  hosted_add(request: ContentName): Nothing;
  /** Among the built-in ones, and those that `hosted_add` was given. */
  content_recognise(request: ContentName): Recognition;

  // wasm/viewer.cpp
  viewer_open(request: { file: Uint8Array }): Conditions & {
    venue: Venue;
    ticks: number;
    /** At which the countdown ends. */
    startTick: number;
    isGhost: boolean;
    isRace: boolean;
    isEndurance: boolean;
    /** For each entry. */
    entrants: Entrant[];
  };
  /** Goes half a second further, and gives what is new. A contact that got harder comes again. */
  viewer_scan(request: Nothing): {
    ticks: number;
    done: boolean;
    fault?: string;
    laps: SeatLap[];
    incidents: Incident[];
    /** There were more incidents than are kept. */
    truncated: boolean;
  };
  /** Does a short part of the way to a tick that has been scanned. */
  viewer_approach(request: { tick: number }): { arrived: boolean };
  /** The tick may have a fraction. */
  viewer_frame(request: { tick: number; blend: boolean; focus: number }): FrameView;
  /** In the step that led to the last frame. */
  viewer_input(request: { seat: number }): DriverInput;
  /** Up to `count` samples, from number `from`. `lap` counts all that the scan has given. */
  viewer_trace(request: { lap: number; from: number; count: number }): { trace: Float32Array };

  // wasm/broadcast.cpp
  broadcast_open(request: { head: Uint8Array; keyframe?: Uint8Array }): BroadcastProgress & {
    venue: Venue;
  };
  broadcast_add(request: { piece: Uint8Array }): BroadcastProgress;
  /** The tick may have a fraction, and never goes back. */
  broadcast_frame(request: { tick: number; blend: boolean; focus: number }): FrameView;

  // wasm/ghost_car.cpp
  ghost_car_open(request: { file: Uint8Array; trackId: string }): {
    name: string;
    track: Named;
    car: Named;
    shape: Float32Array;
    trace: Float32Array;
    lap: Lap;
  };
  /** The ghost at `lapTimeS`, unless it has finished, and its lap time at `distanceM`. */
  ghost_car_frame(request: { lapTimeS: number; distanceM: number; blend: boolean }): {
    world?: Float32Array;
    passedS?: number;
  };

  // wasm/racing_line.cpp
  /** For a car of the last venue that a call gave. */
  racing_line(request: { model: number }): LinePlan;

  // wasm/trial.cpp
  trial_open(request: TrialContent & { name: string; secret: string }): Conditions & {
    venue: Venue;
    isGhost?: boolean;
  };
  trial_frame(request: FrameRequest & DriverInput): FrameView & { validLaps: number };
  /** The latest valid laps, which `trial_ghost` can give. The last is number `validLaps`. */
  trial_laps(request: Nothing): { laps: { number: number; lapS: number }[] };
  trial_ghost(request: { number: number; secret: string }): { file: Uint8Array };

  // wasm/kept_lap.cpp
  kept_lap_sign(request: NamedKey & { file: Uint8Array }): { file: Uint8Array };

  // wasm/room.cpp
  room_open(request: JoinRequest & { origin: string; nowS: number }): Nothing;
  room_poll(request: { closed?: boolean; nowS: number }): RoomUpdate;
  room_receive(request: { message: Uint8Array; nowS: number }): RoomUpdate;
  room_choose(request: { car: number; waiting: boolean; nowS: number }): RoomUpdate;
  room_follow(request: { driver: string; nowS: number }): RoomUpdate;
  room_say(request: { text: string; nowS: number }): RoomUpdate;
  /** A driver's timing is of its own car, unless it `looksElsewhere`. */
  room_frame(
    request: FrameRequest &
      Partial<DriverInput & PitRequest> & { focus: number; looksElsewhere?: boolean; nowS: number },
  ): RoomUpdate & {
    frameView?: RoomFrameView;
  };
  room_tally(request: Nothing): Tally;
}
