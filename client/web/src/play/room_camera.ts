// Whom the camera follows in a room: the user's own car while there is one, and otherwise any.
import type { RoomFrameView, RosterLine } from "../core/calls";
import type { HudStanding } from "../hud/hud_state";
import type { Picture } from "../scene/picture";
import { FocusPicker } from "./focus_picker";

export class RoomCamera {
  /** The user has no car on the track, and will get none just now. */
  isFree = false;
  private readonly picker: FocusPicker;
  /** In a time trial every car has seat 0, so the picker knows a driver by its place here. */
  private readonly trialDrivers: string[] = [];
  private askedFor = "";

  /** `followDriver` asks the server for that driver's runs in a time trial. */
  constructor(
    signal: AbortSignal,
    private readonly followDriver: (name: string) => void,
  ) {
    this.picker = new FocusPicker(signal);
  }

  get element(): HTMLElement {
    return this.picker.element;
  }

  /** The seat that the user has picked in a shared session. */
  get picked(): number {
    return this.trialDrivers.length > 0 ? 0 : this.picker.seat;
  }

  seatIn(frameView: RoomFrameView | undefined): number {
    return this.isFree ? this.picked : (frameView?.seat ?? this.picked);
  }

  /** Call one of these two in every frame of a session. */
  offerCars(frameView: RoomFrameView, standings: readonly HudStanding[], picture: Picture): void {
    const { seat, timing } = frameView;
    const own = timing.standings.find((standing) => standing.seat === seat);
    const isOut = own !== undefined && own.status !== "racing" && !picture.find(seat!);
    this.isFree = seat === undefined || isOut;
    this.picker.update(this.isFree ? standings.filter(({ carId }) => picture.find(carId)) : []);
  }

  offerDrivers({ driver, seat }: RoomFrameView, lines: readonly RosterLine[]): void {
    const out = seat === undefined ? lines.filter(({ here }) => here) : [];
    const choices = out.map(({ name }) => ({ carId: this.idOf(name), name, detail: "" }));
    const isFirstChoice = this.askedFor === "" && choices.some(({ name }) => name === driver);
    this.picker.update(choices);
    if (isFirstChoice) this.picker.follow(this.idOf(driver));
    const wanted = choices.find(({ carId }) => carId === this.picker.seat)?.name;
    if (wanted !== undefined && wanted !== this.askedFor) {
      this.askedFor = wanted;
      this.followDriver(wanted);
    }
  }

  /** Between sessions. */
  rest(): void {
    this.isFree = false;
    this.picker.update([]);
  }

  private idOf(name: string): number {
    if (!this.trialDrivers.includes(name)) this.trialDrivers.push(name);
    return this.trialDrivers.indexOf(name);
  }
}
