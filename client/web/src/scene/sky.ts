import {
  BackSide,
  BoxGeometry,
  type Camera,
  Color,
  DirectionalLight,
  FogExp2,
  HemisphereLight,
  MathUtils,
  Matrix4,
  Mesh,
  type Scene,
  ShaderMaterial,
  type Texture,
  Vector3,
} from "three";
import type { Weather } from "../core/endurance";

const toSun = new Vector3(-0.5, -0.58, 0.64).normalize();
const haze = new Color(0xc3d8ea);
const murk = new Color(0x9aa3ad);
/** About how far one sees in the heaviest rain. */
const rainViewM = 450;
const sunIntensity = 2.9;
const shadowReachM = 60;
const shadowTexels = 2048;

const glsl = (values: number[]) => `vec3(${values.map((value) => value.toFixed(4)).join(", ")})`;

/** The clear sky in a direction, which car paint mirrors too. */
export const skyGlsl = /* glsl */ `
  vec3 skyColour(vec3 towards) {
    float sun = max(dot(towards, ${glsl(toSun.toArray())}), 0.0);
    float height = 1.0 - exp(-4.5 * max(towards.z, 0.0));
    return mix(${glsl(haze.toArray())}, vec3(0.075, 0.25, 0.7), height)
        + vec3(1.0, 0.85, 0.6) * (0.3 * height * pow(sun, 10.0) + 3.0 * pow(sun, 1400.0));
  }
`;

const vertexShader = /* glsl */ `
  varying vec3 vTowards;
  void main() {
    vTowards = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }
`;

const fragmentShader = /* glsl */ `
  uniform sampler2D grain;
  uniform float gloom;
  varying vec3 vTowards;
  ${skyGlsl}
  void main() {
    vec3 towards = normalize(vTowards);
    vec2 overhead = towards.xy / (max(towards.z, 0.0) + 0.16);
    float cloud = texture2D(grain, overhead * 0.17).g + 0.07 * texture2D(grain, overhead * 0.3).b;
    float cover = smoothstep(0.56, 0.7, cloud) * smoothstep(0.01, 0.16, towards.z);
    vec3 white = mix(vec3(1.0, 0.98, 0.95), vec3(0.66, 0.71, 0.8), smoothstep(0.66, 0.86, cloud));
    vec3 fair = mix(skyColour(towards), white, cover * 0.95);
    float depth = smoothstep(0.0, 0.35, towards.z) * (0.1 + cloud);
    vec3 overcast = ${glsl(murk.toArray())} * (1.0 - 0.8 * depth);
    gl_FragColor = vec4(mix(fair, overcast, gloom), 1.0);
    #include <colorspace_fragment>
  }
`;

/** Clouds gather before the rain comes, and linger while the road is wet. */
export function gloomOf({ rain, wetness }: Weather): number {
  const coming = Math.max(...rain.slice(0, 6).map((later, step) => later * (1 - step / 6)));
  return MathUtils.smoothstep(Math.max(coming, 0.35 * wetness), 0, 0.3);
}

/** The sky, the haze, the sun and its shadows. */
export class Sky {
  readonly sun = new DirectionalLight(0xfff0da, sunIntensity);
  private readonly dome: Mesh<BoxGeometry, ShaderMaterial>;
  private readonly gloom = { value: 0 };
  private readonly fog = new FogExp2(haze);
  private readonly sunToWorld = new Matrix4().lookAt(toSun, new Vector3(), new Vector3(0, 1, 0));
  private readonly worldToSun = this.sunToWorld.clone().invert();

  constructor(
    scene: Scene,
    grain: Texture,
    private readonly viewDistanceM: number,
  ) {
    const uniforms = { grain: { value: grain }, gloom: this.gloom };
    this.dome = new Mesh(
      new BoxGeometry(20, 20, 20),
      new ShaderMaterial({
        uniforms,
        vertexShader,
        fragmentShader,
        side: BackSide,
        depthWrite: false,
      }),
    );
    this.dome.frustumCulled = false;
    // After all that is solid, so that only the pixels that show it pay for it.
    this.dome.renderOrder = 1;

    const ambient = new HemisphereLight(0xc4dbff, 0x8c8a72, 1.5);
    ambient.position.set(0, 0, 1);
    const { shadow } = this.sun;
    shadow.mapSize.setScalar(shadowTexels);
    shadow.normalBias = 0.09;
    shadow.bias = -0.0003;
    shadow.radius = 1.5;
    shadow.camera.left = shadow.camera.bottom = -shadowReachM;
    shadow.camera.right = shadow.camera.top = shadowReachM;
    shadow.camera.far = 6 * shadowReachM;
    scene.fog = this.fog;
    scene.add(this.dome, ambient, this.sun, this.sun.target);
  }

  /** From 0 for a fair day, to 1 under rain clouds. Rain also shortens the view. */
  darken(gloom: number, rain: number): void {
    this.gloom.value = gloom;
    this.sun.intensity = sunIntensity * (1 - 0.8 * gloom);
    this.fog.color.lerpColors(haze, murk, gloom);
    this.fog.density = Math.max(1.9 / this.viewDistanceM, rain / rainViewM);
  }

  /** Keeps the shadows round a place and beyond it, in whole texels so that they do not crawl. */
  follow(place: Vector3, camera: Camera): void {
    const texelM = (2 * shadowReachM) / shadowTexels;
    const middle = camera.getWorldDirection(this.sun.target.position);
    middle
      .setZ(0)
      .multiplyScalar(0.7 * shadowReachM)
      .add(place);
    middle.applyMatrix4(this.worldToSun).divideScalar(texelM).round().multiplyScalar(texelM);
    middle.applyMatrix4(this.sunToWorld);
    this.sun.position.copy(middle).addScaledVector(toSun, 3 * shadowReachM);
  }

  dispose(): void {
    this.dome.geometry.dispose();
    this.dome.material.dispose();
    this.sun.dispose();
  }
}
