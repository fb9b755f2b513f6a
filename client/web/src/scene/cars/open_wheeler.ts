// A single-seater. Places run from 0 at the tail to 1 at the nose, and sizes are shares of the
// car's own half width and height.
import { CatmullRomCurve3, Matrix4, SphereGeometry, TubeGeometry, Vector3 } from "three";
import { Part } from "../picture";
import { sides } from "../ribbon";
import {
  cap,
  carbon,
  type CarDesign,
  CarMeshBuilder,
  cover,
  curve,
  Finish,
  glass,
  type Pair,
  type Skin,
} from "./car_mesh_builder";

/** A place along the car, and there its half width, its bottom and its top. */
type Rib = readonly [number, number, number, number];

const tub: Rib[] = [
  [0.04, 0.08, 0.25, 0.42],
  [0.2, 0.24, 0.1, 0.54],
  [0.42, 0.38, 0.09, 0.66],
  [0.54, 0.36, 0.09, 0.62],
  [0.66, 0.27, 0.14, 0.66],
  [0.82, 0.18, 0.26, 0.57],
  [0.9, 0.14, 0.22, 0.45],
];
const nose: Rib[] = [tub.at(-1)!, [0.96, 0.11, 0.17, 0.33], [0.995, 0.05, 0.17, 0.22]];
const sidePods: Rib[] = [
  [0.2, 0.25, 0.1, 0.22],
  [0.32, 0.54, 0.1, 0.42],
  [0.46, 0.74, 0.14, 0.55],
  [0.57, 0.72, 0.26, 0.55],
];
const engineCover: Rib[] = [
  [0.12, 0.02, 0.4, 0.52],
  [0.28, 0.12, 0.4, 0.76],
  [0.4, 0.18, 0.4, 0.98],
  [0.455, 0.15, 0.5, 1],
];

/** Draws a tube of rounded boxes, and gives back its skin. */
function drawPod(mesh: CarMeshBuilder, ribs: Rib[]): Skin {
  const line = (index: 1 | 2 | 3) => curve(ribs.map((rib): Pair => [rib[0], rib[index]]));
  const [half, bottom, top] = [line(1), line(2), line(3)];
  const squared = (value: number) => Math.sign(value) * Math.abs(value) ** 0.6;
  const skin: Skin = (along, across) => {
    const up = (1 + squared(Math.cos(across * Math.PI))) / 2;
    return new Vector3(
      mesh.x(along),
      mesh.car.high.y * half(along) * squared(Math.sin(across * Math.PI)),
      mesh.heightM * (bottom(along) + (top(along) - bottom(along)) * up),
    );
  };
  cover(mesh, skin, [ribs[0]![0], ribs.at(-1)![0]], [-1, 1]);
  return skin;
}

function drawBodywork(mesh: CarMeshBuilder): void {
  for (const ribs of [tub, sidePods, engineCover]) {
    const skin = drawPod(mesh.use(Finish.paint), ribs);
    cap(mesh.use(Finish.matt, 0x060607), skin, ribs.at(-1)![0], 1);
    cap(mesh, skin, ribs[0]![0], -1);
    if (ribs === tub) cover(mesh, skin, [0.47, 0.61], [-0.13, 0.13], 0.008);
  }
  cap(mesh, drawPod(mesh.use(Finish.accent, 0xffffff, Part.frontBumper), nose), 0.995, 1);
  const [h, x] = [mesh.heightM, (along: number) => mesh.x(along)];
  mesh.use(Finish.accent).plate(0, [
    [x(0.14), h * 0.82],
    [x(0.38), h * 0.96],
    [x(0.38), h / 2],
    [x(0.14), h / 2],
  ]);
  mesh.use(Finish.matt, carbon);
  mesh.box([x(0.44), 0, mesh.floorM + 0.01], [x(0.66) - x(0.22), mesh.car.high.y * 1.66, 0.03]);
  mesh.use(Finish.matt, carbon, Part.rearBumper);
  mesh.box([x(0.12), 0, mesh.floorM + 0.08], [x(0.2) - x(0), mesh.car.high.y, 0.03], 0.15);
  mesh.use(Finish.brakeLamp, 0xff1208).box([x(0.036), 0, h * 0.3], [0.04, 0.12, 0.12]);
  mesh.flame(x(0.04), 0, h * 0.46);
}

