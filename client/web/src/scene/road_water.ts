// The water on the road, as a texture, and what it does to the ground's look.
import { DataTexture, LinearFilter, RedFormat, RepeatWrapping } from "three";
import type { Weather } from "../core/endurance";

/** It uses the ground shader's variables. Only a material that defines `WET` has any of it. */
export const waterGlsl = {
  declarations: /* glsl */ `
    #ifdef WET
      uniform sampler2D water;
      uniform float lapM;
    #endif
  `,
  // The texture's first and last columns are for all that lies beside the road.
  darken: /* glsl */ `
    #ifdef WET
      float columns = float(textureSize(water, 0).x);
      float column = clamp(1.0 + acrossRoad * (columns - 2.0), 0.5, columns - 0.5);
      float wetness = texture2D(water, vec2(column / columns, vDetail.x / lapM)).r;
      // The line that dries is also where the rubber lies, whose stain would hide it.
      float verge = texture2D(water, vec2(0.0, vDetail.x / lapM)).r;
      if (isRoad) diffuseColor.rgb *= 1.0 + 0.5 * line * smoothstep(0.0, 0.2, verge);
      // A damp road is dark already, and a soaked one hardly darker.
      float damp = smoothstep(0.0, 0.6, wetness * (1.0 + streaks * 0.8));
      float paved = float(isPaved);
      diffuseColor.rgb *= 1.0 - damp * mix(0.3, 0.66, paved);
    #endif
  `,
  // Water mirrors the low sky, most of all at a shallow angle.
  shine: /* glsl */ `
    #ifdef WET
      float grazing = 1.0 - abs(dot(normal, normalize(vViewPosition)));
      float pools = clamp(0.7 + broad.b * 1.6 + fine.b * 0.5, 0.0, 1.2);
      float mirrored = paved * wetness * wetness * pools * (0.02 + 0.5 * pow(grazing, 9.0));
      outgoingLight = mix(outgoingLight, vec3(0.42, 0.46, 0.52), mirrored);
    #endif
  `,
};

function waterTexture(water: Uint8Array, across: number): DataTexture {
  const texture = new DataTexture(water, across, water.length / across, RedFormat);
  texture.wrapT = RepeatWrapping;
  texture.magFilter = texture.minFilter = LinearFilter;
  return texture;
}

export class RoadWater {
  private texels = new Uint8Array(1);
  readonly uniforms = { water: { value: waterTexture(this.texels, 1) }, lapM: { value: 1 } };

  show({ water, across }: Weather, lapM: number): void {
    const { uniforms } = this;
    if (water.length !== this.texels.length) {
      this.dispose();
      this.texels = new Uint8Array(water.length);
      uniforms.water.value = waterTexture(this.texels, across);
    }
    this.texels.set(water);
    uniforms.water.value.needsUpdate = true;
    uniforms.lapM.value = lapM;
  }

  dispose(): void {
    this.uniforms.water.value.dispose();
  }
}
