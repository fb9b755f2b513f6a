import { api, type Named } from "../api";
import type { Core } from "../core/core";
import { TrackMap } from "../hud/track_map";
import { decodeTrack, type TrackShape } from "../scene/shapes";
import { el } from "./dom";

const shapes = new Map<string, Promise<TrackShape>>();

function shapeOf(core: Core, id: string): Promise<TrackShape> {
  const shape =
    shapes.get(id) ??
    api
      .file("content", id)
      .then((track) => decodeTrack(core.call("track_describe", { track }).shape));
  shapes.set(id, shape);
  return shape;
}

/** The map of a hosted track. It stays blank if the track cannot be fetched. */
export function trackPicture(core: Core, track: Named): HTMLCanvasElement {
  const canvas = el("canvas", {
    className: "map",
    width: 720,
    height: 480,
    role: "img",
    ariaLabel: `Map of ${track.name}`,
  });
  shapeOf(core, track.id).then(
    (shape) => new TrackMap(canvas, shape).draw(),
    () => shapes.delete(track.id),
  );
  return canvas;
}
