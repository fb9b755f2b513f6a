// The lobby.
import { exactName, isLocked, type ListedRoom, type Room } from "../api";
import { linkTo, refresh, type PageContext } from "../app";
import { nameField } from "../driver/name_field";
import { leagueApi, type ListedChampionship } from "../league/league_api";
import { championshipLink, nextRoundText } from "../league/rounds";
import { chosenCar, settings } from "../store/settings";
import {
  actions,
  arrange,
  dotted,
  driverName,
  el,
  field,
  fill,
  linkButton,
  select,
  tag,
} from "../ui/dom";
import { heading, showLayout } from "../ui/layout";
import { inviteButton } from "../ui/invite";
import { passwordForm } from "../ui/password";
import { Poller, redrawing } from "../ui/polling";
import { driveNote, enduranceTags, progressTags } from "../ui/room_progress";
import { trackPicture } from "../ui/track_picture";
import { newRoomButton, wasMadeOnDemand } from "./new_room";
import { invitedRooms, RoomSearch, withoutRepeats } from "./room_search";

const pollMs = 2000;
const seasonsPollMs = 30_000;
const driversShown = 12;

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
  private readonly season = el("p", "season");
  private trackId = "";

  readonly showSeason = redrawing(this.season, (season: ListedChampionship | undefined) => [
    season && dotted(championshipLink(season), nextRoundText(season)),
  ]);

  constructor(
    private readonly context: PageContext,
    room: Room,
  ) {
    const cars = room.cars.map(({ name }) => [name, name] as const);
    const choice = select(cars, chosenCar(room.cars), (name) => (settings.car = name));
    const drive = linkButton("Drive", linkTo("drive", { room: exactName(room) }), "primary");
    drive.onclick = () => (settings.car = choice.value);
    const controls = actions(
      field("Car", choice),
      drive,
      linkButton("Watch", linkTo("spectate", { room: exactName(room) })),
      inviteButton(context.signal, exactName(room)),
    );
    this.element = el(
      "section",
      { className: "card room", ariaLabel: room.name },
      this.picture,
      el("div", "details", this.live, this.season, controls),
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
    const note = driveNote(room, this.context.driver.publicKey);
    const watching = room.spectators > 0 ? `, ${room.spectators} watching` : "";
    fill(
      this.live,
      el("h2", {}, room.name),
      room.server_name !== undefined &&
        el("p", "quiet", dotted(room.server_name, room.qualified_name)),
      el(
        "div",
        "tags",
        ...progressTags(room),
        ...enduranceTags(room),
        room.draining && tag("closing", "warn"),
        room.has_password && tag("password", "warn"),
        el("span", "quiet", `${room.drivers.length} of ${room.seats} seats${watching}`),
      ),
      driverList(room),
      note && el("p", "quiet", note),
    );
  }
}

/** The rooms' championships. They change seldom, so they are read less often than the rooms. */
class Seasons {
  private known: ListedChampionship[] = [];
  private rounds = "";
  private readAtMs = 0;

  async update(rooms: Room[]): Promise<void> {
    const rounds = JSON.stringify(rooms.map((room) => [room.championship, room.round, room.hold]));
    if (rounds === this.rounds && performance.now() < this.readAtMs + seasonsPollMs) return;
    const hasAny = rooms.some((room) => room.championship !== null || room.hold === "finished");
    this.known = hasAny ? await leagueApi.championships() : [];
    this.rounds = rounds;
    this.readAtMs = performance.now();
  }

  /** The one that it is running, or else the last that it ran. */
  of(room: Room): ListedChampionship | undefined {
    const hosted = this.known.filter((season) => season.hosted && season.room === room.name);
    return hosted.find(({ name }) => name === room.championship) ?? hosted.at(-1);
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

function missingRoom(name: string): HTMLElement {
  return el(
    "p",
    { className: "bad", role: "alert" },
    wasMadeOnDemand(name) ? "The room “" : "This server has no room called “",
    el("bdi", {}, name),
    wasMadeOnDemand(name)
      ? "” has closed, as a visitor's room does once it is empty. These rooms are open."
      : "”. The link may be old or mistyped. These are its rooms.",
  );
}

export async function roomsPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "rooms");
  const invited = context.query.get("room");
  let cards = new Map<string, RoomCard>();
  let lockedCards = new Map<string, HTMLElement>();
  const list = el("div", "stack");
  const seasons = new Seasons();

  const title = el("div", "stack");
  const name = nameField(context.driver);
  const newRoom = newRoomButton(context.signal);
  const showTitle = redrawing(title, (isMissing: boolean) => [
    heading(
      invited && !isMissing ? "You are invited" : "Race",
      "Choose a name and a car, and take the wheel.",
      name,
      (!invited || isMissing) && newRoom,
    ),
    invited !== null && isMissing && missingRoom(invited),
  ]);

  // A card lasts as long as its room, so that a half-typed password and the focus do too.
  const showCards = (rooms: ListedRoom[]): void => {
    const [oldCards, oldLockedCards] = [cards, lockedCards];
    cards = new Map();
    lockedCards = new Map();
    const cardOf = (room: ListedRoom): HTMLElement => {
      const name = exactName(room);
      if (isLocked(room)) {
        const card = oldLockedCards.get(name) ?? lockedCard(name);
        lockedCards.set(name, card);
        return card;
      }
      const card = oldCards.get(name) ?? new RoomCard(context, room);
      cards.set(name, card);
      return card.element;
    };
    arrange(list, rooms.map(cardOf));
  };
  const update = async (): Promise<void> => {
    const named = invited ? await invitedRooms(invited) : [];
    const rooms = withoutRepeats(named.length > 0 ? named : await search.rooms());
    showTitle(invited !== null && named.length === 0);
    showCards(rooms);
    const open = rooms.filter((room): room is Room => !isLocked(room));
    for (const room of open) cards.get(exactName(room))!.show(room);
    await seasons.update(open);
    for (const room of open) cards.get(exactName(room))!.showSeason(seasons.of(room));
  };
  const poller = new Poller(update);
  const search = new RoomSearch(context.query, () => void poller.poll());

  showTitle(false);
  await poller.poll();
  fill(main, title, poller.trouble, search.field, list, search.footer);
  await poller.repeat(context.signal, pollMs);
}
