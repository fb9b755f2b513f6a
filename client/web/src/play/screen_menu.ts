// The menu over a race.
import { openDialog } from "../ui/dialog";
import { button, el, linkButton, type Child } from "../ui/dom";

export const isDialogOpen = (): boolean => document.querySelector("dialog[open]") !== null;

export class ScreenMenu {
  private dialog: HTMLDialogElement | null = null;

  /** `items` is asked each time the menu opens. */
  constructor(
    private readonly signal: AbortSignal,
    private readonly way: { exit: string; onLeave?: (click: Event) => void },
    private readonly items: () => Child[],
  ) {}

  toggle(): void {
    if (this.dialog?.open) this.dialog.close();
    // Later, or the Escape that opens the menu would also close it.
    else if (!isDialogOpen()) setTimeout(() => this.open());
  }

  private open(): void {
    if (isDialogOpen() || this.signal.aborted) return;
    const leave = linkButton("Leave", this.way.exit);
    leave.onclick = (click) => this.way.onLeave?.(click);
    const choices = el(
      "div",
      "choices",
      button("Resume", () => this.dialog?.close(), "primary"),
      ...this.items(),
      document.fullscreenEnabled && button("Full screen", () => this.toggleFullScreen()),
      leave,
    );
    this.dialog = openDialog(this.signal, "Menu", choices);
    // Or the button that opened it would take the next press of the handbrake.
    this.dialog.addEventListener("close", () => (document.activeElement as HTMLElement).blur());
  }

  private toggleFullScreen(): Promise<void> {
    this.dialog?.close();
    return document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  }
}
