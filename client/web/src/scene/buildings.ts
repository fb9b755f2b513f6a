// Grandstands, pits and distance boards. None stands where a car can go.
import { Matrix4, Vector3 } from "three";
import type { PitLane } from "../core/endurance";
import type { MeshBuilder } from "./mesh_builder";
import { sideOf } from "./pit_lane";
import type { Batch, MaterialName } from "./scenery_materials";
import { beyondBarrier, frameAt, type Ribbon, type Side } from "./ribbon";
import { Surface } from "./shapes";
import type { Clearing } from "./trees";

const bayM = 24;
const depthM = 15;
const footingM = 14;

/** Gives builders whose x runs along a building's front, and whose y points away from the road. */
type Plot = (material: MaterialName) => MeshBuilder;

function front(y: number, z: number): [Vector3, Vector3] {
  return [new Vector3(-bayM / 2, y, z), new Vector3(bayM / 2, y, z)];
}

function drawGrandstand(plot: Plot): void {
  const tiers = 10;
  for (let tier = 0; tier < tiers; tier++) {
    const [y, z] = [1 + tier * 1.15, 1.8 + tier * 0.72];
    plot("plain")
      .tint(0x9a9c9f)
      .box([0, y + 0.6, (z - footingM) / 2], [bayM, 1.15, z + footingM]);
    plot("crowd").panel(...front(y + 0.4, z), 1, tier * 0.37, tier * 0.37 + 1);
  }
  plot("adverts").panel(...front(0.98, 0.7), 1.1);
  const steel = plot("plain").tint(0xe6e8ea);
  steel.box([0, 12.7, (12 - footingM) / 2], [bayM, 0.3, 12 + footingM]);
  for (const x of [-11.7, 0, 11.7]) {
    steel.rod([x, 12.4, 8.5], [x, 5, 13], 0.13);
    steel.rod([x, 12.5, 11.9], [x, 0.5, 13.6], 0.16);
  }
  for (let stripe = 0; stripe < 6; stripe++) {
    const x = bayM * (stripe / 6 - 0.5);
    steel.tint(stripe % 2 ? 0xf2f2f0 : 0xd8231b);
    steel.sheet(2, 2, (i, j) => new Vector3(x + i * 4, j * 13.4 - 0.2, 13.9 - j * 1.9));
  }
}

function drawPits(plot: Plot): void {
  const mesh = plot("plain");
  mesh.tint(0x77797e).box([0, 1, -footingM / 2], [bayM, 8, footingM]);
  mesh.tint(0xe4e4e0).box([0, 10, (8 - footingM) / 2], [bayM, 10, 8 + footingM]);
  mesh.tint(0xf4f4f2).box([0, 9, 8.15], [bayM, 12.6, 0.3]);
  mesh.box([0, 4.2, 4.3], [bayM, 1.8, 0.25]);
  mesh.tint(0x2d4c68).box([0, 5, 6.6], [bayM - 0.6, 0.2, 2]);
  for (let door = 0; door < 4; door++) {
    const x = (door - 1.5) * 6;
    mesh.tint(0x24272d).box([x, 5, 1.7], [4.8, 0.2, 3.4]);
    mesh.tint(0xe4e4e0).box([x + 2.9, 4.9, 6.6], [0.2, 0.2, 2]);
  }
  plot("adverts").panel(...front(3.28, 4.2), 1.1);
}

class BuildingPlacer {
  readonly clearings: Clearing[] = [];

  constructor(
    private readonly batch: Batch,
    private readonly ribbon: Ribbon,
  ) {}

