// The bodies of all cars of one model are instances of one mesh. The shader gives each its own
// colours, dents, lamps and missing parts.
import { DoubleSide, MeshDepthMaterial, MeshPhongMaterial, Vector4 } from "three";
import { CarFlag } from "../picture";
import { patched } from "../shader_patch";
import type { CarShape } from "../shapes";
import { skyGlsl } from "../sky";
import { Finish } from "./car_mesh_builder";

const varyings = "varying vec4 vPaint; varying vec4 vAccent; varying vec4 vBody;";

const vertex = {
  common: /* glsl */ `
    uniform vec4 hull; // The middle's x, the half length, the half width, and the floor's z.
    attribute vec4 detail; // The finish, the part, and how far DRS lifts the vertex.
    attribute vec4 paint; // Its w is the car's flags.
    attribute vec4 accent; // Its w is the parts that are lost.
    attribute vec4 cornerDents;
    attribute vec4 faceDents;
    ${varyings}
  `,
  begin_vertex: /* glsl */ `
    int flags = int(paint.w);
    int part = int(detail.y);
    vec2 plan = (position.xy - vec2(hull.x, 0.0)) / hull.yz;
    vec4 outwards = vec4(plan.x, -plan.x, plan.y, -plan.y);
    vec4 faces = smoothstep(vec4(0.4, 0.4, 0.2, 0.2), vec4(1.0), outwards);
    vec4 pushes = faces * faceDents;
    float corner = dot(faces.xxyy * faces.zwzw, cornerDents);
    float dent = corner + dot(pushes, vec4(1.0));
    transformed.xy += pushes.yw - pushes.xz - plan * corner * 0.4;
    transformed += sin(position.yzx * 13.0 + position.zxy * 7.0) * min(dent, 0.4) * 0.13;
    if ((flags & ${CarFlag.drsOpen}) != 0) transformed.z += detail.z;
    bool unlit = int(detail.x) == ${Finish.flame} && (flags & ${CarFlag.boosting}) == 0;
    if (unlit || (part > 0 && ((int(accent.w) >> part) & 1) != 0)) transformed = vec3(0.0);
    vPaint = vec4(paint.rgb, (flags & ${CarFlag.braking}) != 0);
    vAccent = vec4(accent.rgb, detail.x);
    vBody = vec4(plan, position.z - hull.w, dent);
  `,
};

const fragment = {
  common: varyings + skyGlsl,
  color_fragment: /* glsl */ `
    int finish = int(vAccent.w + 0.5);
    float scuff = smoothstep(0.03, 0.4, vBody.w);
    float stripe = abs(abs(vBody.y) - 0.11) - 0.07;
    float flash = max(abs(vBody.z - 0.24 + 0.1 * vBody.x) - 0.045, 0.6 - abs(vBody.y));
    float edge = min(stripe, flash);
    float trim = clamp(0.5 - edge / (fwidth(edge) + 1e-5), 0.0, 1.0);
    if (finish == ${Finish.paint}) diffuseColor.rgb = mix(vPaint.rgb, vAccent.rgb, trim);
    if (finish == ${Finish.accent}) diffuseColor.rgb = vAccent.rgb;
    float scratches = 0.5 + 0.5 * sin(vBody.z * 70.0 + 4.0 * sin(vBody.x * 23.0 + vBody.y * 9.0));
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.05), scuff * (0.3 + 0.45 * scratches));
    diffuseColor.rgb *= mix(0.55, 1.0, smoothstep(0.0, 0.45, vBody.z));
    float gloss = finish == ${Finish.matt} ? 0.08 : 1.0 - 0.8 * scuff;
  `,
  specularmap_fragment: "specularStrength = gloss;",
  normal_fragment_maps: /* glsl */ `
    vec3 facet = normalize(cross(dFdx(vViewPosition), dFdy(vViewPosition)));
    normal = normalize(mix(normal, facet, scuff));
  `,
  envmap_fragment: /* glsl */ `
    vec3 toEye = normalize(vViewPosition);
    vec3 mirrored = (vec4(reflect(-toEye, normal), 0.0) * viewMatrix).xyz;
    float aboveHorizon = smoothstep(0.0, 0.07, mirrored.z);
    vec3 around = mix(vec3(0.05, 0.06, 0.05), skyColour(mirrored), aboveHorizon);
    float fresnel = 0.04 + 0.42 * pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 4.0);
    outgoingLight = mix(outgoingLight, around, fresnel * gloss);
    if (finish >= ${Finish.lamp}) outgoingLight = vColor.rgb;
    if (finish == ${Finish.brakeLamp}) {
      outgoingLight = mix(vColor.rgb * 0.16, vColor.rgb + vec3(0.0, 0.025, 0.015), vPaint.w);
    }
  `,
};

function hullOf({ low, high }: CarShape) {
  return {
    hull: { value: new Vector4((low.x + high.x) / 2, (high.x - low.x) / 2, high.y, low.z) },
  };
}

export function bodyMaterial(car: CarShape): MeshPhongMaterial {
  const material = new MeshPhongMaterial({
    vertexColors: true,
    shininess: 140,
    specular: 0x555555,
    shadowSide: DoubleSide,
  });
  return patched(material, { uniforms: hullOf(car), vertex, fragment });
}

export function bodyShadowMaterial(car: CarShape): MeshDepthMaterial {
  return patched(new MeshDepthMaterial(), { uniforms: hullOf(car), vertex });
}

/** Bright at its rim, and fading as it nears the camera, so that it never hides the road. */
export function ghostMaterial(car?: CarShape): MeshPhongMaterial {
  const glow = /* glsl */ `
    float rim = 1.0 - abs(dot(normal, normalize(vViewPosition)));
    outgoingLight = mix(vec3(0.2, 0.6, 1.0), vec3(0.8, 0.95, 1.0), rim * rim);
    diffuseColor.a = (0.22 + 0.45 * rim) * smoothstep(1.5, 8.0, length(vViewPosition));
  `;
  return patched(new MeshPhongMaterial({ transparent: true }), {
    uniforms: car ? hullOf(car) : {},
    vertex: car ? vertex : {},
    fragment: { envmap_fragment: glow },
  });
}
