// A car with a roof: a body and a cabin, each a skin, with windows and lamps laid over them.
import { MathUtils, Matrix4, SphereGeometry, Vector3 } from "three";
import { Part } from "../picture";
import { sides } from "../ribbon";
import type { ClosedStyle } from "./closed_styles";
import {
  cap,
  carbon,
  type CarDesign,
  CarMeshBuilder,
  cover,
  coverBoth,
  curve,
  Finish,
  glass,
  type Pair,
  type Skin,
} from "./car_mesh_builder";

const archGapM = 0.05;
const bumperShare = 0.07;
const tailLiftM = 0.3;

/** The skin through a half section's [y, z] points, from the top's middle outwards and down. */
function skinThrough(mesh: CarMeshBuilder, section: (along: number) => Pair[]): Skin {
  return (along, across) => {
    const points = section(along);
    const coordinate = (axis: 0 | 1) =>
      curve(points.map((point, index) => [index / (points.length - 1), point[axis]]))(
        Math.abs(across),
      );
    return new Vector3(mesh.x(along), Math.sign(across) * coordinate(0), coordinate(1));
  };
}

function bodySkin(mesh: CarMeshBuilder, style: ClosedStyle): Skin {
  const [deck, plan] = [curve(style.deck), curve(style.plan)];
  return skinThrough(mesh, (along) => {
    const halfM = mesh.car.high.y * plan(along);
    const deckM = mesh.heightM * deck(along);
    // The tail sweeps up, which shows the tyres from behind.
    let sillM = mesh.floorM + tailLiftM * (1 - MathUtils.smoothstep(along, 0, 0.2));
    let shoulderM = deckM - 0.03;
    for (const { xM, radiusM } of mesh.car.wheels) {
      const awayM = Math.abs(mesh.x(along) - xM);
      const archM2 = (radiusM + archGapM) ** 2 - awayM ** 2;
      if (archM2 > 0) sillM = Math.max(sillM, radiusM + Math.sqrt(archM2));
      const bulgeM = Math.max(2 * radiusM + 0.115 - shoulderM, 0);
      shoulderM += bulgeM * (1 - MathUtils.smoothstep(awayM, 0.05, 2.9 * radiusM));
    }
    const flankM = (share: number) =>
      Math.max(sillM, MathUtils.lerp(mesh.floorM, shoulderM, share));
    return [
      [0, deckM + 0.02],
      [halfM * 0.45, deckM],
      [halfM * 0.76, shoulderM],
      [halfM * 0.95, shoulderM - 0.045],
      [halfM, flankM(0.68)],
      [halfM * 0.985, flankM(0.3)],
      [halfM * 0.99, sillM],
    ];
  });
}

function cabinSkin(mesh: CarMeshBuilder, style: ClosedStyle): Skin {
  const [deck, roof] = [curve(style.deck), curve(style.roof)];
  return skinThrough(mesh, (along) => {
    const footM = mesh.heightM * deck(along) - 0.05;
    const riseM = Math.max(mesh.heightM * roof(along) - footM, 0.01);
    const fullness = Math.min(riseM / (0.33 * mesh.heightM), 1);
    const baseM = mesh.car.high.y * style.cabinWidth * (0.84 + 0.16 * Math.sqrt(fullness));
    const topM = baseM * (1 - style.tumblehome * fullness);
    return [
      [0, footM + riseM],
      [topM * 0.55, footM + riseM * 0.97],
      [topM, footM + riseM * 0.85],
      [(topM + baseM) / 2 + 0.02, footM + riseM * 0.45],
      [baseM, footM],
    ];
  });
}

function drawShell(mesh: CarMeshBuilder, body: Skin): void {
  const [back, front] = [bumperShare, 1 - bumperShare];
  cover(mesh.use(Finish.paint), body, [back, front], [-1, 1]);
  cover(mesh.use(Finish.paint, 0xffffff, Part.rearBumper), body, [0, back], [-1, 1]);
  cap(mesh, body, 0, -1);
  cover(mesh.use(Finish.paint, 0xffffff, Part.frontBumper), body, [front, 1], [-1, 1]);
  cap(mesh, body, 1, 1);
  cap(mesh.use(Finish.matt, carbon), body, back, -1);
  cap(mesh, body, front, 1);

  // The tub hides the far side of the wheel arches.
  const [frontWheel, , rearWheel] = mesh.car.wheels;
  const tubM = frontWheel.xM - rearWheel.xM + 0.7;
  const tallM = body(mesh.along(frontWheel.xM + 0.35), 0).z - mesh.floorM - 0.05;
  const middleX = (frontWheel.xM + rearWheel.xM) / 2;
  mesh.use(Finish.matt, 0x08080a);
  mesh.box([middleX, 0, mesh.floorM + tallM / 2], [tubM, frontWheel.yM * 1.5, tallM]);
  const between: Pair = [mesh.along(rearWheel.xM + 0.45), mesh.along(frontWheel.xM - 0.45)];
  coverBoth(mesh.use(Finish.matt, carbon), body, between, [0.93, 1]);
  coverBoth(mesh, body, [between[0], between[0] + 0.045], [0.62, 0.8]);
  coverBoth(mesh, body, [0.8, 0.86], [0.1, 0.2]);
}

