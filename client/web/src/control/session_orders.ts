// The buttons that run a room's sessions.
import { exactName, type Room } from "../api";
import { actions, button, el } from "../ui/dom";
import { words } from "../ui/text";
import type { Steward } from "./steward";

function skipWarning({ session, under_way, championship }: Room): string {
  const outcome = under_way ? "It ends now" : "It will not be run";
  const isScored = session === "race" && championship !== null;
  return `${outcome}${isScored ? ", and its round gives no points" : ""}. This cannot be undone.`;
}

export class SessionOrders {
  readonly element: HTMLElement;
  private room!: Room;
  private readonly buttons = {
    go: button("Go", () => this.give("go", this.room), "primary"),
    pause: button("Pause", () => this.give("pause", this.room)),
    resume: button("Resume", () => this.give("resume", this.room), "good"),
    callSafetyCar: button("Call the safety car", () => this.setSafetyCar("on")),
    endSafetyCar: button("End the safety car", () => this.setSafetyCar("off"), "good"),
    skip: button("Skip", () => this.confirm("skip", "Skip", skipWarning(this.room))),
    restart: button("Restart", () =>
      this.confirm("restart", "Restart", "Its laps so far will not count. This cannot be undone."),
    ),
    grid: button("Set the grid", () => this.setGrid(this.room)),
  };

  constructor(
    private readonly steward: Steward,
    private readonly setGrid: (room: Room) => Promise<void>,
  ) {
    this.element = actions(...Object.values(this.buttons));
    this.element.hidden = true;
  }

  show(room: Room): void {
    this.room = room;
    const { go, pause, resume, restart, grid, callSafetyCar, endSafetyCar } = this.buttons;
    this.element.hidden = room.hold === "finished";
    go.disabled = room.under_way;
    // A pause also stops the countdown that follows a resume, and a wait for drivers.
    pause.disabled = !room.under_way || room.paused_by_admin;
    resume.disabled = !room.paused;
    callSafetyCar.hidden = endSafetyCar.hidden = !room.endurance?.flags;
    // A call takes over from the marshal's.
    callSafetyCar.disabled = !room.under_way || room.safety_car === "race_control";
    endSafetyCar.disabled = room.safety_car === "off";
    restart.disabled = !room.under_way;
    grid.disabled = room.mode !== "race" || (room.under_way && room.session === "race");
  }

  private async give(
    order: "go" | "pause" | "resume" | "skip" | "restart",
    seen: Room,
  ): Promise<void> {
    await this.steward.checkStillAt(seen, "session");
    await this.steward.order(order, { room: exactName(seen) });
  }

  private async setSafetyCar(state: "on" | "off"): Promise<void> {
    await this.steward.checkStillAt(this.room, "session");
    await this.steward.order("safety-car", { room: this.steward.room, state });
  }

  private confirm(order: "skip" | "restart", label: string, warning: string): void {
    const seen = this.room;
    const title = `${label} the ${words(seen.session)}?`;
    this.steward.confirm(title, label, [el("p", {}, warning)], () => this.give(order, seen));
  }
}
