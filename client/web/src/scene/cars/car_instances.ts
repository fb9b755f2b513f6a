import {
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  Euler,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshBasicMaterial,
  MeshPhongMaterial,
  Vector3,
} from "three";
import { accentOf, compoundColours, paintOf } from "../livery";
import type { CarView } from "../picture";
import type { CarShape } from "../shapes";
import { bodyMaterial, bodyShadowMaterial, ghostMaterial } from "./car_material";
import type { CarDesign } from "./car_mesh_builder";
import { compoundRingGeometry, wheelGeometry } from "./design";

/** A full room, and as many ghosts again. */
export const mostCars = 128;

/** Instances that are listed afresh for each frame. */
export class Instances extends InstancedMesh<BufferGeometry, Material> {
  constructor(geometry: BufferGeometry, material: Material, capacity: number) {
    super(geometry, material, capacity);
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    this.frustumCulled = false;
    this.restart();
  }

  restart(): void {
    this.count = 0;
    this.visible = false;
  }

  /** Gives the new instance's index. When there is no room, it replaces the last. */
  place(matrix: Matrix4): number {
    this.count = Math.min(this.count + 1, this.instanceMatrix.count);
    this.setMatrixAt(this.count - 1, matrix);
    this.visible = this.instanceMatrix.needsUpdate = true;
    return this.count - 1;
  }
}

const colour = new Color();
const matrix = new Matrix4();
const angles = new Euler(0, 0, 0, "ZXY");
const size = new Vector3();

/** All the solid cars of one model, or all its ghosts, in two draw calls and one for compounds. */
export class CarInstances {
  readonly group = new Group();
  private readonly bodies: Instances;
  private readonly wheels: Instances;
  private readonly rings: Instances | undefined;
  private readonly paint: InstancedBufferAttribute;
  private readonly accent: InstancedBufferAttribute;
  private readonly cornerDents: InstancedBufferAttribute;
  private readonly faceDents: InstancedBufferAttribute;

  constructor(
    private readonly shape: CarShape,
    private readonly design: CarDesign,
    ghost: boolean,
  ) {
    const body = design.body.build();
    const perCar = (name: string) => {
      const attribute = new InstancedBufferAttribute(new Float32Array(4 * mostCars), 4);
      body.setAttribute(name, attribute.setUsage(DynamicDrawUsage));
      return attribute;
    };
    this.paint = perCar("paint");
    this.accent = perCar("accent");
    this.cornerDents = perCar("cornerDents");
    this.faceDents = perCar("faceDents");
    const rubber = ghost ? ghostMaterial() : new MeshPhongMaterial({ vertexColors: true });
    this.bodies = new Instances(body, ghost ? ghostMaterial(shape) : bodyMaterial(shape), mostCars);
    this.bodies.customDepthMaterial = bodyShadowMaterial(shape);
    this.wheels = new Instances(wheelGeometry(design), rubber, 4 * mostCars);
    for (const mesh of [this.bodies, this.wheels]) {
      mesh.castShadow = mesh.receiveShadow = !ghost;
      // A ghost writes its depth, so it comes after the marks and shadows that show through it.
      mesh.renderOrder = ghost ? 3 : 0;
      this.group.add(mesh);
    }
    if (ghost) return;
    this.rings = new Instances(compoundRingGeometry(design), new MeshBasicMaterial(), 4 * mostCars);
    this.rings.setColorAt(0, colour);
    this.group.add(this.rings);
  }

  restart(): void {
    this.bodies.restart();
    this.wheels.restart();
    this.rings?.restart();
  }

  /** `turnedRad` is how far each wheel has rolled. */
  add(car: CarView, pose: Matrix4, turnedRad: Float32Array): void {
    const index = this.bodies.place(pose);
    colour.setHex(paintOf(car.id));
    this.paint.setXYZW(index, colour.r, colour.g, colour.b, car.flags).needsUpdate = true;
    colour.setHex(accentOf(car.id));
    this.accent.setXYZW(index, colour.r, colour.g, colour.b, car.lostParts).needsUpdate = true;
    car.cornerDentsM.toArray(this.cornerDents.array, 4 * index);
    car.faceDentsM.toArray(this.faceDents.array, 4 * index);
    this.cornerDents.needsUpdate = this.faceDents.needsUpdate = true;

    for (let i = 0; i < 4; i++) {
      if (car.hasLost(i)) continue;
      const { xM, yM, radiusM, camberRad } = this.shape.wheels[i]!;
      const z = radiusM - this.shape.cgHeightM + car.wheels[i]!.compressionM;
      matrix.makeRotationFromEuler(angles.set(camberRad, turnedRad[i]!, i < 2 ? car.steerRad : 0));
      matrix.scale(size.set(radiusM, this.design.tyreWidthM, radiusM)).setPosition(xM, yM, z);
      this.wheels.place(matrix.premultiply(pose));
      if (this.rings && car.compound !== "none") {
        this.rings.setColorAt(
          this.rings.place(matrix),
          colour.setHex(compoundColours[car.compound]),
        );
        this.rings.instanceColor!.needsUpdate = true;
      }
    }
  }

  /** A wheel that came off, lying on its side. */
  addLooseWheel(place: Vector3): void {
    const { radiusM } = this.shape.wheels[0];
    matrix.makeRotationX(Math.PI / 2).scale(size.set(radiusM, this.design.tyreWidthM, radiusM));
    this.wheels.place(matrix.setPosition(place.x, place.y, place.z + 0.05));
  }
}
