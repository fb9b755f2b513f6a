// Which rooms the lobby shows, where there may be thousands.
import { api, exactName, plainName, type ListedRoom } from "../api";
import { linkTo } from "../app";
import { el, field } from "../ui/dom";
import { offsetOf, pager, pageSize } from "../ui/layout";
import { redrawing } from "../ui/polling";

/** So few are taken in at a glance, and need no search. */
const fewRooms = 6;
const typingPauseMs = 250;
/** At three bytes each, they are within the server's limit. */
const maxSearchLetters = 32;

/** If the invitation's server has gone, the others may have a room of that name. */
export async function invitedRooms(name: string): Promise<ListedRoom[]> {
  const rooms = await api.rooms({ name, limit: pageSize });
  return rooms.length > 0 || name === plainName(name) ? rooms : invitedRooms(plainName(name));
}

/** Locked rooms of one name all look the same to a stranger. */
export function withoutRepeats(rooms: ListedRoom[]): ListedRoom[] {
  return [...new Map(rooms.map((room) => [exactName(room), room])).values()];
}

export class RoomSearch {
  readonly field: HTMLElement;
  readonly footer = el("div", { hidden: true });
  private readonly query: URLSearchParams;

  private readonly showFooter = redrawing(this.footer, ([total]: [number, string]) => [
    total === 0 && this.text !== "" && el("p", "quiet", "No room, track or server has that name."),
    pager("rooms", this.query, total),
  ]);

  constructor(query: URLSearchParams, changed: () => void) {
    this.query = new URLSearchParams(query);
    this.query.delete("room");
    const input = el("input", {
      type: "search",
      value: this.text,
      maxLength: maxSearchLetters,
      placeholder: "A room, a track or a server",
    });
    let pause: ReturnType<typeof setTimeout> | undefined;
    input.oninput = () => {
      this.query.set("search", input.value.trim());
      this.query.delete("offset");
      history.replaceState(null, "", linkTo("rooms", Object.fromEntries(this.query)));
      clearTimeout(pause);
      pause = setTimeout(changed, typingPauseMs);
    };
    this.field = el("div", { hidden: this.text === "" }, field("Find a room", input));
  }

  async rooms(): Promise<ListedRoom[]> {
    const page = { search: this.text, offset: offsetOf(this.query), limit: pageSize };
    const { rooms, total } = await api.roomPage(page);
    if (total > fewRooms) this.field.hidden = false;
    this.showFooter([total, this.query.toString()]);
    this.footer.hidden = !this.footer.hasChildNodes();
    return rooms;
  }

  private get text(): string {
    return this.query.get("search") ?? "";
  }
}
