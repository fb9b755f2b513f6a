// The settings that change during a race: their part of the menu, and the word that a key gets.
import type { Controls } from "../input/controls";
import type { RaceRenderer } from "../scene/race_renderer";
import { settings } from "../store/settings";
import { type Switches, switchNames, type SwitchName } from "../store/switches";
import { button, el, setText } from "../ui/dom";

type Setting = "camera" | SwitchName;

const announcementMs = 2000;

export class ScreenSettings {
  readonly announcement = el("p", { className: "announcement", role: "status" });

  /** A spectator has no `controls`, and its camera is not remembered. */
  constructor(
    private readonly switches: Switches,
    private readonly renderer: RaceRenderer,
    private readonly controls: Controls | null,
  ) {
    if (controls) renderer.camera = settings.camera;
  }

  changeAndAnnounce(setting: Setting): void {
    this.change(setting);
    setText(this.announcement, this.describe(setting));
    this.announcement.animate({ opacity: [1, 1, 0], offset: [0, 0.85] }, announcementMs);
  }

  menuButtons(): HTMLElement {
    const offered: Setting[] = this.controls ? ["camera", ...switchNames] : ["camera", "mute"];
    return el("div", "settings", ...offered.map((setting) => this.menuButton(setting)));
  }

  private menuButton(setting: Setting): HTMLElement {
    const control = button(this.describe(setting), () => {
      this.change(setting);
      setText(control, this.describe(setting));
    });
    return control;
  }

  private change(setting: Setting): void {
    if (setting === "camera") {
      this.renderer.nextCamera();
      if (this.controls) settings.camera = this.renderer.camera;
    } else if (!this.controls?.obstacleTo(setting)) {
      this.switches.flip(setting);
    }
  }

  private describe(setting: Setting): string {
    if (setting === "camera") return `Camera: ${this.renderer.camera}`;
    return this.controls?.obstacleTo(setting) || this.switches.describe(setting);
  }
}
