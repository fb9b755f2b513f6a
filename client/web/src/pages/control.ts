// Race control, behind the admin token.
import { api, exactName } from "../api";
import { goTo, linkTo, refresh, type PageContext } from "../app";
import { AdminApi } from "../control/admin_api";
import { RoomControl } from "../control/room_control";
import { adminToken } from "../store/admin_token";
import { ask } from "../ui/dialog";
import { button, el, field, fill, select } from "../ui/dom";
import { requestForm } from "../ui/form";
import { heading, showLayout } from "../ui/layout";

/** A secure context is HTTPS, or this machine. */
async function maySendToken(signal: AbortSignal): Promise<boolean> {
  const warning = el(
    "p",
    {},
    `This page came from ${location.host} over plain HTTP. Anybody on the network between can ` +
      "read the token, and then run the server. Use HTTPS or an SSH tunnel if you can.",
  );
  return isSecureContext || ask(signal, "Send the token unencrypted?", "Send it", warning);
}

function tokenCard(signal: AbortSignal): HTMLElement {
  const input = el("input", { type: "password", required: true, autocomplete: "off" });
  const signIn = async (): Promise<void> => {
    const token = input.value.trim();
    if (!(await maySendToken(signal))) return;
    await new AdminApi(token).check();
    adminToken.keep(token);
    refresh();
  };
  return el(
    "section",
    "card notice",
    el("h2", {}, "Race control"),
    el("p", {}, "Give the server's admin token. The browser keeps it until you close this tab."),
    requestForm("Sign in", [field("Admin token", input)], signIn),
  );
}

function signOut(): void {
  adminToken.forget();
  refresh();
}

export async function controlPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "control");
  const token = adminToken.get();
  if (token === null) return fill(main, tokenCard(context.signal));
  const names = (await api.rooms()).map(exactName);
  if (context.signal.aborted) return;
  const asked = context.query.get("room");
  const room = asked ?? names[0] ?? "";
  // A reload must come back to this room, even if the server's first has changed.
  if (asked === null)
    history.replaceState(
      null,
      "",
      linkTo("control", { ...Object.fromEntries(context.query), room }),
    );
  const choice = select(
    [...new Set([...names, room])].map((name) => [name, name]),
    room,
    (name) => goTo("control", { room: name }),
  );
  const control = new RoomControl(context, new AdminApi(token), room);
  fill(
    main,
    heading(
      "Race control",
      "Run the sessions, judge them, and keep the entry list.",
      field("Room", choice),
      button("Sign out", signOut),
    ),
    ...control.content,
  );
  await control.run();
}
