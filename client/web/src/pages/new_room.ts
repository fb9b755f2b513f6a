// Making a room of one's own, where the server allows that.
import { ifAnswered, read } from "../api";
import { linkTo } from "../app";
import { apiUrl, sendAs } from "../http";
import { passwords } from "../store/passwords";
import { askAndSend } from "../ui/dialog";
import { button, el, field, linkButton, select } from "../ui/dom";
import { showLink } from "../ui/share_link";

interface Offer {
  tracks: { name: string; length_m: number }[];
  cars: { name: string }[];
  mode: string;
  /** Null if the operator's race is timed. */
  laps: number | null;
  max_laps: number;
  bots: number;
  max_bots: number;
  empty_s: number;
}

interface MadeRoom {
  name: string;
  address: string;
  empty_s: number;
}

const maxNameLength = 19;
const modes = [
  ["race", "Race"],
  ["time-trial", "Time trial"],
] as const;

async function readOffer(): Promise<Offer | null> {
  return (await read<{ offer: Offer | null }>(sendAs([], apiUrl("new-rooms")))).offer;
}

function numberInput(value: number | null, min: number, max: number): HTMLInputElement {
  return el("input", { type: "number", min: `${min}`, max: `${max}`, value: `${value ?? ""}` });
}

const numberIn = (input: HTMLInputElement): number | null =>
  input.disabled || input.value === "" ? null : input.valueAsNumber;

class RoomFields {
  readonly content: HTMLElement[];
  private readonly name = el("input", { maxLength: maxNameLength, spellcheck: false });
  private readonly password = el("input", { type: "password", autocomplete: "new-password" });
  private readonly track: HTMLSelectElement;
  private readonly mode: HTMLSelectElement;
  private readonly laps: HTMLInputElement;
  private readonly bots: HTMLInputElement;
  private readonly cars: HTMLInputElement[];

  constructor(offer: Offer) {
    const tracks = offer.tracks.map(
      ({ name, length_m }) => [name, `${name} (${(length_m / 1000).toFixed(1)} km)`] as const,
    );
    this.track = select(tracks, "", () => undefined);
    this.laps = numberInput(offer.laps, 1, offer.max_laps);
    this.bots = numberInput(offer.bots, 0, offer.max_bots);
    const followMode = (mode: string): boolean => (this.laps.disabled = mode !== "race");
    this.mode = select(modes, offer.mode, followMode);
    followMode(offer.mode);
    this.cars = offer.cars.map(({ name }, index) =>
      el("input", { type: "checkbox", value: name, checked: index === 0 }),
    );
    this.name.placeholder = this.password.placeholder = "Optional";
    this.content = [
      field("Track", this.track),
      el(
        "div",
        "fields",
        field("Session", this.mode),
        field("Laps", this.laps),
        offer.max_bots > 0 && field("House drivers", this.bots),
      ),
      el(
        "fieldset",
        "car-choices",
        el("legend", {}, "Cars"),
        ...this.cars.map((box) => el("label", {}, box, el("bdi", {}, box.value))),
      ),
      el("div", "fields", field("Room name", this.name), field("Password", this.password)),
      el("p", "quiet", "With a password, only those who have it can join, watch or see results."),
    ];
  }

  read(): { password: string } & Record<string, unknown> {
    const cars = this.cars.filter((box) => box.checked).map((box) => box.value);
    if (cars.length === 0) throw new Error("choose at least one car");
    return {
      name: this.name.value,
      password: this.password.value.trim(),
      track: this.track.value,
      cars,
      mode: this.mode.value,
      laps: numberIn(this.laps),
      bots: numberIn(this.bots),
    };
  }
}

function showMade(signal: AbortSignal, room: MadeRoom, isLocked: boolean): void {
  const wait = room.empty_s < 120 ? `${room.empty_s} s` : `${Math.round(room.empty_s / 60)} min`;
  const send = isLocked ? "Send your friends this link and the password" : "Send friends this link";
  showLink(
    signal,
    "Your room is ready",
    linkTo("rooms", { room: room.name }),
    [
      el("p", {}, `${send}. The room closes when nobody has driven in it for ${wait}.`),
      el("p", "quiet", "A bot joins at ", el("code", {}, room.address)),
    ],
    linkButton("Drive", linkTo("drive", { room: room.name }), "primary"),
  );
}

function askForRoom(signal: AbortSignal, offer: Offer): void {
  const fields = new RoomFields(offer);
  askAndSend(signal, "New room", "Make the room", fields.content, async () => {
    const request = fields.read();
    const room = await read<MadeRoom>(
      sendAs([], apiUrl("rooms"), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(request),
      }),
    );
    if (request.password) passwords.keep(request.password, [room.name]);
    if (!signal.aborted) showMade(signal, room, request.password !== "");
  });
}

/** It stays hidden unless the server makes rooms. */
export function newRoomButton(signal: AbortSignal): HTMLElement {
  const control = button("New room", async () => {
    const offer = await readOffer();
    if (offer === null) throw new Error("this server no longer makes rooms");
    askForRoom(signal, offer);
  });
  control.hidden = true;
  void ifAnswered(readOffer()).then((offer) => (control.hidden = offer === null));
  return control;
}

/** Whether the name ends as those of rooms made on demand do. */
export function wasMadeOnDemand(name: string): boolean {
  return /-[0-9a-hjkmnp-tv-z]{12}(@|$)/.test(name);
}