  /** Builds one bay beside the barrier, if there is room. */
  build(stationM: number, side: Side, draw: (plot: Plot) => void): void {
    const row = this.ribbon.rowAt(stationM);
    const place = beyondBarrier(row, side, 4).addScaledVector(
      row.forward,
      (stationM + this.ribbon.lengthM - row.stationM) % this.ribbon.lengthM,
    );
    const frame = frameAt(row, place).multiply(new Matrix4().makeRotationZ(side > 0 ? 0 : Math.PI));
    const at = (x: number, y: number) => new Vector3(x, y, 0).applyMatrix4(frame);
    for (let x = -bayM / 2; x <= bayM / 2; x += 3) {
      for (let y = -3; y <= depthM; y += 3) if (this.ribbon.groundAt(at(x, y), 0.3)) return;
    }
    const centre = at(0, depthM / 2);
    if (this.clearings.some((other) => other.centre.distanceTo(centre) < bayM - 3)) return;
    this.clearings.push({ centre, radiusM: bayM });
    draw((material) => {
      const mesh = this.batch.of(material);
      mesh.frame.copy(frame);
      return mesh;
    });
  }
}

/** A bay has four doors, and each faces a box. */
function drawGarages(placer: BuildingPlacer, lane: PitLane): void {
  for (const firstM of lane.boxesM.filter((_, box) => box % 4 === 0)) {
    placer.build(firstM + 1.5 * lane.boxLengthM, sideOf(lane), drawPits);
  }
}

/** The places where a long straight ends in a real corner. */
function brakingZones(ribbon: Ribbon): { stationM: number; outside: Side }[] {
  const zones: { stationM: number; outside: Side }[] = [];
  let straightM = 200;
  for (let stationM = 0; stationM < ribbon.lengthM; stationM += 5) {
    const bend = ribbon.bendAt(stationM, 10);
    if (Math.abs(bend) < 1 / 110) {
      straightM += 5;
      continue;
    }
    if (straightM > 220) zones.push({ stationM, outside: bend > 0 ? -1 : 1 });
    straightM = 0;
  }
  return zones;
}

function drawDistanceBoards(batch: Batch, ribbon: Ribbon, cornerM: number, side: Side): void {
  for (let board = 0; board < 3; board++) {
    const row = ribbon.rowAt(cornerM - 50 * (board + 1));
    const middle = beyondBarrier(row, side, 1.9);
    if (ribbon.groundAt(middle, 1)) continue;
    const [face, post] = [batch.of("distances"), batch.of("plain").tint(0x4a4f55)];
    face.frame.copy(post.frame.copy(frameAt(row, middle)));
    face.panel(
      new Vector3(0, 1.1, 1.4),
      new Vector3(0, -1.1, 1.4),
      1.6,
      board / 3,
      (board + 1) / 3,
    );
    post.box([0.06, 0, 2.2], [0.06, 2.3, 1.7]);
    post.box([0.1, 0, 0.4], [0.1, 0.14, 2]);
  }
}

export function drawBuildings(batch: Batch, ribbon: Ribbon, lane?: PitLane): Clearing[] {
  const placer = new BuildingPlacer(batch, ribbon);
  const infield: Side = turning(ribbon) > 0 ? 1 : -1;
  const bays = ribbon.rowAt(0).surface === Surface.gravel ? 1 : 4;
  for (let bay = -bays; bay < bays; bay++) {
    if (!lane) placer.build(bay * bayM, infield, drawPits);
    placer.build(bay * bayM, (lane ? sideOf(lane) : infield) > 0 ? -1 : 1, drawGrandstand);
  }
  if (lane) drawGarages(placer, lane);
  for (const { stationM, outside } of brakingZones(ribbon)) {
    drawDistanceBoards(batch, ribbon, stationM, outside);
    if (bays === 1) continue;
    for (let bay = -1; bay < 2; bay++) placer.build(stationM + bay * bayM, outside, drawGrandstand);
  }
  return placer.clearings;
}

/** Twice the area that the track encloses: positive if it runs anticlockwise. */
function turning({ rows }: Ribbon): number {
  return rows.slice(1).reduce((sum, { centre }, index) => {
    const before = rows[index]!.centre;
    return sum + before.x * centre.y - before.y * centre.x;
  }, 0);
}
