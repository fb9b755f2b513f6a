/** `auto` starts as `high`, and gives up pixels and shadows while frames are slow. */
export type Quality = "auto" | "high" | "low";

/** What is fixed when the renderer is made. */
export interface Detail {
  antialias: boolean;
  anisotropy: number;
  viewDistanceM: number;
  terrainCells: number;
  treesPerM: number;
  carFineness: number;
  /** In the heaviest rain, and behind a wheel on the wettest road. */
  raindrops: number;
  sprayPerS: number;
}

export function detailOf(quality: Quality): Detail {
  return quality === "low"
    ? {
        antialias: false,
        anisotropy: 1,
        viewDistanceM: 900,
        terrainCells: 40,
        treesPerM: 0.08,
        carFineness: 0.35,
        raindrops: 1500,
        sprayPerS: 10,
      }
    : {
        antialias: true,
        anisotropy: 8,
        viewDistanceM: 4200,
        terrainCells: 180,
        treesPerM: 0.9,
        carFineness: 1,
        raindrops: 7000,
        sprayPerS: 30,
      };
}

/** What can change from one frame to the next. */
export interface Level {
  /** The most pixels drawn for each CSS pixel, along a side. */
  pixelRatio: number;
  shadows: boolean;
}

const levels: Level[] = [
  { pixelRatio: 2, shadows: true },
  { pixelRatio: 1, shadows: true },
  { pixelRatio: 1, shadows: false },
  { pixelRatio: 0.75, shadows: false },
  { pixelRatio: 0.5, shadows: false },
];

const windowMs = 1500;
const slowFrameMs = 22;
/** A longer wait is a hidden tab or a new track, and says nothing of the GPU. */
const longestFrameMs = 700;

/** Picks the level from the times at which frames are drawn. */
export class AdaptiveQuality {
  private index: number;
  private settled: boolean;
  private lastMs = -Infinity;
  private spentMs = 0;
  private frames = 0;
  private slowFrames = 0;
  private bestLevelFrameMs = 0;

  constructor(quality: Quality) {
    this.index = quality === "low" ? 3 : 0;
    this.settled = quality !== "auto";
  }

  get level(): Level {
    return levels[this.index]!;
  }

  observe(nowMs: number): void {
    const frameMs = nowMs - this.lastMs;
    this.lastMs = nowMs;
    if (this.settled || frameMs > longestFrameMs) return;
    this.spentMs += frameMs;
    this.frames++;
    if (frameMs > slowFrameMs) this.slowFrames++;
    if (this.spentMs < windowMs) return;
    if (this.slowFrames > this.frames / 3) this.stepDown(this.spentMs / this.frames);
    this.spentMs = this.frames = this.slowFrames = 0;
  }

  private stepDown(frameMs: number): void {
    if (this.index === 0) this.bestLevelFrameMs = frameMs;
    if (this.index + 1 < levels.length) {
      this.index++;
      return;
    }
    // If nothing was gained, the limit is the display or a battery saver, and not the GPU.
    this.settled = true;
    if (frameMs > 0.9 * this.bestLevelFrameMs) this.index = 0;
  }
}
