import { api, isLocked, type Room } from "../api";
import { askAndSend } from "../ui/dialog";
import { el, field, type Child } from "../ui/dom";
import { toast } from "../ui/toast";
import type { AdminApi, Orders } from "./admin_api";

/** The server's limit is in bytes, and it says so if other letters take more. */
export const maxOrderText = 200;

export function reasonField(): [HTMLElement, () => string] {
  const input = el("input", { maxLength: maxOrderText, autocomplete: "off" });
  return [field("Reason", input), () => input.value.trim()];
}

/** What tells one of a room's rounds, or one of its sessions, from another. */
const stages = {
  round: ({ championship, round, track }: Room) => JSON.stringify([championship, round, track.id]),
  session: (room: Room): string => `${stages.round(room)} ${room.session} ${room.session_id}`,
};

const movedOn = "the room has moved on since you chose this, so nothing was done";

/** How every part of race control gives its orders, for one room. */
export class Steward {
  constructor(
    private readonly admin: AdminApi,
    readonly room: string,
    private readonly signal: AbortSignal,
    private readonly onOrdered: () => void,
  ) {}

  async readRoom(): Promise<Room> {
    const room = await api.room(this.room);
    if (isLocked(room)) throw new Error("the server does not show this room to this token");
    return room;
  }

  /** For an order that takes no session's id, since the room may move on while a steward thinks. */
  async checkStillAt(seen: Room, stage: keyof typeof stages): Promise<void> {
    if (stages[stage](await this.readRoom()) !== stages[stage](seen)) throw new Error(movedOn);
  }

  async checkStillIn(sessionId: string): Promise<void> {
    if ((await this.readRoom()).session_id !== sessionId) throw new Error(movedOn);
  }

  /** Where the server's account would name a driver by its key, give `done` in its place. */
  async order<Name extends keyof Orders>(
    name: Name,
    fields: Orders[Name],
    done?: string,
  ): Promise<void> {
    const account = await this.admin.order(name, fields);
    // A dialog that is about to close would take the note with it.
    setTimeout(() => toast(done ?? account));
    this.onOrdered();
  }

  confirm(title: string, yes: string, content: Child[], request: () => Promise<void>): void {
    askAndSend(this.signal, title, yes, content, request);
  }
}
