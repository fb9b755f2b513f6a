import { ConeGeometry, DoubleSide, Matrix4, Mesh, MeshBasicMaterial } from "three";
import type { PitLane } from "../core/endurance";
import { MeshBuilder } from "./mesh_builder";
import { paintStripe, sideOf } from "./pit_lane";
import type { Ribbon } from "./ribbon";

const pointer = new ConeGeometry(0.55, 1.1, 12).rotateX(-Math.PI / 2);

/** Marks one box with a pointer, and with a band across the lane, since a car may stop anywhere. */
export class BoxMarker {
  readonly mesh = new Mesh(
    undefined,
    new MeshBasicMaterial({
      color: 0x3ddc84,
      side: DoubleSide,
      transparent: true,
      opacity: 0.55,
      depthWrite: false,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetUnits: -12,
    }),
  );
  private shownM: number | undefined;

  constructor(
    private readonly ribbon: Ribbon,
    private readonly lane: PitLane,
  ) {}

  /** The box with this station, or none. */
  show(stationM: number | undefined): void {
    this.mesh.visible = stationM !== undefined;
    if (stationM === undefined || stationM === this.shownM) return;
    this.shownM = stationM;
    const { ribbon, lane } = this;
    const outsideM = lane.boxM + (sideOf(lane) * lane.boxWidthM) / 2;
    const span = [stationM - lane.boxLengthM / 2, stationM + lane.boxLengthM / 2] as const;
    const mesh = new MeshBuilder();
    paintStripe(mesh, ribbon, span, Math.abs(outsideM - lane.wallM), (outsideM + lane.wallM) / 2);
    const { x, y, z } = ribbon.place(stationM, lane.boxM);
    mesh.shape(pointer, new Matrix4().makeTranslation(x, y, z + 2.9));
    this.mesh.geometry.dispose();
    this.mesh.geometry = mesh.build();
  }
}
