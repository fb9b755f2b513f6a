import { linkTo } from "../app";
import { button } from "./dom";
import { showLink } from "./share_link";

export function inviteButton(signal: AbortSignal, room: string): HTMLElement {
  return button("Invite", () => showLink(signal, "Invite a friend", linkTo("rooms", { room })));
}
