// Says whether the picture is live and how far behind it is, or else what it waits for.
import { linkTo } from "../app";
import { nowS } from "../play/connection";
import { el, linkButton, setText } from "../ui/dom";
import type { Receiver } from "./receiver";

/** What the broadcast keeps to, while its pieces come in time. */
const liveLimitS = 5;

/** Empty while the picture is live. */
function hindranceOf({ session, index, isCutOff }: Receiver): string {
  if (session && !session.isStarved) return "";
  if (session?.isPlayedOut) return "The session has ended. The next one will follow here.";
  if (isCutOff) return "The server cannot be reached. Trying again…";
  if (index.state === "off") return "A time trial has no broadcast.";
  if (index.state === "paused") return "Session paused";
  if (index.state === "waiting") return "No session is under way. The next one will start here.";
  const isLate = !session || session.playhead.behindS(nowS()) > liveLimitS;
  return isLate ? "Waiting for the broadcast…" : "";
}

export class LiveMark {
  private readonly mark = el("span", { className: "live-mark", role: "timer" });
  private readonly note = el("span", { role: "status" });
  private readonly result = linkButton("Result", "", "small glass");
  readonly elements = [this.note, this.result, this.mark];
  private behindS = 0;

  /** Call every frame. */
  show(receiver: Receiver): void {
    const { session } = receiver;
    const hindrance = hindranceOf(receiver);
    setText(this.note, hindrance);
    this.result.hidden = !session?.isPlayedOut;
    if (session?.isPlayedOut) this.result.href = linkTo("result", { id: session.id });
    // The last seconds before a pause or the end are as late as those before them.
    if (session?.playhead.isSessionRunning) this.behindS = session.playhead.behindS(nowS());
    const delay = this.behindS > 0 ? ` · ${Math.round(this.behindS)} s behind` : "";
    setText(this.mark, hindrance ? "" : `Live${delay}`);
  }
}
