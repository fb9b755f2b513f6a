import { formatGap, formatLapTime } from "./format";
import type { HudSector, HudState } from "./hud_state";
import { box, label, Readout } from "./readout";

const sectorCount = 3;

function gapTone(gapS: number | null): string {
  if (gapS === null) return "set";
  return gapS <= 0 ? "ahead" : "behind";
}

const formatSector = (timeS?: number) => timeS?.toFixed(2) ?? "–";
const formatCentiseconds = (gap: number) => formatGap(gap / 100, 2);

/** Lap and sector times, and the gap to the best lap. An invalid lap is compared with nothing. */
export class Timing {
  private readonly lap = new Readout("hud-lap-time");
  private readonly sectors = Array.from({ length: sectorCount }, () => new Readout("hud-sector"));
  private readonly lastLabel = new Readout("hud-label");
  private readonly last = new Readout("hud-last");
  private readonly best = new Readout("hud-best");
  private readonly gapTitle = new Readout("hud-gap-title");
  readonly gap = new Readout("hud-gap hud-panel", this.gapTitle);
  readonly element = box(
    "hud-timing hud-panel",
    this.lap,
    box("hud-sectors", ...this.sectors),
    box("hud-line", this.lastLabel, this.last),
    box("hud-line", label("Best"), this.best),
  );

  draw(state: HudState): void {
    this.lap.show(state.lapTimeS, formatLapTime).tone(state.lapValid ? "" : "invalid");
    for (let index = 0; index < sectorCount; index++) {
      const sector: HudSector | undefined = state.sectors[index];
      this.sectors[index]!.show(sector?.timeS, formatSector).tone(
        sector && state.lapValid ? gapTone(sector.gapS) : "",
      );
    }
    this.lastLabel.show(state.lastLapValid ? "Last" : "Invalid");
    this.last.show(state.lastLapS, formatLapTime).tone(state.lastLapValid ? "" : "invalid");
    this.best.show(state.bestLapS, formatLapTime);
    // A lap that the user chose to compare with is compared in any case.
    const compares = state.lapValid || state.gapTitle !== undefined;
    this.gap.tone(state.gapS === null || !compares ? "absent" : gapTone(state.gapS));
    this.gap.show(Math.round((state.gapS ?? 0) * 100), formatCentiseconds);
    this.gapTitle.show(state.gapTitle, (title) => (title ? `to ${title}` : ""));
  }
}
