// Asking for the password of a locked room.
import { api, isLocked, type RoomPage } from "../api";
import { refresh } from "../app";
import { hasStatus, httpStatus } from "../http";
import { passwords } from "../store/passwords";
import { openDialog } from "./dialog";
import { actions, button, el, field, fill, type Child } from "./dom";
import { sentence } from "./text";
import { attempt } from "./toast";

/** The locked rooms that the password opens, and those that it does not. */
async function tryOnRooms(
  password: string,
  name?: string,
): Promise<{ opened: string[]; shut: string[] }> {
  const lists = [[], [password]].map((proved) => api.roomsFor(proved, { name }));
  const [before, after] = await Promise.all(lists);
  const lockedIn = ({ rooms }: RoomPage): string[] =>
    rooms.filter(isLocked).map(({ name }) => name);
  const shut = lockedIn(after!);
  // Servers may each have a room of one name, with passwords of their own.
  const count = (names: string[], name: string): number =>
    names.filter((one) => one === name).length;
  const opened = lockedIn(before!).filter((name, _, all) => count(shut, name) < count(all, name));
  return { opened, shut };
}

/** Keeps the password if it is right: for `room`, or without one for any room. Else throws. */
async function givePassword(password: string, room?: string): Promise<void> {
  const wrong = new Error("that password is wrong; try again");
  // The room may be too far down a long list, so it is also asked for by name.
  const [{ opened }, named] = await Promise.all([
    tryOnRooms(password),
    room === undefined ? null : tryOnRooms(password, room),
  ]).catch((error: unknown) => {
    throw hasStatus(error, httpStatus.unauthorised) ? wrong : error;
  });
  if (named && named.opened.length === 0 && named.shut.length > 0) throw wrong;
  // A public room looks the same with any password, so only joining it can tell.
  passwords.keep(password, room === undefined ? opened : [room, ...opened]);
}

/** Calls `given` once the server has accepted a password. */
export function passwordForm(
  room: string | undefined,
  given: () => void,
  ...buttons: Child[]
): HTMLFormElement {
  const input = el("input", { type: "password", required: true, autocomplete: "off" });
  const unlock = el("button", "button primary", "Unlock");
  const trouble = el("p", { className: "bad", role: "alert" });
  const controls = actions(field("Password", input), unlock, ...buttons);
  const form = el("form", "stack password", controls, trouble);
  const refused = (error: unknown): void => {
    fill(trouble, sentence(error));
    input.focus();
    input.select();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    fill(trouble);
    attempt(() => givePassword(input.value.trim(), room).then(given, refused), unlock);
  };
  return form;
}

/** False if the user gave up. */
export function askPassword(
  signal: AbortSignal,
  title: string,
  reason: string,
  room?: string,
): Promise<boolean> {
  const cancel = button("Cancel", () => dialog.close());
  const form = passwordForm(room, () => dialog.close("given"), cancel);
  const dialog = openDialog(signal, title, el("p", {}, reason), form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "given"));
  });
}

/** For a page that may show more to a member. */
export function passwordButton(signal: AbortSignal): HTMLElement {
  const title = "Give a password";
  const reason = "Only its members see the tracks, laps, results and replays of a locked room.";
  return button(title, async () => (await askPassword(signal, title, reason)) && refresh());
}
