import type { CarView, Picture } from "../scene/picture";
import type { HudStanding } from "./hud_state";
import { Readout } from "./readout";

const tagCount = 4;
const nearestM = 5;
const farthestM = 70;

/** About that of a short name. */
const tagPx = { width: 76, height: 22 };

/** Whether a nearer car's tag would cover this one's. A tag's place is in shares of the picture. */
function isCovered(car: CarView, picture: Picture, focusId: number): boolean {
  const [width, height] = [tagPx.width / innerWidth, tagPx.height / innerHeight];
  for (const { id, tag } of picture.cars) {
    const isClose = Math.abs(tag.x - car.tag.x) < width && Math.abs(tag.y - car.tag.y) < height;
    if (isClose && tag.z < car.tag.z && id !== focusId) return true;
  }
  return false;
}

/** Names over the nearest cars in view. */
export class NameTags {
  readonly tags = Array.from({ length: tagCount }, () => new Readout("hud-tag"));

  draw(picture: Picture, focusId: number, standings: readonly HudStanding[]): void {
    let beyondM = nearestM;
    for (const tag of this.tags) {
      let nearest: CarView | undefined;
      let distanceM = farthestM;
      for (const car of picture.cars) {
        if (car.id === focusId || car.tag.z <= beyondM || car.tag.z >= distanceM) continue;
        if (isCovered(car, picture, focusId)) continue;
        nearest = car;
        distanceM = car.tag.z;
      }
      beyondM = distanceM;
      let name = "";
      for (const standing of standings) if (standing.carId === nearest?.id) name = standing.name;
      tag.tone(name ? "" : "absent");
      if (!nearest) continue;
      const { x, y } = nearest.tag;
      tag.show(name).fill(1 - distanceM / farthestM);
      tag.element.style.translate = `calc(${100 * x}cqw - 50%) calc(${100 * y}cqh - 100%)`;
    }
  }
}
