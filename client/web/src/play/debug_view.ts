import type { HudState } from "../hud/hud_state";
import type { Picture } from "../scene/picture";
import type { RacingLine } from "../scene/racing_line";
import type { TrackShape } from "../scene/shapes";

declare global {
  interface Window {
    /** The frame that was last drawn, for the tests and for the browser's console. */
    chicane?: {
      picture: Picture;
      track: TrackShape;
      focusId: number;
      timeS: number;
      hud: HudState;
      line?: RacingLine;
    };
  }
}
