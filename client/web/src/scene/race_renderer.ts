import { Group, InstancedMesh, type Material, Mesh, Scene, Vector3, WebGLRenderer } from "three";
import type { Weather } from "../core/endurance";
import { type CameraName, cameraNames, CameraRig } from "./cameras";
import { CarRenderer } from "./cars/car_renderer";
import { Effects } from "./effects/effects";
import { Rain } from "./effects/rain";
import { Mirror } from "./mirror";
import { SceneryMaterials } from "./scenery_materials";
import type { CarView, Picture } from "./picture";
import { type Detail, detailOf, AdaptiveQuality, type Quality } from "./quality";
import { RacingLine } from "./racing_line";
import { Ribbon } from "./ribbon";
import { Scenery } from "./scenery";
import type { CarShape, TrackShape } from "./shapes";
import { gloomOf, Sky } from "./sky";

/** More of the race than this between two frames is a jump, and nothing is eased across it. */
const longestStepS = 0.5;

/** All that belongs to one track and its cars. */
interface LoadedScene {
  group: Group;
  scenery: Scenery;
  carRenderer: CarRenderer;
  effects: Effects;
  rig: CameraRig;
  line: RacingLine;
  lapM: number;
  /** Made when it is first needed. */
  rain?: Rain;
}

/** Draws a race on a canvas, at the size that the page's style gives the canvas. */
export class RaceRenderer {
  camera: CameraName = "chase";
  private readonly renderer: WebGLRenderer;
  private readonly detail: Detail;
  private readonly adaptiveQuality: AdaptiveQuality;
  private readonly scene = new Scene();
  private readonly materials: SceneryMaterials;
  private readonly sky: Sky;
  private readonly mirror: Mirror;
  private loaded: LoadedScene | undefined;
  private followedId: number | undefined;
  private readonly followedPlace = new Vector3();

  /** Throws if the browser has no WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    mirrorFrame: HTMLElement,
    quality: Quality,
  ) {
    this.detail = detailOf(quality);
    this.adaptiveQuality = new AdaptiveQuality(quality);
    const { antialias, anisotropy, viewDistanceM } = this.detail;
    this.renderer = new WebGLRenderer({ canvas, antialias, powerPreference: "high-performance" });
    this.renderer.shadowMap.enabled = true;
    // The mirror and the main picture share one frame's shadows.
    this.renderer.shadowMap.autoUpdate = false;
    this.mirror = new Mirror(this.renderer, mirrorFrame);
    this.materials = new SceneryMaterials(anisotropy);
    this.sky = new Sky(this.scene, this.materials.grain, viewDistanceM);
  }

  get line(): RacingLine | undefined {
    return this.loaded?.line;
  }

  /** Builds the scenery and the cars, in place of any that were there. */
  load(track: TrackShape, cars: readonly CarShape[]): void {
    this.unload();
    const ribbon = new Ribbon(track);
    const scenery = new Scenery(track, ribbon, this.materials, this.detail);
    const carRenderer = new CarRenderer(cars, this.detail.carFineness);
    const effects = new Effects(cars, this.materials.grain, this.detail.sprayPerS);
    const line = new RacingLine(ribbon);
    const group = new Group().add(scenery.group, carRenderer.group, effects.group, line.mesh);
    const rig = new CameraRig(ribbon, this.detail.viewDistanceM);
    this.loaded = { group, scenery, carRenderer, effects, rig, line, lapM: track.lengthM };
    this.scene.add(group);
  }

