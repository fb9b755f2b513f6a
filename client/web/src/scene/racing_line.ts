// The racing line on the road ahead. Wherever the car is too fast for what follows, the line is red
// and has bars across it, so the first bar marks the place to brake at the present speed.
import {
  BufferGeometry,
  Float32BufferAttribute,
  MathUtils,
  Mesh,
  ShaderMaterial,
  Vector3,
} from "three";
import type { LinePlan } from "../core/calls";
import type { CarView } from "./picture";
import type { Ribbon } from "./ribbon";

const stepM = 2;
const stepsPerBar = 4;
const lineWidthM = 0.7;
const barWidthM = 3.2;
const barLengthM = 1.6;
/** Above the road, whose triangles cut the corners of its bumps. */
const liftM = 0.05;

const vertexShader = `
  attribute vec3 guide; // The station, the speed to keep under, and 1 on a bar.
  uniform float stationM, speedMps, lengthM;
  varying vec4 colour;
  void main() {
    float aheadM = mod(guide.x - stationM + 10.0, lengthM) - 10.0;
    float reachM = min(60.0 + 4.0 * speedMps, lengthM / 2.0);
    float shown = smoothstep(0.0, 6.0, aheadM) * (1.0 - smoothstep(0.7 * reachM, reachM, aheadM));
    float brakes = step(guide.y, speedMps);
    float lifts = smoothstep(0.88, 0.97, speedMps / guide.y);
    vec3 calm = mix(vec3(0.15, 0.85, 0.45), vec3(1.0, 0.8, 0.1), lifts);
    colour = vec4(mix(calm, vec3(1.0, 0.12, 0.1), brakes), 0.75 * shown * mix(1.0, brakes, guide.z));
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = `
  varying vec4 colour;
  void main() {
    gl_FragColor = colour;
  }`;

export class RacingLine {
  private readonly uniforms = {
    stationM: { value: 0 },
    speedMps: { value: 0 },
    lengthM: { value: 0 },
  };
  readonly mesh = new Mesh(
    new BufferGeometry(),
    new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader,
      fragmentShader,
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -2,
    }),
  );
  private plan: LinePlan | undefined;

  constructor(private readonly ribbon: Ribbon) {
    this.uniforms.lengthM.value = ribbon.lengthM;
    this.mesh.visible = false;
  }

  /** Call every frame. It is hidden without a plan or a car. */
  follow(plan: LinePlan | undefined, car: CarView | undefined): void {
    this.mesh.visible = plan !== undefined && car !== undefined;
    if (!plan || !car) return;
    if (plan !== this.plan) this.build(plan);
    this.uniforms.stationM.value = car.stationM;
    // The plan is for full grip, and the speed that a corner allows goes by the root of the grip.
    this.uniforms.speedMps.value = car.velocity.length() / Math.sqrt(car.grip);
  }

  /** Of the line, or of a place `leftM` beside it. */
  place(stationM: number, leftM = 0): Vector3 {
    return this.ribbon.place(stationM, this.along(this.plan!.offsetsM, stationM) + leftM);
  }

  speedAt(stationM: number): number {
    return this.along(this.plan!.speedsMps, stationM);
  }

  private along(values: Float32Array, stationM: number): number {
    const steps = stationM / this.plan!.spacingM;
    const at = (index: number): number => values[index % values.length]!;
    return MathUtils.lerp(at(Math.floor(steps)), at(Math.floor(steps) + 1), steps % 1);
  }

  private build(plan: LinePlan): void {
    this.plan = plan;
    const [positions, guides, corners]: [number[], number[], number[]] = [[], [], []];
    const addStrip = (fromM: number, lengthM: number, widthM: number, isBar: boolean): void => {
      const first = positions.length / 3;
      for (const stationM of [fromM, fromM + lengthM]) {
        for (const side of [1, -1]) {
          const { x, y, z } = this.place(stationM, (side * widthM) / 2);
          positions.push(x, y, z + liftM);
          guides.push(stationM, this.speedAt(isBar ? fromM : stationM), Number(isBar));
        }
      }
      corners.push(...[0, 1, 2, 2, 1, 3].map((corner) => first + corner));
    };
    const steps = Math.ceil(this.ribbon.lengthM / stepM);
    const lengthM = this.ribbon.lengthM / steps;
    for (let step = 0; step < steps; step++) {
      addStrip(step * lengthM, lengthM, lineWidthM, false);
      if (step % stepsPerBar === 0) addStrip(step * lengthM, barLengthM, barWidthM, true);
    }
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(positions, 3))
      .setAttribute("guide", new Float32BufferAttribute(guides, 3))
      .setIndex(corners);
  }
}
