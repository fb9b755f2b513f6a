// The way into a room: its password, and the name and the key to join with.
import { api, exactName, isLocked, type ListedRoom } from "../api";
import { goTo, linkTo, type PageContext } from "../app";
import { confirmName } from "../driver/name_prompts";
import { passwords } from "../store/passwords";
import { chosenCar } from "../store/settings";
import { showLayout } from "../ui/layout";
import { askPassword } from "../ui/password";
import { RoomView } from "./room";

/** A link may name a room that has gone out of service since. A newcomer then gets its namesake. */
async function roomToEnter(
  name: string,
  driverKey: string | null,
): Promise<ListedRoom | undefined> {
  const [room] = await api.rooms({ name, limit: 1 });
  if (!room || isLocked(room) || driverKey === null || !room.qualified_name) return room;
  if (!room.draining && room.hold !== "elsewhere") return room;
  const live = await api.room(room.qualified_name);
  if (!isLocked(live) && live.standings.some(({ key }) => key === driverKey)) return room;
  return (await api.rooms({ name: room.name, limit: 1 }))[0];
}

async function enter(context: PageContext, spectator: boolean): Promise<void> {
  const { core, driver, signal } = context;
  showLayout(context, "rooms");
  const name = context.query.get("room");
  const room = await roomToEnter(name ?? "", spectator ? null : driver.publicKey);
  signal.throwIfAborted();
  // The list of rooms says that this one is not among them.
  if (!room) return location.replace(linkTo("rooms", { room: name ?? undefined }));
  const password = room.has_password ? passwords.ofRoom(room.name) : "";
  if (isLocked(room) || password === undefined) {
    const reason = `Give the password of ${room.name} to ${spectator ? "watch" : "drive"}.`;
    const isGiven = await askPassword(signal, "This room is locked", reason, room.name);
    signal.throwIfAborted();
    return isGiven ? enter(context, spectator) : goTo("rooms");
  }

  // A reload must come back to this server, where the car waits.
  if (room.qualified_name) {
    const query = { ...Object.fromEntries(context.query), room: room.qualified_name };
    history.replaceState(null, "", linkTo(spectator ? "spectate" : "drive", query));
  }
  if (!spectator && !(await confirmName(context))) return goTo("rooms");

  // A room takes each key and each name once, and the user may be driving in another tab.
  const { secret } = spectator ? core.call("key_generate", {}) : driver;
  const guest = `Spectator ${core.call("key_describe", { secret }).publicKey.slice(0, 6)}`;
  const who = { name: spectator ? guest : driver.name, secret, spectator };
  const carName = chosenCar(room.cars);
  new RoomView(context, room, { ...who, room: exactName(room), password, carName });
}

export const drivePage = (context: PageContext): Promise<void> => enter(context, false);
export const spectatePage = (context: PageContext): Promise<void> => enter(context, true);
