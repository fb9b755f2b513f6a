// Puts the module's timing into the words and numbers of the display.
import type { Lap, FrameView, Standing, Timing } from "../core/calls";
import { formatGap, formatLapTime } from "../hud/format";
import { noCar, type HudState } from "../hud/hud_state";
import { capitalised, counted, formatClock, words } from "../ui/text";

/** The lap to beat, where that is not the car's own best. */
export interface Benchmark {
  lap: Lap;
  /** Whose lap it is, where the user needs telling. */
  title?: string;
  gapS: number | null;
}

type NameOf = (entry: number) => string;

const announcementS = 3;

function standingDetail(standing: Standing, { session, standings }: Timing): string {
  const leader = standings[0]!;
  if (standing.status === "disqualified") return standing.status;
  if (session?.kind !== "race") return formatLapTime(standing.bestLapS ?? null);
  if (standing.status === "retired" || standing.status === "timed_out")
    return words(standing.status);
  const hasFinished = standing.status === "finished";
  if (standing === leader) return hasFinished ? formatLapTime(leader.totalS) : "Leader";
  if (standing.lapsDown) return `+${counted(standing.lapsDown, "lap")}`;
  if (standing.gapM !== undefined) return `+${Math.round(standing.gapM)} m`;
  if (standing.gapS === undefined) return "";
  return hasFinished ? formatGap(standing.gapS) : formatGap(standing.gapS, 1);
}

/** In practice and qualifying, a driver who has left is listed only for its lap. */
function listedDrivers({ session, standings }: Timing): Standing[] {
  const isOpen = session !== undefined && session.kind !== "race";
  return standings.filter(({ status, bestLapS }) => !isOpen || status !== "retired" || bestLapS);
}

/** The focus misses laps from before the page joined, and the standings a trial's earlier runs. */
function bestLapOf({ focus }: Timing, driver?: Standing): number | null {
  const bestS = Math.min(focus?.bestLap?.timeS ?? Infinity, driver?.bestLapS ?? Infinity);
  return bestS < Infinity ? bestS : null;
}

function bannerOf(
  { timing: { session, focus }, timeS, startS }: FrameView,
  bestLapS: number | null,
): string {
  if (!focus) return "";
  if (focus.status === "finished") return "Chequered flag";
  if (session && timeS < startS) return session.kind === "race" ? "" : capitalised(session.kind);
  if (startS > 0 && timeS < startS + 1) return "Go";
  if (!session && !focus.lap && timeS < announcementS) return "The lap starts at the line";
  const { lastLap } = focus;
  if (lastLap && timeS < lastLap.startS + lastLap.timeS + announcementS) {
    if (session?.laps === focus.laps + 1) return "Final lap";
    if (lastLap.timeS === bestLapS) return `Best lap ${formatLapTime(lastLap.timeS)}`;
  }
  return "";
}

export function pauseBanner({ countdownS }: { countdownS?: number }): string {
  if (countdownS === undefined) return "Session paused";
  return `Resuming in ${Math.max(Math.ceil(countdownS), 1)}`;
}

/** Such as `Qualifying · 4:05`, for a session that has a clock. */
export function sessionClock({ session }: Timing): string {
  if (session?.timeLeftS === undefined) return "";
  return `${capitalised(session.kind)} · ${formatClock(Math.ceil(session.timeLeftS))}`;
}

export function hudStateOf(
  frameView: FrameView,
  focusId: number,
  nameOf: NameOf,
  benchmark: Benchmark | null = null,
): HudState {
  const { session, focus } = frameView.timing;
  const lap = focus?.lap;
  const laps = session?.laps || null;
  const toBeat = benchmark?.lap ?? focus?.bestLap;
  const drivers = listedDrivers(frameView.timing);
  const followed = drivers.find(({ seat }) => seat === focusId);
  const bestLapS = bestLapOf(frameView.timing, followed);
  return {
    lap: Math.min((focus?.laps ?? 0) + 1, laps ?? Infinity),
    laps,
    lapTimeS: lap ? Math.max(frameView.timeS - lap.startS, 0) : null,
    lapValid: lap?.valid ?? true,
    isPitLap: lap?.throughPits,
    lastLapS: focus?.lastLap?.timeS ?? null,
    lastLapValid: focus?.lastLap?.valid ?? true,
    bestLapS,
    gapS: benchmark ? benchmark.gapS : (lap?.gapS ?? null),
    gapTitle: benchmark?.title,
    sectors: (lap?.sectorsS ?? []).map((timeS, sector) => ({
      timeS,
      gapS: toBeat ? timeS - toBeat.sectorsS[sector]! : null,
    })),
    standings: drivers.map((driver) => ({
      carId: driver.seat ?? noCar,
      name: nameOf(driver.entry),
      detail: standingDetail(driver, frameView.timing),
      ...(driver.penaltyS > 0 && { penaltyS: driver.penaltyS }),
      ...(driver.stops !== undefined && { stops: driver.stops, inPits: driver.inPits }),
      ...(driver.compound && { compound: driver.compound }),
    })),
    ahead: focus?.ahead,
    behind: focus?.behind,
    wrongWay: focus?.wrongWay ?? false,
    isRacingToFlag: session?.flagged === true && focus?.status === "racing",
    penaltyS: followed?.penaltyS ?? 0,
    banner: followed?.status === "disqualified" ? "Disqualified" : bannerOf(frameView, bestLapS),
    endurance: frameView.endurance,
    connection: null,
  };
}

/** For a track with no world on it yet. */
export const emptyHudState = hudStateOf(
  { world: new Float32Array(), timeS: 0, startS: 0, startLights: 0, timing: { standings: [] } },
  noCar,
  () => "",
);