function drawWings(mesh: CarMeshBuilder): void {
  const [tail, tip, h] = [mesh.x(0), mesh.x(1), mesh.heightM];
  const [frontM, rearM] = [mesh.car.high.y * 0.97, mesh.car.high.y * 0.54];
  const lowM = mesh.floorM + 0.02;
  mesh.use(Finish.gloss, carbon, Part.frontWing).wing(tip - 0.34, lowM + 0.04, 0.34, frontM, 0.03);
  mesh.use(Finish.paint, 0xffffff, Part.frontWing).wing(tip - 0.52, lowM + 0.16, 0.22, frontM, 0.1);
  mesh.use(Finish.gloss, carbon, Part.rearWing).wing(tail + 0.18, h * 0.85, 0.3, rearM, 0.06);
  mesh.wing(tail + 0.15, h * 0.48, 0.22, rearM, 0.06);
  mesh.box([tail + 0.35, 0, h * 0.6], [0.14, 0.025, h * 0.42]);
  mesh.use(Finish.paint, 0xffffff, Part.rearWing).wing(tail, h, 0.2, rearM, 0.13, 0.12);
  for (const side of sides) {
    mesh.use(Finish.accent, 0xffffff, Part.frontWing);
    mesh.plate(side * frontM, [
      [tip - 0.54, lowM + 0.22],
      [tip, lowM + 0.1],
      [tip, lowM],
      [tip - 0.54, lowM],
    ]);
    mesh.use(Finish.accent, 0xffffff, Part.rearWing);
    mesh.plate(side * rearM, [
      [tail - 0.02, h],
      [tail + 0.52, h * 0.96],
      [tail + 0.5, h * 0.4],
      [tail + 0.1, h * 0.4],
    ]);
    mesh.use(Finish.brakeLamp, 0xff1208, Part.rearWing);
    mesh.box([tail + 0.02, side * rearM, h * 0.76], [0.02, 0.025, h * 0.24], -0.2);
  }
}

function drawSuspension(mesh: CarMeshBuilder): void {
  mesh.use(Finish.matt, carbon);
  for (const { xM, yM, radiusM } of mesh.car.wheels) {
    for (const z of [radiusM - 0.07, radiusM + 0.11]) {
      for (const spreadM of [-0.3, 0.22]) {
        mesh.rod([xM + spreadM, Math.sign(yM) * 0.08, z], [xM, yM * 0.85, z], 0.016);
      }
    }
  }
}

function drawDriver(mesh: CarMeshBuilder, head: Vector3): void {
  const place = new Matrix4().makeRotationX(Math.PI / 2).setPosition(head);
  mesh.use(Finish.accent).shape(new SphereGeometry(0.135, 14, 10), place);
  mesh.use(Finish.gloss, glass).shape(new SphereGeometry(0.14, 8, 2, 2.1, 2.1, 1.25, 0.45), place);
  const hoop = [
    [-0.25, 0.3, -0.14],
    [0.1, 0.29, 0.09],
    [0.5, 0.17, 0.16],
    [0.62, 0, 0.17],
  ] as const;
  mesh.use(Finish.gloss, carbon);
  for (const side of sides) {
    const points = hoop.map(([x, y, z]) => new Vector3(x, side * y, z).add(head));
    mesh.shape(new TubeGeometry(new CatmullRomCurve3(points), 12, 0.02, 6));
    mesh.box([head.x + 0.7, side * 0.46, head.z - 0.07], [0.04, 0.11, 0.04]);
    mesh.rod(
      [head.x + 0.7, side * 0.25, head.z - 0.2],
      [head.x + 0.7, side * 0.44, head.z - 0.08],
      0.01,
    );
  }
  mesh.rod([head.x + 0.62, 0, head.z + 0.17], [head.x + 0.85, 0, head.z - 0.14], 0.007);
}

export function designOpenWheeler(mesh: CarMeshBuilder): CarDesign {
  const head = new Vector3(mesh.x(0.495), 0, mesh.heightM * 0.78);
  drawBodywork(mesh);
  drawWings(mesh);
  drawSuspension(mesh);
  drawDriver(mesh, head);
  return {
    body: mesh,
    interior: new CarMeshBuilder(mesh.car, mesh.fineness),
    mounts: {
      cockpit: mesh.mount(head.x, 0, head.z + 0.07),
      bonnet: mesh.mount(mesh.x(0.43), 0, mesh.heightM + 0.2),
    },
    steeringWheel: mesh.mount(head.x + 0.52, 0, head.z - 0.2),
    tyreWidthM: 0.36,
    rimShare: 0.62,
    rimColour: 0x3a3c42,
  };
}
