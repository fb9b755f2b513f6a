import { CircleGeometry, Color, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import type { Batch } from "./scenery_materials";
import { frameAt, type Ribbon } from "./ribbon";
import { Column } from "./shapes";

const lampCount = 5;
const lit = new Color(0xff2014);
const unlit = new Color(0x2c1010);

/** The bridge over the start line, whose legs stand outside the barriers. */
export class Gantry {
  readonly lamps = new InstancedMesh(
    new CircleGeometry(0.3, 16).rotateY(-Math.PI / 2),
    new MeshBasicMaterial(),
    2 * lampCount,
  );
  private shown = -1;

  constructor(batch: Batch, ribbon: Ribbon) {
    // A little past the line, so that the front row can see the lamps through its windscreens.
    const row = ribbon.rowAt(8);
    const frame = frameAt(row, row.centre);
    const leftM = row.offsetsM[Column.leftBarrier]! + 0.9;
    const rightM = row.offsetsM[Column.rightBarrier]! - 0.9;
    const middleM = row.offsetsM[Column.middle]!;
    const lowM = Math.max(...row.heightsM) - row.centre.z + 6;

    const steel = batch.of("plain").tint(0x30343c);
    steel.frame.copy(frame);
    for (const y of [leftM, rightM]) steel.box([0, y, lowM - 9], [0.9, 0.7, 22]);
    for (const x of [-0.4, 0.4]) {
      for (const z of [lowM, lowM + 1.9]) steel.rod([x, leftM, z], [x, rightM, z], 0.09);
      const braces = 2 * Math.round((leftM - rightM) / 3);
      const knot = (index: number) =>
        [x, rightM + ((leftM - rightM) * index) / braces, lowM + (index % 2) * 1.9] as const;
      for (let brace = 0; brace < braces; brace++) steel.rod(knot(brace), knot(brace + 1), 0.05);
    }
    steel.tint(0x101114).box([-0.4, middleM, lowM - 0.8], [0.4, 4.4, 1.6]);

    const banner = batch.of("adverts");
    banner.frame.copy(frame);
    for (const facing of [-1, 1]) {
      const end = (y: number) => new Vector3(facing * 0.52, middleM + facing * y, lowM);
      banner.panel(end(-5.5), end(5.5), 2, 0, 0.25);
    }

    for (let lamp = 0; lamp < 2 * lampCount; lamp++) {
      const [y, z] = [middleM + 1.7 - 0.85 * (lamp >> 1), lowM - 0.45 - 0.7 * (lamp % 2)];
      this.lamps.setMatrixAt(lamp, new Matrix4().makeTranslation(-0.63, y, z).premultiply(frame));
    }
    this.show(0);
  }

  show(lights: number): void {
    if (lights === this.shown) return;
    this.shown = lights;
    for (let lamp = 0; lamp < 2 * lampCount; lamp++) {
      this.lamps.setColorAt(lamp, lamp >> 1 < lights ? lit : unlit);
    }
    this.lamps.instanceColor!.needsUpdate = true;
  }
}
