import { type BufferGeometry, LatheGeometry, Matrix4, TorusGeometry, Vector2 } from "three";
import { MeshBuilder } from "../mesh_builder";
import type { CarShape } from "../shapes";
import { designClosedCar } from "./closed_car";
import { coupe, grandTourer, hatchback, streamliner } from "./closed_styles";
import { type CarDesign, CarMeshBuilder, type Pair } from "./car_mesh_builder";
import { designOpenWheeler } from "./open_wheeler";

/** Picks the body by the car's proportions, so that a user's own car gets one that suits it. */
export function designCar(car: CarShape, fineness: number): CarDesign {
  const mesh = new CarMeshBuilder(car, fineness);
  const slenderness = (car.high.x - car.low.x) / (car.high.z + car.cgHeightM);
  const [front, , rear] = car.wheels;
  if (slenderness > 4 && car.massKg < 950) return designOpenWheeler(mesh);
  if (slenderness > 4.15) return designClosedCar(mesh, streamliner);
  if (slenderness < 3.1) return designClosedCar(mesh, hatchback);
  return designClosedCar(mesh, front.xM < -rear.xM ? coupe : grandTourer);
}

function segmentsOf(spanRad: number, fineness: number): number {
  return Math.ceil(spanRad * 3.5 * Math.max(fineness, 0.45));
}

/** One unit in radius and in width, with its axle along y. It looks the same from either side. */
export function wheelGeometry({ body, rimShare, rimColour }: CarDesign): BufferGeometry {
  const mesh = new MeshBuilder();
  const turned = (colour: number, profile: Pair[], from = 0, span = 2 * Math.PI) => {
    for (const side of [1, -1]) {
      const points = profile.map(([radius, y]) => new Vector2(radius, side * y));
      if (side < 0) points.reverse();
      const segments = segmentsOf(span, body.fineness);
      mesh.tint(colour).shape(new LatheGeometry(points, segments, from, span));
    }
  };
  turned(0x222225, [
    [1, 0],
    [0.995, 0.36],
    [0.93, 0.5],
    [rimShare, 0.48],
  ]);
  turned(rimColour, [
    [rimShare, 0.49],
    [rimShare - 0.06, 0.47],
  ]);
  turned(0x111113, [
    [rimShare - 0.06, 0.47],
    [rimShare - 0.1, 0.25],
    [0, 0.25],
  ]);
  turned(rimColour, [
    [0.17, 0.3],
    [0.14, 0.48],
    [0, 0.48],
  ]);
  for (const from of [0, Math.PI])
    turned(
      0xd9d3b0,
      [
        [0.89, 0.505],
        [0.83, 0.505],
      ],
      from,
      0.9,
    );
  mesh.tint(rimColour);
  for (let spoke = 0; spoke < 5; spoke++) {
    mesh.frame.makeRotationY((spoke * 2 * Math.PI) / 5);
    mesh.box([rimShare / 2, 0, 0], [rimShare - 0.05, 0.9, 0.13]);
  }
  return mesh.build();
}

/** A ring on each side of that wheel, which runs over the shoulder so that it shows from behind. */
export function compoundRingGeometry({ body }: CarDesign): BufferGeometry {
  const mesh = new MeshBuilder();
  const profile: Pair[] = [
    [0.975, 0.44],
    [0.94, 0.515],
    [0.82, 0.515],
  ];
  for (const side of [1, -1]) {
    const points = profile.map(([radius, y]) => new Vector2(radius, side * y));
    if (side < 0) points.reverse();
    mesh.shape(new LatheGeometry(points, segmentsOf(2 * Math.PI, body.fineness)));
  }
  return mesh.build();
}

/** It turns about x. */
export function steeringWheelGeometry(): BufferGeometry {
  const mesh = new MeshBuilder();
  const facing = new Matrix4().makeRotationY(Math.PI / 2);
  mesh.tint(0x2c2e34).shape(new TorusGeometry(0.15, 0.017, 8, 28), facing);
  mesh.tint(0x30333a).box([0, 0, 0.02], [0.02, 0.28, 0.07]);
  mesh.tint(0x101114).box([0, 0, 0.075], [0.02, 0.17, 0.04]);
  mesh.box([0, 0, -0.08], [0.02, 0.05, 0.14]);
  mesh.tint(0xffd21f).box([0, 0, 0.15], [0.037, 0.02, 0.037]);
  mesh.tint(0xe23b2e).box([-0.01, 0.09, 0.01], [0.01, 0.02, 0.02]);
  mesh.tint(0x3d8bff).box([-0.01, -0.09, 0.01], [0.01, 0.02, 0.02]);
  return mesh.build();
}
