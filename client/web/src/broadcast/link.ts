import { linkTo } from "../app";
import { button } from "../ui/dom";
import { showLink } from "../ui/share_link";

export function broadcastLinkButton(signal: AbortSignal, room: string): HTMLElement {
  const link = linkTo("broadcast", { room });
  return button("Share the broadcast", () => showLink(signal, "Share the broadcast", link));
}
