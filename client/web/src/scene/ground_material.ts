// One material for road, kerbs, run-off and land. A vertex's detail is its station, its distance
// from the road's edge, its distance from the racing line, and its marking. A marking's
// fraction says where the vertex lies across the road.
import { DoubleSide, MeshLambertMaterial, type Texture } from "three";
import { type RoadWater, waterGlsl } from "./road_water";
import { patched } from "./shader_patch";

export const Marking = { road: 0, smooth: 1, kerb: 2, dirtRoad: 3, loose: 4, lawn: 5, meadow: 6 };

// In the order of `Surface`.
const surfaceColours = [0x56585e, 0xe8e6e0, 0xb9a27c, 0x587f3a, 0xc6e2ee];

export function surfaceColour(surface: number): number {
  return surfaceColours[surface]!;
}

/** A marking's fraction is this times how far across the road it is: 0 is the right, 1 the left. */
const acrossScale = 0.1;

/** A vertex's last detail. */
export function markingAt(marking: number, acrossRoad: number): number {
  return marking + acrossScale * acrossRoad;
}

const declarations = /* glsl */ `
  uniform sampler2D grain;
  varying vec4 vDetail;
  varying vec2 vPlan;

  // Alternates between 0 and 1, and fades to their mean where a pixel spans both.
  float stripes(float turns) {
    float blur = 2.0 * fwidth(turns) + 1e-4;
    return clamp((abs(fract(turns) * 2.0 - 1.0) - 0.5) / blur * max(1.0 - blur * 0.5, 0.0) + 0.5,
                 0.0, 1.0);
  }

  // The share of the pixel that lies between two values.
  float within(float value, float low, float high) {
    float blur = fwidth(value) + 1e-4;
    return clamp((min(value + blur * 0.5, high) - max(value - blur * 0.5, low)) / blur, 0.0, 1.0);
  }
`;

const paint = /* glsl */ `
  int marking = int(vDetail.w + 0.5);
  float acrossRoad = (vDetail.w - float(marking)) / ${acrossScale};
  if (marking == ${Marking.meadow}) acrossRoad = -1.0;
  bool isRoad = marking == ${Marking.road};
  bool isPaved = marking <= ${Marking.kerb};
  vec3 fine = texture2D(grain, vPlan * 0.31).rgb - 0.5;
  vec3 broad = texture2D(grain, vPlan * 0.013).rgb - 0.5;
  float streaks = texture2D(grain, vec2(vDetail.x * 0.0015, vDetail.z * 0.11)).b - 0.5;
  float edgeLine = within(vDetail.y, -1.0, 0.2);
  float blocks = stripes(vDetail.x / 3.2);
  float mown = stripes((vDetail.x + vDetail.y) / 20.0);
  float line = exp(-vDetail.z * vDetail.z * 0.3);
  vec3 ground = diffuseColor.rgb;
  if (isRoad) {
    ground *= (1.0 + streaks * 0.45 + broad.g * 0.3) * (1.0 - line * (0.34 + streaks * 0.7));
    ground = mix(ground, vec3(0.82), edgeLine) * (1.0 + fine.r * 0.42);
  } else if (marking == ${Marking.smooth}) {
    ground *= 1.0 + fine.r * 0.35 + broad.g * 0.35;
  } else if (marking == ${Marking.kerb}) {
    ground = mix(ground, vec3(0.66, 0.025, 0.02), blocks) * (1.0 + fine.r * 0.2 + fine.g * 0.3);
  } else if (marking == ${Marking.dirtRoad}) {
    ground *= (0.8 + streaks * 0.6 + fine.r * 0.5 + fine.b * 0.4 + broad.g * 0.4) - line * 0.2;
  } else if (marking == ${Marking.loose}) {
    ground *= 1.0 + fine.r * 0.6 + fine.b * 0.35 + broad.b * 0.25;
  } else {
    ground *= 1.0 + fine.r * 0.5 + fine.b * 0.55 + broad.b * 0.4;
    ground *= 1.0 + broad.g * vec3(1.1, 0.55, 0.2);
    if (marking == ${Marking.lawn}) ground *= 0.95 + mown * 0.2;
  }
  diffuseColor.rgb = ground;
`;

export function groundMaterial(grain: Texture, water: RoadWater): MeshLambertMaterial {
  return patched(new MeshLambertMaterial({ vertexColors: true, side: DoubleSide }), {
    uniforms: { grain: { value: grain }, ...water.uniforms },
    vertex: {
      common: "attribute vec4 detail; varying vec4 vDetail; varying vec2 vPlan;",
      begin_vertex: "vDetail = detail; vPlan = position.xy;",
    },
    fragment: {
      common: declarations + waterGlsl.declarations,
      color_fragment: paint + waterGlsl.darken,
      envmap_fragment: waterGlsl.shine,
    },
  });
}