function drawCabin(mesh: CarMeshBuilder, cabin: Skin, style: ClosedStyle): void {
  const [back, front] = [style.roof[0]![0], style.roof.at(-1)![0]];
  const [roofBack, roofFront] = style.roofPanel;
  cover(mesh.use(Finish.paint), cabin, [back, front], [-1, 1]);
  mesh.use(Finish.gloss, glass);
  cover(mesh, cabin, [roofFront, front - 0.01], [-0.46, 0.46], 0.008);
  cover(mesh, cabin, [MathUtils.lerp(back, roofBack, 0.3), roofBack], [-0.38, 0.38], 0.008);
  const pillar = roofFront - 0.15;
  coverBoth(mesh, cabin, [pillar, front - 0.04], [0.56, 0.9]);
  coverBoth(mesh, cabin, [Math.max(roofBack, pillar - 0.22) - 0.02, pillar - 0.015], [0.58, 0.88]);
  for (const side of sides) {
    const { x, y, z } = cabin(front - 0.08, side);
    const mirror = new Matrix4().makeScale(0.05, 0.095, 0.048);
    mesh
      .use(Finish.paint)
      .shape(new SphereGeometry(1, 10, 8), mirror.setPosition(x, y + side * 0.15, z + 0.14));
    mesh.use(Finish.matt, carbon).rod([x, y, z], [x, y + side * 0.12, z + 0.12], 0.015);
  }
}

function drawNose(mesh: CarMeshBuilder, body: Skin, style: ClosedStyle): void {
  const { x, z: topM } = body(1, 0);
  const halfM = body(1, 1).y;
  const faceM = topM - mesh.floorM;
  coverBoth(mesh.use(Finish.lamp, 0xf2f6ff, Part.frontBumper), body, [0.945, 0.985], [0.27, 0.47]);
  mesh.use(Finish.matt, 0x060607, Part.frontBumper);
  mesh.box([x, 0, mesh.floorM + faceM * 0.42], [0.03, halfM * 1.5, faceM * 0.55]);
  mesh.use(Finish.matt, carbon, Part.frontWing);
  mesh.box([x - 0.17, 0, mesh.floorM], [0.42, halfM * 2.3, 0.025]);
  if (style.tailLamps !== "upright") return;
  mesh.use(Finish.lamp, 0xfff2c0, Part.frontBumper);
  for (const y of [-0.33, -0.11, 0.11, 0.33])
    mesh.rod([x - 0.1, y, topM], [x + 0.03, y, topM], 0.09);
}

function drawTail(mesh: CarMeshBuilder, body: Skin, style: ClosedStyle): void {
  const { x, z: topM } = body(0, 0);
  const halfM = body(0, 1).y;
  const lampsM = topM - 0.17;
  const lowM = mesh.floorM + tailLiftM - 0.06;
  mesh.use(Finish.matt, 0x0c0c0e, Part.rearBumper);
  mesh.box([x, 0, lampsM], [0.02, halfM * 1.84, 0.17]);
  mesh.box([x + 0.2, 0, lowM], [0.44, halfM * 1.1, 0.16]);
  mesh.use(Finish.matt, 0x33353b, Part.rearBumper);
  for (let fin = -2; fin <= 2; fin++) mesh.box([x, fin * 0.2, lowM - 0.08], [0.14, 0.015, 0.14]);
  mesh.use(Finish.matt, 0xdcdcd4, Part.rearBumper).box([x, 0, lampsM - 0.17], [0.03, 0.4, 0.09]);
  for (const side of sides) {
    const y = side * halfM;
    mesh.use(Finish.brakeLamp, 0xff1208, Part.rearBumper);
    if (style.tailLamps === "strip")
      mesh.box([x, y * 0.45, lampsM + 0.02], [0.04, halfM * 0.9, 0.045]);
    if (style.tailLamps === "bars") mesh.box([x, y * 0.62, lampsM], [0.04, halfM * 0.52, 0.09]);
    if (style.tailLamps === "upright") mesh.box([x, y * 0.8, lampsM], [0.04, halfM * 0.24, 0.2]);
    for (const out of style.tailLamps === "round" ? [0.56, 0.78] : []) {
      mesh.rod([x - 0.025, y * out, lampsM], [x, y * out, lampsM], 0.068);
    }
    mesh
      .use(Finish.gloss, 0x9a9da3)
      .rod([x - 0.06, y * 0.45, lowM + 0.04], [x + 0.4, y * 0.45, lowM + 0.04], 0.045);
    mesh.flame(x - 0.06, y * 0.45, lowM + 0.04);
  }
}

