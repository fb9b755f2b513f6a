// What there is to draw in one frame. Its objects are used again, so a frame makes no garbage.
import { MathUtils, Quaternion, Vector3, Vector4 } from "three";
import { type Compound, compounds, type EnduranceView } from "../core/endurance";
import { FloatReader } from "./float_reader";

/** The bits of `CarFlag` in shared/physics/vehicle/car_state.hpp. */
export const CarFlag = {
  offTrack: 1 << 1,
  braking: 1 << 3,
  absActive: 1 << 4,
  tcsActive: 1 << 5,
  boosting: 1 << 6,
  drsOpen: 1 << 7,
  hitGround: 1 << 8,
  hitBarrier: 1 << 9,
  hitCar: 1 << 10,
} as const;

/** As `Part` in shared/physics/vehicle/car_state.hpp. The first four are the wheels. */
export const Part = { frontWing: 4, rearWing: 5, frontBumper: 6, rearBumper: 7 } as const;

export class WheelView {
  spinRadps = 0;
  compressionM = 0;
  loadN = 0;
  /** The slip ratio and the slip angle's tangent, combined. */
  slip = 0;
  surface = 0;
}

export class CarView {
  /** The same from frame to frame. It picks the car's colours. */
  id = 0;
  /** Among the shapes that the renderer was given. */
  model = 0;
  ghost = false;
  flags = 0;
  /** Those that the driver holds. */
  buttons = 0;
  readonly position = new Vector3();
  readonly orientation = new Quaternion();
  readonly velocity = new Vector3();
  stationM = 0;
  steerRad = 0;
  rpm = 0;
  /** How hard the engine pulls, from 0 to 1. */
  effort = 0;
  gear = 0;
  boostShare = 0;
  wake = 0;
  readonly wheels = [new WheelView(), new WheelView(), new WheelView(), new WheelView()] as const;
  /** In the order of the wheels. */
  readonly cornerDentsM = new Vector4();
  /** Front, rear, left and right. */
  readonly faceDentsM = new Vector4();
  lostParts = 0;
  compound: Compound = "none";
  /** It passes through other cars, as in the pit lane. */
  intangible = false;
  /** Of the road under it, from 0 to 1. */
  wetness = 0;
  /** What its compound, wear and the water leave of the grip of its worst tyre. */
  grip = 1;
  /**
   * Written by the renderer, for the display's name tags: the place above the roof, in shares of the
   * picture from its top left, and its distance. The distance is infinite if it is out of view.
   */
  readonly tag = new Vector3(0, 0, Infinity);

  /** Whether any of these flags is set. */
  is(flags: number): boolean {
    return (this.flags & flags) !== 0;
  }

  hasLost(part: number): boolean {
    return ((this.lostParts >> part) & 1) !== 0;
  }

  /** From 0 while a tyre grips, to 1 when it slides fast enough to smoke. */
  slideOf(index: number, radiusM: number): number {
    const { slip, spinRadps } = this.wheels[index]!;
    const speedMps = Math.max(this.velocity.length(), Math.abs(spinRadps) * radiusM);
    return MathUtils.smoothstep(slip, 0.13, 0.4) * MathUtils.smoothstep(speedMps, 2, 12);
  }
}

export class DebrisView {
  carId = 0;
  part = 0;
  readonly position = new Vector3();
}

function readCar(reader: FloatReader, car: CarView): void {
  car.model = reader.next();
  car.flags = reader.next();
  car.buttons = reader.next();
  reader.vector(car.position);
  car.orientation.set(reader.next(), reader.next(), reader.next(), reader.next());
  reader.vector(car.velocity);
  car.stationM = reader.next();
  car.steerRad = reader.next();
  car.rpm = reader.next();
  car.effort = reader.next();
  car.gear = reader.next();
  car.boostShare = reader.next();
  car.wake = reader.next();
  for (const wheel of car.wheels) {
    wheel.spinRadps = reader.next();
    wheel.compressionM = reader.next();
    wheel.loadN = reader.next();
    wheel.slip = reader.next();
    wheel.surface = reader.next();
  }
  car.cornerDentsM.set(reader.next(), reader.next(), reader.next(), reader.next());
  car.faceDentsM.set(reader.next(), reader.next(), reader.next(), reader.next());
  car.lostParts = reader.next();
  car.compound = compounds[reader.next()]!;
  car.intangible = reader.next() > 0;
  car.wetness = reader.next();
  car.grip = reader.next();
}

/** How the cars of one world join a picture that may hold several. */
export interface Layer {
  /** Added to each seat, to give the car's id. */
  firstId: number;
  /** Added to each car's model. */
  firstModel: number;
  ghost: boolean;
}

export class Picture {
  readonly cars: CarView[] = [];
  readonly debris: DebrisView[] = [];
  /** How many of the gantry's five red lights are on. */
  startLights = 0;
  endurance: EnduranceView | undefined;

  private readonly carPool: CarView[] = [];
  private readonly debrisPool: DebrisView[] = [];
  private readonly reader = new FloatReader();

  clear(): void {
    this.cars.length = 0;
    this.debris.length = 0;
  }

  /** Copies what `flatten_world` wrote. */
  add(floats: Float32Array, layer: Layer): void {
    const reader = this.reader.open(floats);
    const cars = reader.next();
    const pieces = reader.next();
    for (let i = 0; i < cars; i++) {
      const car = (this.carPool[this.cars.length] ??= new CarView());
      car.id = layer.firstId + reader.next();
      readCar(reader, car);
      car.model += layer.firstModel;
      car.ghost = layer.ghost;
      this.cars.push(car);
    }
    for (let i = 0; i < pieces && !layer.ghost; i++) {
      const piece = (this.debrisPool[this.debris.length] ??= new DebrisView());
      piece.carId = layer.firstId + reader.next();
      piece.part = reader.next();
      reader.vector(piece.position);
      this.debris.push(piece);
    }
  }

  find(id: number): CarView | undefined {
    for (const car of this.cars) if (car.id === id) return car;
    return undefined;
  }
}
