// What the cars leave behind them.
import { Color, Group, MathUtils, type Texture, Vector3 } from "three";
import { CarFlag, type CarView, type Picture } from "../picture";
import { type CarShape, Surface } from "../shapes";
import { type ParticleKind, Particles } from "./particles";
import { SkidMarks, Trail } from "./skid_marks";

function cloud(colour: number, lifeS: number, radiusM: number): ParticleKind {
  return { colour: new Color(colour), lifeS, radiusM, liftMps2: 0.5 };
}

const rubber = { mark: new Color(0x0c0c0d), cloud: cloud(0xeef0f3, 2.2, 2.1) };
// In the order of `Surface`.
const traces = [
  rubber,
  rubber,
  { mark: new Color(0x655338), cloud: cloud(0xd2bd98, 2, 2.4) },
  { mark: new Color(0x35361a), cloud: cloud(0x8d8757, 1, 1.1) },
  { mark: new Color(0xffffff), cloud: cloud(0xffffff, 0.8, 0.9) },
];
const spray = cloud(0xd5dbe2, 0.9, 2.2);
const spark: ParticleKind = {
  colour: new Color(0xffc45a),
  lifeS: 0.5,
  radiusM: 0.07,
  liftMps2: -9,
};

const strokeM = 0.6;
/** A longer way in one frame is a reset, not a slide. */
const longestStrokeM = 12;
const puffsPerS = 26;
const sparksPerS = 240;
/** Cars further from the camera's car would only use up the particles. */
const cloudRangeM = 220;

export class Effects {
  readonly group = new Group();
  private readonly marks = new SkidMarks();
  private readonly particles: Particles;
  private readonly trails = new Map<number, Trail>();
  private readonly now = new Trail();
  private readonly up = new Vector3();
  private readonly place = new Vector3();
  private readonly velocity = new Vector3();

  constructor(
    private readonly shapes: readonly CarShape[],
    grain: Texture,
    private readonly sprayPerS: number,
  ) {
    this.particles = new Particles(grain);
    this.group.add(this.marks.mesh, this.particles.mesh);
  }

  clear(): void {
    this.marks.clear();
    this.particles.clear();
    this.trails.clear();
  }

  update(picture: Picture, elapsedS: number, viewpoint: Vector3): void {
    if (elapsedS === 0) return;
    this.particles.advance(elapsedS);
    for (const car of picture.cars) {
      const shape = this.shapes[car.model];
      if (car.ghost || !shape) continue;
      const emittingS = car.position.distanceTo(viewpoint) < cloudRangeM ? elapsedS : 0;
      this.up.set(0, 0, 1).applyQuaternion(car.orientation);
      for (let i = 0; i < 4; i++) this.followWheel(car, shape, i, emittingS);
      this.throwSparks(car, shape, emittingS);
      if (car.wetness > 0) this.throwSpray(car, shape, emittingS);
    }
    this.marks.flush();
  }

  private followWheel(car: CarView, shape: CarShape, index: number, emittingS: number): void {
    const wheel = car.wheels[index]!;
    const { xM, yM, radiusM } = shape.wheels[index]!;
    const isLoose = wheel.surface === Surface.gravel || wheel.surface === Surface.grass;
    const ploughing = isLoose && wheel.loadN > 0 ? Math.min(car.velocity.length() / 50, 0.45) : 0;
    // Water keeps a tyre from smoking and marking, and lays the dust.
    const strength = Math.max(car.slideOf(index, radiusM), ploughing) * (1 - car.wetness);
    const trace = traces[wheel.surface] ?? rubber;

    this.now.centre.set(xM, yM, wheel.compressionM - shape.cgHeightM + 0.015);
    this.now.centre.applyQuaternion(car.orientation).add(car.position);
    this.now.opacity = 0.7 * strength;
    this.extendTrail(4 * car.id + index, trace.mark);
    if (strength > 0.15 && Math.random() < puffsPerS * strength * emittingS) {
      // Spread along the frame's travel, so that a slow frame leaves no beads.
      this.place.copy(this.now.centre).addScaledVector(this.up, 0.25);
      this.place.addScaledVector(car.velocity, -emittingS * Math.random());
      this.velocity.randomDirection().add(this.up).addScaledVector(car.velocity, 0.3);
      this.particles.emit(
        trace.cloud,
        this.place,
        this.velocity,
        0.55 * strength * (isLoose ? 0.6 : 1),
      );
    }
  }

  private extendTrail(key: number, colour: Color): void {
    const { now } = this;
    let trail = this.trails.get(key);
    if (!trail) this.trails.set(key, (trail = new Trail()));
    const goneM = now.centre.distanceTo(trail.centre);
    if (goneM < strokeM) return;
    now.left.subVectors(trail.centre, now.centre).cross(this.up).setLength(0.13);
    if (goneM > longestStrokeM) now.opacity = 0;
    else if (now.opacity + trail.opacity > 0.05) this.marks.stroke(trail, now, colour);
    trail.centre.copy(now.centre);
    trail.left.copy(now.left);
    trail.opacity = now.opacity;
  }

  /** From the rear wheels. Where the puffs are fewer, each is thicker. */
  private throwSpray(car: CarView, shape: CarShape, emittingS: number): void {
    const strength = car.wetness * MathUtils.smoothstep(car.velocity.length(), 5, 45);
    for (let due = 2 * this.sprayPerS * emittingS; due > Math.random(); due--) {
      const index = Math.random() < 0.5 ? 2 : 3;
      const { xM, yM, radiusM } = shape.wheels[index];
      if (strength < 0.03 || car.wheels[index].loadN <= 0) return;
      this.place.set(xM - radiusM, yM, radiusM - shape.cgHeightM);
      this.place.applyQuaternion(car.orientation).add(car.position);
      this.place.addScaledVector(car.velocity, -emittingS * Math.random());
      this.velocity.randomDirection().addScaledVector(this.up, 2.5);
      this.velocity.addScaledVector(car.velocity, 0.6);
      this.particles.emit(
        spray,
        this.place,
        this.velocity,
        strength * Math.sqrt(3 / this.sprayPerS),
      );
    }
  }

  private throwSparks(car: CarView, { low, high }: CarShape, emittingS: number): void {
    const touches = car.is(CarFlag.hitBarrier | CarFlag.hitCar | CarFlag.hitGround);
    if (!touches || car.velocity.length() < 8) return;
    for (let due = sparksPerS * emittingS; due > Math.random(); due--) {
      this.place.set(
        low.x + Math.random() * (high.x - low.x),
        Math.random() < 0.5 ? low.y : high.y,
        low.z,
      );
      this.place.applyQuaternion(car.orientation).add(car.position);
      this.velocity.randomDirection().add(this.up).multiplyScalar(2.5);
      this.particles.emit(spark, this.place, this.velocity.addScaledVector(car.velocity, 0.7), 3);
    }
  }
}
