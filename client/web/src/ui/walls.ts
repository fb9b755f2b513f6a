// How a lap that touched a wall is marked.
import type { Entry } from "../api";
import { tag, type Child } from "./dom";

export const wallRule = "A wall can help a car round, so such laps rank below clean ones.";

export function wallTag({ touched_wall }: Entry): Child {
  const title = `This lap touched a wall. ${wallRule}`;
  return touched_wall && Object.assign(tag("wall", "warn"), { title });
}
