// The user's laps in an offline time trial: the best on its board, and the others of this visit.
import { api, type BoardKey, type Entry } from "../api";
import type { PageContext } from "../app";
import type { Venue } from "../core/calls";
import { startReminding } from "../driver/key_backup";
import { saveOwnLap, uploadOwnLap, type OwnLap } from "../driver/own_laps";
import { formatLapTime } from "../hud/format";
import { explained } from "../http";
import { bestLapId, bestLaps, listedBestLaps, type BestLap } from "../store/best_laps";
import { actions, button, field, select, type Child } from "../ui/dom";
import { attempt } from "../ui/toast";

interface TrialLap {
  number: number;
  lapS: number;
}

export class TrialLaps {
  private readonly id: string;
  private kept: BestLap | undefined;
  private listed: Entry | undefined;
  private validLaps = 0;

  constructor(
    private readonly context: PageContext,
    private readonly venue: Venue,
    board: BoardKey,
  ) {
    this.id = bestLapId(board);
  }

  get bestLapS(): number | null {
    return this.listedIfBest?.lap_s ?? this.kept?.lapS ?? null;
  }

  async findKept(): Promise<void> {
    this.kept = await bestLaps.find(this.id).catch(() => undefined);
  }

  /** Whether the leaderboard has a better lap of this key than the browser has. */
  async findListed(): Promise<boolean> {
    const listing = listedBestLaps(this.context.driver.publicKey);
    const laps = await explained("your lap on the leaderboard is not loaded", listing);
    this.listed = laps.get(this.id)?.entry;
    return this.listedIfBest !== undefined;
  }

  async bestGhost(): Promise<Uint8Array | null> {
    const { listedIfBest, kept } = this;
    if (listedIfBest) return api.file("ghosts", listedIfBest.ghost_id);
    return kept ? this.context.driver.sign(kept.file) : null;
  }

  /** Call it every frame. True if a lap has just become the best. */
  follow(validLaps: number): boolean {
    if (validLaps === this.validLaps) return false;
    this.validLaps = validLaps;
    startReminding();
    const lap = this.context.core.call("trial_laps", {}).laps.at(-1)!;
    if (lap.lapS >= (this.kept?.lapS ?? Infinity)) return false;
    this.keep({ ...this.ghostOf(lap), id: this.id, car: this.venue.cars[0]!.name });
    return this.listedIfBest === undefined;
  }

  menu(): Child[] {
    const { context, kept } = this;
    if (!kept) return [];
    const time = formatLapTime(kept.lapS);
    return [
      button(`Save your ${time}`, () => saveOwnLap(context, kept)),
      button(`Upload your ${time}`, () => uploadOwnLap(context, kept)),
      ...this.slowerLapChoice(kept.lapS),
    ];
  }

  private get listedIfBest(): Entry | undefined {
    const { listed, kept } = this;
    return listed && listed.lap_s < (kept?.lapS ?? Infinity) ? listed : undefined;
  }

  private keep(lap: BestLap): void {
    this.kept = lap;
    attempt(() =>
      bestLaps.offer(lap).catch(() => {
        throw new Error("this browser will not keep your lap; save it from the menu");
      }),
    );
  }

  private ghostOf({ number, lapS }: TrialLap): OwnLap {
    const { core, driver } = this.context;
    const { file } = core.call("trial_ghost", { number, secret: driver.secret });
    return { track: this.venue.name, lapS, file };
  }

  private slowerLapChoice(keptS: number): Child[] {
    const { context } = this;
    const laps = context.core.call("trial_laps", {}).laps.filter(({ lapS }) => lapS !== keptS);
    if (laps.length === 0) return [];
    laps.reverse();
    const options = laps.map(({ number, lapS }) => [String(number), formatLapTime(lapS)] as const);
    const list = select(options, "", () => {});
    const chosen = (): OwnLap => this.ghostOf(laps[list.selectedIndex]!);
    return [
      actions(
        field("Other laps", list),
        button("Save", () => saveOwnLap(context, chosen())),
        button("Upload", () => uploadOwnLap(context, chosen())),
      ),
    ];
  }
}
