import type { HudStanding } from "../hud/hud_state";
import { onKey } from "../input/keyboard";
import { el, fill } from "../ui/dom";

/** Which car a spectator follows: by a list, or by the up and down arrows. */
export class FocusPicker {
  readonly element = el("select", { ariaLabel: "Car to follow", hidden: true });
  seat = 0;
  /** Of the driver in that seat. */
  name = "";
  private chosenName: string | null = null;
  private standings: readonly HudStanding[] = [];
  private listed = "";

  constructor(signal: AbortSignal) {
    this.element.onchange = () => this.follow(Number(this.element.value));
    onKey(signal, (code) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[code];
      if (step) this.move(step);
      return step !== undefined;
    });
  }

  follow(seat: number): void {
    this.seat = seat;
    this.chosenName = this.carIn(seat)?.name ?? null;
  }

  /** Whenever that driver is on the track, until another is chosen. */
  followDriver(name: string): void {
    this.chosenName = this.name = name;
  }

  /** Call every frame, with those whose cars are on the track. */
  update(standings: readonly HudStanding[]): void {
    this.standings = standings;
    this.list();
    const own = this.carIn(this.seat);
    const chosen = [own, ...standings].find((car) => car?.name === this.chosenName);
    const car = chosen ?? own ?? standings[0];
    if (!car) return;
    this.seat = car.carId;
    this.name = car.name;
    if (this.element.value !== String(car.carId)) this.element.value = String(car.carId);
  }

  private list(): void {
    const cars = [...this.standings].sort((a, b) => a.carId - b.carId);
    const listed = cars.map(({ carId, name }) => `${carId} ${name}`).join("\n");
    if (listed === this.listed) return;
    this.listed = listed;
    this.element.hidden = cars.length < 2;
    fill(this.element, ...cars.map((car) => el("option", { value: String(car.carId) }, car.name)));
  }

  private carIn(seat: number): HudStanding | undefined {
    return this.standings.find(({ carId }) => carId === seat);
  }

  private move(step: number): void {
    const place = this.standings.findIndex(({ carId }) => carId === this.seat);
    const next = this.standings.at((place + step) % this.standings.length);
    if (next) this.follow(next.carId);
  }
}
