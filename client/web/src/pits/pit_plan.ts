// What the driver wants to start with, and wants done at the next stop. A reload keeps both.
import type { FrameView } from "../core/calls";
import { type CarStatus, type Compound, compounds, type PitRequest } from "../core/endurance";
import { tabStorage } from "../store/storage";
import { type FuelLoad, percentOf } from "./fuel_load";

export interface Service {
  stop: boolean;
  /** `none` keeps the old ones. Null until the driver chooses, and then `tyresOf` decides. */
  tyres: Compound | null;
  fuel: FuelLoad;
  repair: boolean;
}

/** As last seen. It shows, after any absence, whether the next stop is still the same one. */
interface Progress {
  timeS: number;
  stops: number;
}

interface Stored {
  start: Service;
  next: Service;
  progress: Progress;
}

const usualStart: Service = { stop: true, tyres: null, fuel: "full", repair: false };
const usualStop: Service = { stop: false, tyres: null, fuel: "finish", repair: true };

/** Prediction may show a moment again, but never one this long ago. */
const longestRewindS = 3;

function isService(value: unknown): value is Service {
  const { stop, tyres, fuel, repair } = Object(value) as Partial<Service>;
  const isLoad = typeof fuel === "number" || ["none", "finish", "full"].includes(String(fuel));
  const isTyres = tyres === null || compounds.some((compound) => compound === tyres);
  return typeof stop === "boolean" && typeof repair === "boolean" && isLoad && isTyres;
}

function parseStored(text: string | null): Stored | undefined {
  try {
    const { start, next, progress } = JSON.parse(text ?? "{}") as Partial<Stored>;
    return isService(start) && isService(next) && progress ? { start, next, progress } : undefined;
  } catch {
    return undefined;
  }
}

export class PitPlan {
  /** The driver's own, while it races in a session that is no sprint. */
  car: CarStatus | undefined;
  isOnGrid = false;
  private readonly key: string;
  private readonly stored: Stored;

  constructor(room: string) {
    this.key = `pits.${room}`;
    this.stored = parseStored(tabStorage.get(this.key)) ?? {
      start: usualStart,
      next: usualStop,
      progress: { timeS: 0, stops: 0 },
    };
  }

  get start(): Readonly<Service> {
    return this.stored.start;
  }

  /** The one that a request is about just now. */
  get service(): Readonly<Service> {
    return this.isOnGrid ? this.stored.start : this.stored.next;
  }

  get wantsStop(): boolean {
    return !this.isOnGrid && this.car !== undefined && this.stored.next.stop;
  }

  /** Unless the driver chooses, the car starts on what it is given, and worn tyres are renewed. */
  get tyres(): Compound {
    const fitted = this.car?.tyres;
    if (!fitted) return "none";
    return this.service.tyres ?? (fitted.wear && !this.isOnGrid ? fitted.compound : "none");
  }

  get request(): PitRequest | undefined {
    const { car, service } = this;
    if (!car || (!this.isOnGrid && !car.pits)) return undefined;
    return {
      pitStop: service.stop,
      pitRepair: service.repair && car.pits?.canRepair === true,
      pitTyres: compounds.indexOf(this.tyres),
      pitFuelPercent: car.fuel ? percentOf(service.fuel, car.fuel) : 0,
    };
  }

  changeStart(changes: Partial<Service>): void {
    this.keep({ start: { ...this.stored.start, ...changes } });
  }

  change(changes: Partial<Service>): void {
    if (this.isOnGrid) this.changeStart(changes);
    else this.keep({ next: { ...this.stored.next, ...changes } });
  }

  /** Call every frame, with the view of the driver's own car if it has one. */
  follow(frameView: FrameView | undefined): void {
    const phaseBefore = this.car?.pits?.phase;
    const isRacing = frameView?.timing.focus?.status === "racing";
    this.car = isRacing ? frameView.endurance?.car : undefined;
    if (!frameView || !this.car) return;
    const { timeS, startS } = frameView;
    const { phase, stops = 0 } = this.car.pits ?? {};
    const before = this.stored.progress;
    this.isOnGrid = timeS < startS;
    this.stored.progress = { timeS, stops };
    const isServed = (phase === "served" && phaseBefore !== "served") || stops !== before.stops;
    const isNewSession = this.isOnGrid || timeS < before.timeS - longestRewindS;
    if (isServed || isNewSession) this.forgetStop();
  }

  forgetStop(): void {
    if (this.stored.next !== usualStop) this.keep({ next: usualStop });
  }

  private keep(changes: Partial<Stored>): void {
    tabStorage.set(this.key, JSON.stringify(Object.assign(this.stored, changes)));
  }
}
