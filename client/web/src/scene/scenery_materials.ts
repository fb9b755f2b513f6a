import {
  CustomBlending,
  DoubleSide,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  OneFactor,
  type Texture,
  ZeroFactor,
} from "three";
import type { Weather } from "../core/endurance";
import { groundMaterial } from "./ground_material";
import { MeshBuilder } from "./mesh_builder";
import { RoadWater } from "./road_water";
import * as paint from "./textures";

/** The scenery's materials, which outlive any one track. */
export class SceneryMaterials {
  readonly grain: Texture;
  readonly byName;
  private readonly water = new RoadWater();
  private readonly textures: Texture[] = [];

  constructor(anisotropy: number) {
    const kept = (texture: Texture) => {
      texture.anisotropy = anisotropy;
      this.textures.push(texture);
      return texture;
    };
    const both = { side: DoubleSide, vertexColors: true };
    // Boards and faces are lit in part by themselves, so that they can be read in the shade.
    const bright = (map: Texture) =>
      new MeshLambertMaterial({ ...both, map: kept(map), emissiveMap: map, emissive: 0x777777 });
    // This blend leaves the canvas opaque. Otherwise the page would show round every leaf.
    const keepAlpha = {
      blendSrc: OneFactor,
      blendDst: ZeroFactor,
      blendSrcAlpha: ZeroFactor,
      blendDstAlpha: OneFactor,
    };
    const cutOut = {
      ...both,
      ...keepAlpha,
      blending: CustomBlending,
      alphaTest: 0.35,
      alphaToCoverage: true,
    };
    const seeThrough = { ...both, transparent: true, depthWrite: false, forceSinglePass: true };
    this.grain = kept(paint.grainTexture());
    this.byName = {
      ground: groundMaterial(this.grain, this.water),
      roadPaint: new MeshLambertMaterial({ ...both, polygonOffset: true, polygonOffsetUnits: -8 }),
      plain: new MeshLambertMaterial(both),
      adverts: bright(paint.advertTexture()),
      distances: bright(paint.distanceTexture()),
      guardRail: bright(paint.guardRailTexture()),
      tyreWall: bright(paint.tyreWallTexture()),
      crowd: bright(paint.crowdTexture()),
      fence: new MeshBasicMaterial({ ...seeThrough, map: kept(paint.fenceTexture()) }),
      trees: new MeshBasicMaterial({ ...cutOut, map: kept(paint.treeTexture()) }),
    } satisfies Record<string, Material>;
  }

  /** Without a forecast the ground's shader has no water in it. `gloom` is the sky's. */
  showWeather(weather: Weather | undefined, gloom: number, lapM: number): void {
    const { ground, trees } = this.byName;
    if (Boolean(weather) !== Boolean(ground.defines?.WET)) {
      ground.defines = weather ? { WET: 1 } : {};
      ground.needsUpdate = true;
    }
    if (weather) this.water.show(weather, lapM);
    // No light falls on them.
    trees.color.setScalar(1 - 0.55 * gloom);
  }

  dispose(): void {
    this.water.dispose();
    for (const texture of this.textures) texture.dispose();
    for (const material of Object.values(this.byName)) material.dispose();
  }
}

export type MaterialName = keyof SceneryMaterials["byName"];

const shadowless: MaterialName[] = ["ground", "roadPaint", "fence"];

/** A piece of scenery that is drawn or culled as one, with a mesh for each material. */
export class Batch {
  private readonly builders = new Map<MaterialName, MeshBuilder>();

  /** The builder for a material, in white and in the world's axes. */
  of(name: MaterialName): MeshBuilder {
    const builder = this.builders.get(name) ?? new MeshBuilder();
    this.builders.set(name, builder);
    builder.frame.identity();
    return builder.tint(0xffffff);
  }

  build(materials: SceneryMaterials): Mesh[] {
    return Array.from(this.builders, ([name, builder]) => {
      const mesh = new Mesh(builder.build(), materials.byName[name]);
      mesh.castShadow = !shadowless.includes(name);
      mesh.receiveShadow = true;
      mesh.matrixAutoUpdate = false;
      return mesh;
    });
  }
}
