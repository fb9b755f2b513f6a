// The pit lane's wall, paint and boards. Its ground and its outer barrier are the ribbon's own.
import { DoubleSide, MathUtils, Mesh, MeshBasicMaterial, Vector3 } from "three";
import type { PitLane } from "../core/endurance";
import { MeshBuilder } from "./mesh_builder";
import { beyondBarrier, frameAt, type Ribbon, type Side } from "./ribbon";
import type { Batch } from "./scenery_materials";
import { Column } from "./shapes";
import { PitBoard, pitBoardTexture } from "./textures";

const white = 0xeeeeea;
const yellow = 0xf2c21b;
const blue = 0x1f6fd0;
const wallHeightM = 1;
const stepM = 2;
const arrowPitchM = 9;

export const sideOf = (lane: PitLane): Side => (lane.onLeft ? 1 : -1);

type Span = readonly [fromM: number, toM: number];

function stationsOf([fromM, toM]: Span): number[] {
  const steps = Math.max(Math.ceil((toM - fromM) / stepM), 1);
  return Array.from({ length: steps + 1 }, (_, step) => MathUtils.lerp(fromM, toM, step / steps));
}

function raised(place: Vector3, upM: number): Vector3 {
  return place.setZ(place.z + upM);
}

/** A stripe on the ground, whose middle has this offset at each station. */
export function paintStripe(
  mesh: MeshBuilder,
  ribbon: Ribbon,
  span: Span,
  widthM: number,
  middleM: number | ((stationM: number) => number),
): void {
  const stationsM = stationsOf(span);
  mesh.sheet(stationsM.length, 2, (index, edge) => {
    const stationM = stationsM[index]!;
    const offsetM = typeof middleM === "number" ? middleM : middleM(stationM);
    return raised(ribbon.place(stationM, offsetM + (edge - 0.5) * widthM), 0.012);
  });
}

function drawWall(batch: Batch, ribbon: Ribbon, lane: PitLane): void {
  const stationsM = stationsOf([lane.wallFromM, lane.wallToM]);
  const at = (stationM: number, face: number, upM: number) =>
    raised(ribbon.place(stationM, lane.wallM + (face * lane.wallThicknessM) / 2), upM);
  for (const face of [1, -1]) {
    const boards = batch.of("adverts");
    boards.sheet(stationsM.length, 2, (index, up) => {
      boards.detail.set((-face * stationsM[index]!) / 28, up, 0, 0);
      return at(stationsM[index]!, face, up ? wallHeightM : -0.03);
    });
  }
  const plain = batch.of("plain").tint(0xd8d6ce);
  plain.sheet(stationsM.length, 2, (index, edge) =>
    at(stationsM[index]!, 2 * edge - 1, wallHeightM),
  );
  plain.tint(yellow);
  for (const endM of [lane.wallFromM, lane.wallToM]) {
    plain.panel(at(endM, 1, 0), at(endM, -1, 0), wallHeightM);
  }
}

/** From the road's edge to the wall's end, with arrows along the way that cars take. */
function paintSlipRoad(mesh: MeshBuilder, ribbon: Ribbon, lane: PitLane, span: Span): void {
  const isEntry = span[0] === lane.entryM;
  const edge = lane.onLeft ? Column.leftEdge : Column.rightEdge;
  paintStripe(mesh.tint(white), ribbon, span, 0.3, (stationM) => {
    const share = MathUtils.smoothstep(stationM, ...span);
    const edgeM = ribbon.rowAt(stationM).offsetsM[edge]!;
    return MathUtils.lerp(edgeM, lane.wallM, isEntry ? share : 1 - share);
  });
  const pathM = (stationM: number) => lane.pathM[Math.round(stationM - lane.entryM)]!;
  for (let stationM = span[0] + 1; stationM < span[1] - 4; stationM += arrowPitchM) {
    const slope = (pathM(stationM + 3) - pathM(stationM)) / 3;
    mesh.sheet(2, 3, (tip, column) => {
      const [alongM, leftM] = [tip + (column === 1 ? 2 : 0), 0.9 * (column - 1)];
      const offsetM = pathM(stationM) + leftM + slope * alongM;
      return raised(ribbon.place(stationM + alongM - slope * leftM, offsetM), 0.012);
    });
  }
}

function paintLane(mesh: MeshBuilder, ribbon: Ribbon, lane: PitLane): void {
  const { wallFromM, wallToM, wallM, outerM, boxM, boxWidthM, boxLengthM } = lane;
  const side = sideOf(lane);
  paintSlipRoad(mesh, ribbon, lane, [lane.entryM, wallFromM]);
  paintSlipRoad(mesh, ribbon, lane, [wallToM, lane.exitM]);
  for (const lineM of [wallFromM, wallToM]) {
    const span = [lineM - 0.4, lineM + 0.4] as const;
    paintStripe(mesh.tint(white), ribbon, span, Math.abs(outerM - wallM), (wallM + outerM) / 2);
  }
  const inside = [wallFromM + 0.4, wallToM - 0.4] as const;
  paintStripe(mesh.tint(blue), ribbon, inside, 0.3, boxM - side * (boxWidthM / 2 + 0.15));
  mesh.tint(yellow);
  for (const middleM of lane.boxesM) {
    const [backM, frontM] = [middleM - boxLengthM / 2 + 0.3, middleM + boxLengthM / 2 - 0.3];
    for (const endM of [backM, frontM]) {
      paintStripe(mesh, ribbon, [endM - 0.08, endM + 0.08], boxWidthM - 0.6, boxM);
    }
    for (const flank of [1, -1]) {
      paintStripe(mesh, ribbon, [backM, frontM], 0.14, boxM + flank * (boxWidthM / 2 - 0.3));
    }
  }
}

/** They are a mesh of their own, since one of them bears this lane's limit. */
function buildBoards(batch: Batch, ribbon: Ribbon, lane: PitLane): Mesh {
  const faces = new MeshBuilder();
  const stand = (board: number, stationM: number, foot: Vector3, sizeM: number): void => {
    const [halfM, lowM] = [sizeM / 2, 2.4];
    const post = batch.of("plain").tint(0x4a4f55);
    faces.frame.copy(post.frame.copy(frameAt(ribbon.rowAt(stationM), foot)));
    const [left, right] = [new Vector3(0, halfM, lowM), new Vector3(0, -halfM, lowM)];
    faces.panel(left, right, sizeM, board / 3, (board + 1) / 3);
    post.box([0.06, 0, lowM + halfM], [0.06, sizeM + 0.1, sizeM + 0.1]);
    post.box([0.1, 0, lowM / 2], [0.1, 0.12, lowM]);
  };
  const entry = beyondBarrier(ribbon.rowAt(lane.entryM), sideOf(lane), -0.1);
  stand(PitBoard.entry, lane.entryM, entry, 3);
  stand(PitBoard.limit, lane.wallFromM, ribbon.place(lane.wallFromM + 0.2, lane.wallM), 1.7);
  stand(PitBoard.end, lane.wallToM, ribbon.place(lane.wallToM - 0.4, lane.wallM), 1.7);
  const map = pitBoardTexture(lane.limitKph, lane.onLeft);
  const material = new MeshBasicMaterial({ map, side: DoubleSide });
  material.addEventListener("dispose", () => map.dispose());
  return new Mesh(faces.build(), material);
}

/** Gives the one mesh that is not in the batch. */
export function drawPitLane(batch: Batch, ribbon: Ribbon, lane: PitLane): Mesh {
  drawWall(batch, ribbon, lane);
  paintLane(batch.of("roadPaint"), ribbon, lane);
  return buildBoards(batch, ribbon, lane);
}
