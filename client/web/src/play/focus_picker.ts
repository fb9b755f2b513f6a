import type { HudStanding } from "../hud/hud_state";
import { onKey } from "../input/keyboard";
import { el, fill } from "../ui/dom";

/** Which car a spectator follows: by a list, or by the up and down arrows. */
export class FocusPicker {
  readonly element = el("select", { ariaLabel: "Car to follow" });
  seat = 0;
  private standings: readonly HudStanding[] = [];
  private listed = "";

  constructor(signal: AbortSignal) {
    this.element.hidden = true;
    this.element.onchange = () => (this.seat = Number(this.element.value));
    onKey(signal, (code) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[code];
      if (step) this.move(step);
      return step !== undefined;
    });
  }

  follow(seat: number): void {
    this.seat = seat;
    this.element.value = String(seat);
  }

  /** Call every frame, with those whose cars are on the track. */
  update(standings: readonly HudStanding[]): void {
    this.standings = standings;
    const cars = [...standings].sort((a, b) => a.carId - b.carId);
    const listed = cars.map(({ carId, name }) => `${carId} ${name}`).join("\n");
    if (listed === this.listed) return;
    this.listed = listed;
    this.element.hidden = cars.length < 2;
    fill(this.element, ...cars.map((car) => el("option", { value: String(car.carId) }, car.name)));
    const isHere = cars.some(({ carId }) => carId === this.seat);
    this.follow(isHere ? this.seat : (standings[0]?.carId ?? this.seat));
  }

  private move(step: number): void {
    const place = this.standings.findIndex(({ carId }) => carId === this.seat);
    const next = this.standings.at((place + step) % this.standings.length);
    if (next) this.follow(next.carId);
  }
}
