import { DoubleSide, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial } from "three";
import { MeshBuilder } from "../mesh_builder";
import type { CarView } from "../picture";
import { patched } from "../shader_patch";
import type { CarShape } from "../shapes";
import type { CarDesign } from "./car_mesh_builder";
import { steeringWheelGeometry } from "./design";

const steeringWheelLockRad = 2.6;
const shiftLamps = [0x2fe06a, 0x2fe06a, 0x2fe06a, 0xffd21f, 0xffd21f, 0xffd21f, 0xff2a1c, 0xff2a1c];
const indicesPerBox = 36;

// The body has no hollow for the cockpit, so the cockpit is pulled in front of it in depth.
const inFront = {
  vertex: { project_vertex: "gl_Position.z = mix(-gl_Position.w, gl_Position.z, 0.02);" },
};

/** What the driver sees of the inside of the car. */
export class Cockpit {
  readonly group = new Group();
  private readonly wheel: Mesh;
  private readonly lamps: Mesh;

  constructor(
    private readonly shape: CarShape,
    design: CarDesign,
  ) {
    const material = patched(
      new MeshLambertMaterial({ vertexColors: true, side: DoubleSide }),
      inFront,
    );
    const lamps = new MeshBuilder();
    shiftLamps.forEach((colour, index) => {
      lamps.tint(colour).box([-0.014, 0.063 - 0.018 * index, 0.078], [0.004, 0.012, 0.012]);
    });
    this.lamps = new Mesh(
      lamps.build(),
      patched(new MeshBasicMaterial({ vertexColors: true }), inFront),
    );
    this.wheel = new Mesh(steeringWheelGeometry(), material).add(this.lamps);
    this.wheel.position.copy(design.steeringWheel);
    this.group.add(new Mesh(design.interior.build(), material), this.wheel);
  }

  show(car: CarView): void {
    this.group.visible = true;
    this.group.position.copy(car.position);
    this.group.quaternion.copy(car.orientation);
    this.wheel.rotation.x = (-steeringWheelLockRad * car.steerRad) / this.shape.lockRad;
    const lit = Math.ceil(((car.rpm / this.shape.limitRpm - 0.6) / 0.38) * shiftLamps.length);
    this.lamps.geometry.setDrawRange(0, Math.max(lit, 0) * indicesPerBox);
  }
}
