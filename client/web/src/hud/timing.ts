import { formatGap, formatLapTime } from "./format";
import type { HudSector, HudState } from "./hud_state";
import { child, Readout } from "./readout";

const sectorCount = 3;

function gapTone(gapS: number | null): string {
  if (gapS === null) return "set";
  return gapS <= 0 ? "ahead" : "behind";
}

const formatSector = (timeS?: number) => timeS?.toFixed(2) ?? "–";
const formatCentiseconds = (gap: number) => formatGap(gap / 100, 2);

/** Lap and sector times, and the gap to the best lap. */
export class Timing {
  private readonly lap: Readout;
  private readonly sectors: Readout[];
  private readonly last: Readout;
  private readonly best: Readout;
  private readonly gap: Readout;

  constructor(parent: Element) {
    const panel = child(parent, "div", "hud-timing hud-panel");
    this.lap = new Readout(panel, "hud-lap-time");
    const sectors = child(panel, "div", "hud-sectors");
    this.sectors = Array.from(
      { length: sectorCount },
      () => new Readout(sectors, "hud-sector", "–"),
    );
    const line = (label: string) => {
      const row = child(panel, "div", "hud-line");
      child(row, "span", "hud-label", label);
      return new Readout(row, `hud-${label.toLowerCase()}`);
    };
    this.last = line("Last");
    this.best = line("Best");
    this.gap = new Readout(parent, "hud-gap hud-panel");
  }

  draw(state: HudState): void {
    this.lap.show(state.lapTimeS, formatLapTime).tone(state.lapValid ? "" : "invalid");
    for (let index = 0; index < sectorCount; index++) {
      const sector: HudSector | undefined = state.sectors[index];
      this.sectors[index]!.show(sector?.timeS, formatSector).tone(
        sector ? gapTone(sector.gapS) : "",
      );
    }
    this.last.show(state.lastLapS, formatLapTime);
    this.best.show(state.bestLapS, formatLapTime);
    this.gap.tone(state.gapS === null ? "absent" : gapTone(state.gapS));
    this.gap.show(Math.round((state.gapS ?? 0) * 100), formatCentiseconds);
  }
}
