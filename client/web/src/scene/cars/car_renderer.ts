import {
  BoxGeometry,
  Color,
  Group,
  MathUtils,
  Matrix4,
  MeshLambertMaterial,
  PlaneGeometry,
  ShaderMaterial,
  Vector3,
} from "three";
import { paintOf } from "../livery";
import { type CarView, type DebrisView, Part, type Picture } from "../picture";
import type { CarShape } from "../shapes";
import { carbon, type CarDesign } from "./car_mesh_builder";
import { Cockpit } from "./cockpit";
import { designCar } from "./design";
import { CarInstances, Instances, mostCars } from "./car_instances";

/** Under half the angle between spokes, so that a fast wheel never seems to turn backwards. */
const mostTurnPerFrameRad = 0.55;

const unitSize = new Vector3(1, 1, 1);

/** The soft shade under a car, which grounds it even with shadows off. */
function shadeMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -2,
    polygonOffsetUnits: -16,
    vertexShader: /* glsl */ `
      varying vec2 vPlace;
      void main() {
        vPlace = position.xy;
        gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      varying vec2 vPlace;
      void main() {
        vec2 fade = 1.0 - smoothstep(vec2(0.7, 0.5), vec2(1.0), abs(vPlace));
        gl_FragColor = vec4(0.0, 0.0, 0.0, 0.62 * fade.x * fade.y);
      }`,
  });
}

/** Nearer than this to a car that passes through others, a car is shown as passing through it. */
const passingM = 6;

/** Whether it is one that the followed car cannot hit. */
export function isFaint(car: CarView, focus: CarView | undefined): boolean {
  if (car.ghost) return true;
  if (car === focus) return false;
  const isPassed = focus?.intangible && focus.position.distanceTo(car.position) < passingM;
  return car.intangible || isPassed === true;
}

interface Model {
  shape: CarShape;
  design: CarDesign;
  solid: CarInstances;
  ghosts: CarInstances;
  cockpit: Cockpit;
}

/** Every car, and the pieces that have come off them. */
export class CarRenderer {
  readonly group = new Group();
  readonly models: readonly Model[];
  private readonly shades = new Instances(new PlaneGeometry(2, 2), shadeMaterial(), mostCars);
  private readonly shards = new Instances(new BoxGeometry(), new MeshLambertMaterial(), mostCars);
  private readonly turnedRad = new Map<number, Float32Array>();
  private readonly pose = new Matrix4();
  private readonly matrix = new Matrix4();
  private readonly size = new Vector3();
  private readonly colour = new Color();

  constructor(shapes: readonly CarShape[], fineness: number) {
    this.models = shapes.map((shape) => {
      const design = designCar(shape, fineness);
      const [solid, ghosts] = [
        new CarInstances(shape, design, false),
        new CarInstances(shape, design, true),
      ];
      const cockpit = new Cockpit(shape, design);
      this.group.add(solid.group, ghosts.group, cockpit.group);
      return { shape, design, solid, ghosts, cockpit };
    });
    this.shards.setColorAt(0, this.colour);
    this.shards.castShadow = true;
    this.group.add(this.shades, this.shards);
  }

  /** `focus` is the car that the camera follows, and perhaps sits inside. */
  update(picture: Picture, elapsedS: number, focus: CarView | undefined, isInside: boolean): void {
    for (const model of this.models) {
      model.solid.restart();
      model.ghosts.restart();
      model.cockpit.group.visible = false;
    }
    this.shades.restart();
    this.shards.restart();
    for (const car of picture.cars) this.addCar(car, elapsedS, isFaint(car, focus));
    for (const piece of picture.debris) this.addDebris(piece, picture.find(piece.carId));
    if (focus && isInside) this.models[focus.model]?.cockpit.show(focus);
  }

  private addCar(car: CarView, elapsedS: number, faint: boolean): void {
    const model = this.models[car.model];
    if (!model) return;
    this.pose.compose(car.position, car.orientation, unitSize);
    (faint ? model.ghosts : model.solid).add(car, this.pose, this.rollWheels(car, elapsedS));

    let [sunkM, grounded] = [0, 0];
    for (const wheel of car.wheels) {
      sunkM += wheel.compressionM / 4;
      grounded += wheel.loadN > 0 ? 1 : 0;
    }
    if (faint || grounded < 2) return;
    const { low, high, cgHeightM } = model.shape;
    this.matrix.makeScale((high.x - low.x) * 0.57, high.y * 1.3, 1);
    this.matrix.setPosition((low.x + high.x) / 2, 0, sunkM - cgHeightM + 0.04);
    this.shades.place(this.matrix.premultiply(this.pose));
  }

  private rollWheels(car: CarView, elapsedS: number): Float32Array {
    let turnedRad = this.turnedRad.get(car.id);
    if (!turnedRad) this.turnedRad.set(car.id, (turnedRad = new Float32Array(4)));
    for (let i = 0; i < 4; i++) {
      const turnRad = car.wheels[i]!.spinRadps * elapsedS;
      const shownRad = MathUtils.clamp(turnRad, -mostTurnPerFrameRad, mostTurnPerFrameRad);
      turnedRad[i] = (turnedRad[i]! + shownRad) % (2 * Math.PI);
    }
    return turnedRad;
  }

  private addDebris(piece: DebrisView, owner?: CarView): void {
    if (piece.part < Part.frontWing) {
      this.models[owner?.model ?? 0]?.solid.addLooseWheel(piece.position);
      return;
    }
    const isWing = piece.part <= Part.rearWing;
    // Its angle follows its place, so it spins as it slides and lies still when it stops.
    this.matrix.makeRotationZ(0.7 * (piece.position.x + piece.position.y));
    this.matrix.scale(this.size.set(0.3, 1.4, isWing ? 0.05 : 0.16)).setPosition(piece.position);
    this.colour.setHex(isWing ? carbon : paintOf(piece.carId));
    this.shards.setColorAt(this.shards.place(this.matrix), this.colour);
    this.shards.instanceColor!.needsUpdate = true;
  }
}
