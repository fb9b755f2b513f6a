// The lobby.
import { api, isLocked, type ListedRoom, type Room } from "../api";
import { linkTo, refresh, type PageContext } from "../app";
import { chosenCar, settings } from "../store/settings";
import { actions, driverName, el, field, fill, linkButton, select, tag } from "../ui/dom";
import { heading, showLayout } from "../ui/layout";
import { inviteButton } from "../ui/invite";
import { passwordForm } from "../ui/password";
import { counted, formatClock, sentence, words } from "../ui/text";
import { trackPicture } from "../ui/track_picture";
import { nameField } from "./driver";

const pollMs = 2000;
const driversShown = 12;

function progressOf(room: Room): string {
  if (!room.under_way) return "waiting to start";
  if (room.time_left_s !== null) return `${formatClock(room.time_left_s)} left`;
  return room.laps_left ? `${counted(room.laps_left, "lap")} to go` : "under way";
}

function driverList(room: Room): HTMLElement {
  const places = new Map(room.standings.map(({ name }, place) => [name, place]));
  const placeOf = ({ name }: { name: string }): number => places.get(name) ?? places.size;
  const drivers = [...room.drivers].sort((a, b) => placeOf(a) - placeOf(b));
  const more = drivers.length - driversShown;
  if (drivers.length === 0) return el("p", "quiet", "Nobody is here yet.");
  return el(
    "ol",
    "drivers",
    ...drivers.slice(0, driversShown).map(({ name, bot }) => el("li", {}, driverName(name, bot))),
    more > 0 && el("li", "more", `and ${more} more`),
  );
}

/** Its controls stay as they are while the room changes, so they keep the focus. */
class RoomCard {
  readonly element: HTMLElement;
  private readonly picture = el("div", "picture");
  private readonly live = el("div", "stack");
  private trackId = "";

  constructor(
    private readonly context: PageContext,
    room: Room,
  ) {
    const cars = room.cars.map(({ name }) => [name, name] as const);
    const choice = select(cars, chosenCar(room.cars), (name) => (settings.car = name));
    const drive = linkButton("Drive", linkTo("drive", { room: room.name }), "primary");
    drive.onclick = () => (settings.car = choice.value);
    const controls = actions(
      field("Car", choice),
      drive,
      linkButton("Watch", linkTo("spectate", { room: room.name })),
      inviteButton(context.signal, room.name),
    );
    this.element = el(
      "section",
      { className: "card room", ariaLabel: room.name },
      this.picture,
      el("div", "details", this.live, controls),
    );
  }

  show(room: Room): void {
    const { track } = room;
    if (track.id !== this.trackId) {
      this.trackId = track.id;
      const length = el("span", "quiet", `${(track.length_m / 1000).toFixed(2)} km`);
      fill(
        this.picture,
        trackPicture(this.context.core, track),
        el("p", {}, el("bdi", {}, track.name), length),
      );
    }
    const watching = room.spectators > 0 ? `, ${room.spectators} watching` : "";
    fill(
      this.live,
      el("h2", {}, room.name),
      el(
        "div",
        "tags",
        tag(words(room.session), "accent"),
        room.lap_limit !== null && tag(counted(room.lap_limit, "lap")),
        tag(progressOf(room), room.under_way ? "good" : ""),
        room.has_password && tag("password", "warn"),
        el("span", "quiet", `${room.drivers.length} of ${room.seats} seats${watching}`),
      ),
      driverList(room),
    );
  }
}

function lockedCard(name: string): HTMLElement {
  return el(
    "section",
    { className: "card locked", ariaLabel: name },
    el("div", "tags", el("h2", {}, name), tag("locked", "warn")),
    el("p", {}, "Give its password to see this room, and to drive or watch in it."),
    passwordForm(name, refresh),
  );
}

export async function roomsPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "rooms");
  const invited = context.query.get("room");
  const cards = new Map<string, RoomCard>();
  let listed = "";
  const list = el("div", "stack");
  const trouble = el("p", { className: "bad", role: "alert" });

  const addCard = (room: ListedRoom): HTMLElement => {
    if (isLocked(room)) return lockedCard(room.name);
    const card = new RoomCard(context, room);
    cards.set(room.name, card);
    return card.element;
  };
  const update = async (): Promise<void> => {
    const rooms = invited ? [await api.room(invited)] : await api.rooms();
    const listing = JSON.stringify(rooms.map((room) => [room.name, isLocked(room)]));
    if (listing !== listed) {
      listed = listing;
      cards.clear();
      fill(list, ...rooms.map(addCard));
    }
    for (const room of rooms) if (!isLocked(room)) cards.get(room.name)!.show(room);
  };
  const poll = (): Promise<void> =>
    update().then(
      () => fill(trouble),
      (error: unknown) => fill(trouble, `${sentence(error)} Trying again…`),
    );

  await poll();
  const lead = "Choose a name and a car, and take the wheel.";
  fill(
    main,
    heading(invited ? "You are invited" : "Race", lead, nameField(context.driver)),
    trouble,
    list,
  );
  while (!context.signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, pollMs));
    if (!document.hidden && !context.signal.aborted) await poll();
  }
}