  /**
   * Draws one frame, with the camera on the car `focusId`, or on the grid if there is none.
   * `elapsedS` is the race's time since the last frame: 0 in a pause, and negative after a seek.
   */
  draw(picture: Picture, focusId: number, elapsedS: number): void {
    if (!this.loaded) return;
    const { scenery, carRenderer, effects, rig } = this.loaded;
    const jumped = elapsedS < 0 || elapsedS > longestStepS;
    const stepS = jumped ? 0 : elapsedS;
    const focus = picture.find(focusId);
    this.adaptiveQuality.observe(performance.now());
    rig.lens.aspect = this.fitCanvas();
    this.aimCamera(this.loaded, focus, jumped ? Infinity : elapsedS);

    const viewpoint = focus?.position ?? rig.lens.position;
    if (elapsedS < 0) effects.clear();
    effects.update(picture, stepS, viewpoint);
    carRenderer.update(picture, stepS, focus, this.camera === "cockpit");
    scenery.gantry.show(picture.startLights);
    scenery.boxMarker?.show(picture.endurance?.car?.pits?.boxM);
    this.showWeather(this.loaded, picture.endurance?.weather, stepS);
    this.sky.sun.castShadow = this.adaptiveQuality.level.shadows;
    this.sky.follow(viewpoint, rig.lens);
    for (const car of picture.cars) rig.placeTag(car);
    this.renderer.shadowMap.needsUpdate = true;
    const shape = focus && carRenderer.models[focus.model]?.shape;
    const hasMirror = shape && this.mirror.capture(this.scene, focus, shape);
    this.renderer.render(this.scene, rig.lens);
    if (hasMirror) this.mirror.show();
  }

  nextCamera(): void {
    this.camera = cameraNames[(cameraNames.indexOf(this.camera) + 1) % cameraNames.length]!;
  }

  dispose(): void {
    this.unload();
    this.mirror.dispose();
    this.sky.dispose();
    this.materials.dispose();
    this.renderer.dispose();
    // A browser allows a page only a few contexts, and would free this one late.
    this.renderer.forceContextLoss();
  }

  private showWeather(loaded: LoadedScene, weather: Weather | undefined, elapsedS: number): void {
    const [gloom, rain] = weather ? [gloomOf(weather), weather.rain[0]!] : [0, 0];
    this.sky.darken(gloom, rain);
    this.materials.showWeather(weather, gloom, loaded.lapM);
    if (weather && !loaded.rain) {
      loaded.rain = new Rain(this.detail.raindrops);
      loaded.group.add(loaded.rain.mesh);
    }
    loaded.rain?.update(rain, elapsedS, loaded.rig.lens.position);
  }

  private aimCamera(
    { rig, carRenderer }: LoadedScene,
    car: CarView | undefined,
    elapsedS: number,
  ): void {
    const model = car && carRenderer.models[car.model];
    if (!car || !model) {
      rig.showGrid();
      return;
    }
    const strayM = this.followedPlace.distanceTo(car.position) - car.velocity.length() * elapsedS;
    const isCut = car.id !== this.followedId || strayM > 3;
    this.followedId = car.id;
    this.followedPlace.copy(car.position);
    rig.track(car, isCut ? Infinity : elapsedS);
    rig.aim(this.camera, car, model.shape, model.design.mounts);
  }

  /** Gives the picture's width over its height. */
  private fitCanvas(): number {
    const ratio = Math.min(devicePixelRatio, this.adaptiveQuality.level.pixelRatio);
    const width = Math.max(Math.round(this.canvas.clientWidth * ratio), 1);
    const height = Math.max(Math.round(this.canvas.clientHeight * ratio), 1);
    if (width !== this.canvas.width || height !== this.canvas.height) {
      this.renderer.setSize(width, height, false);
    }
    return width / height;
  }

  private unload(): void {
    const kept: Material[] = Object.values(this.materials.byName);
    this.loaded?.group.removeFromParent().traverse((object) => {
      if (!(object instanceof Mesh)) return;
      const { geometry, material, customDepthMaterial } = object as Mesh;
      geometry.dispose();
      customDepthMaterial?.dispose();
      for (const own of [material].flat()) if (!kept.includes(own)) own.dispose();
      if (object instanceof InstancedMesh) object.dispose();
    });
    this.loaded = this.followedId = undefined;
  }
}
