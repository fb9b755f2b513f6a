import type { Picture } from "../scene/picture";
import type { CarShape } from "../scene/shapes";
import { Mixer } from "./mixer";

/** Engines, tyres, wind and blows. It starts by itself, once the browser lets the page be heard. */
export class Sound {
  private readonly listening = new AbortController();
  private context: AudioContext | undefined;
  private mixer: Mixer | undefined;
  private cars: readonly CarShape[] = [];

  constructor() {
    for (const gesture of ["keydown", "pointerup"]) {
      addEventListener(gesture, () => this.wake(), { signal: this.listening.signal });
    }
    if ("userActivation" in navigator && navigator.userActivation.hasBeenActive) this.wake();
  }

  load(cars: readonly CarShape[]): void {
    this.cars = cars;
    this.mixer?.load(cars);
  }

  /** Call every frame, with what the renderer was given. It is silent while `elapsedS` is 0. */
  play(picture: Picture, focusId: number, elapsedS: number): void {
    const car = picture.find(focusId);
    // A context that is not running would keep every change that it is sent.
    if (!car || elapsedS <= 0 || this.context?.state !== "running") return;
    this.mixer?.play(picture, car, elapsedS);
  }

  dispose(): void {
    this.listening.abort();
    void this.context?.close();
    this.context = this.mixer = undefined;
  }

  private wake(): void {
    if (!this.context) {
      this.context = new AudioContext();
      this.mixer = new Mixer(this.context);
      this.mixer.load(this.cars);
    }
    if (this.context.state !== "running") void this.context.resume();
  }
}