function drawWing(mesh: CarMeshBuilder, body: Skin, { wing }: ClosedStyle): void {
  const [x, z] = [mesh.x(wing.along), mesh.heightM * wing.height];
  const [halfM, noseX] = [mesh.car.high.y * wing.span, x + wing.chordM];
  mesh.use(Finish.gloss, carbon, Part.rearWing).wing(x, z, wing.chordM, halfM, 0.11, 0.1);
  for (const side of sides) {
    mesh.use(Finish.accent, 0xffffff, Part.rearWing);
    mesh.plate(side * halfM, [
      [x - 0.03, z + 0.02],
      [noseX, z],
      [noseX + 0.03, z - 0.13],
      [x, z - 0.15],
    ]);
    const footM = body(0.07, 0).z - 0.05;
    mesh.use(Finish.matt, carbon, Part.rearWing);
    mesh.box(
      [noseX - 0.08, side * halfM * 0.45, (z - 0.06 + footM) / 2],
      [0.13, 0.025, z - 0.06 - footM],
      -0.25,
    );
  }
}

function drawInterior(mesh: CarMeshBuilder, cabin: Skin, style: ClosedStyle, eye: Vector3): void {
  const front = style.roof.at(-1)![0];
  const header = style.roofPanel[1];
  const behind = header - 0.25;
  cover(mesh.tint(0x5a5d66), cabin, [behind, header], [-0.56, 0.56]);

  const { x, y, z } = cabin(front - 0.03, 1);
  const dashX = eye.x + 0.72;
  const topM = Math.min(z + 0.05, eye.z - 0.25);
  // The dashboard rolls over towards the driver, and falls away to each side.
  const profile = [
    [dashX + 0.05, -0.6],
    [dashX, -0.1],
    [dashX + 0.03, -0.02],
    [dashX + 0.16, 0],
    [x, -0.03],
  ] as const;
  mesh.sheet(profile.length, 9, (step, column) => {
    const [along, up] = profile[step]!;
    const out = column / 4 - 1;
    mesh.tint(step < 2 ? 0x2a2c32 : 0x464a54);
    return new Vector3(along, 1.25 * y * out, topM + up - 0.05 * out ** 4);
  });
  mesh.tint(0x24262b).box([eye.x, 0, topM - 0.5], [2, 2.4 * y, 0.1]);
  for (const side of sides) {
    const doorY = side * cabin(header, 1).y;
    mesh.tint(0x3c3f47).box([eye.x + 0.3, doorY, topM - 0.25], [2 * (x - eye.x) - 0.6, 0.06, 0.5]);
    mesh.rod(cabin(header - 0.05, side * 0.5).toArray(), [x, side * y * 1.08, topM - 0.08], 0.026);
  }

  mesh.tint(0x17181b).box([dashX, -0.1, topM - 0.13], [0.03, 0.26, 0.18], 0.3);
  [0xe23b2e, 0xf2c21b, 0x3ec46d, 0x3d8bff].forEach((colour, index) => {
    mesh.tint(colour).box([dashX - 0.01, -0.01 - 0.06 * index, topM - 0.08], [0.02, 0.016, 0.012]);
  });
}

export function designClosedCar(mesh: CarMeshBuilder, style: ClosedStyle): CarDesign {
  const { car } = mesh;
  const [body, cabin] = [bodySkin(mesh, style), cabinSkin(mesh, style)];
  drawShell(mesh, body);
  drawCabin(mesh, cabin, style);
  drawNose(mesh, body, style);
  drawTail(mesh, body, style);
  drawWing(mesh, body, style);

  const header = cabin(style.roofPanel[1], 0);
  const eye = new Vector3(header.x - 0.42, car.high.y * style.cabinWidth * 0.3, header.z - 0.13);
  const interior = new CarMeshBuilder(car, mesh.fineness);
  drawInterior(interior, cabin, style, eye);
  const scuttle = body(style.roof.at(-1)![0], 0);
  return {
    ...style,
    body: mesh,
    interior,
    mounts: {
      cockpit: mesh.mount(eye.x, eye.y, eye.z),
      bonnet: mesh.mount(scuttle.x - 0.25, 0, scuttle.z + 0.33),
    },
    steeringWheel: mesh.mount(eye.x + 0.58, eye.y, eye.z - 0.31),
  };
}
