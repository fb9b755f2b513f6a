// Falling rain. The drops fill a box that repeats without end, and the shader moves them.
import {
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  ShaderMaterial,
  Vector3,
} from "three";

const boxM = 30;
const fallMps = 9;

const vertexShader = /* glsl */ `
  uniform float fallenM;
  uniform vec3 eyeMps;
  attribute vec3 drop; // Its place in the box, from 0 to 1.
  varying float vOpacity;
  void main() {
    float boxM = ${boxM.toFixed(1)};
    vec3 fromEye = (fract(drop - (cameraPosition + vec3(0.0, 0.0, fallenM)) / boxM) - 0.5) * boxM;
    // As far as it moves past the eye while a shutter is open.
    vec3 streak = (eyeMps * 0.4 + vec3(0.0, 0.0, ${fallMps.toFixed(1)})) * 0.045;
    float awayM = length(fromEye);
    vec3 across = normalize(cross(streak, fromEye)) * (0.004 + 0.0007 * awayM);
    vec3 place = cameraPosition + fromEye + streak * position.y + across * position.x;
    vOpacity = 0.45 * smoothstep(1.0, 3.0, awayM) * (1.0 - smoothstep(0.3, 0.5, awayM / boxM));
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
  }
`;

const fragmentShader = /* glsl */ `
  varying float vOpacity;
  void main() {
    gl_FragColor = vec4(0.86, 0.9, 0.95, vOpacity);
  }
`;

export class Rain {
  readonly mesh: Mesh;
  private readonly geometry = new InstancedBufferGeometry();
  private readonly uniforms = { fallenM: { value: 0 }, eyeMps: { value: new Vector3() } };
  private readonly eye = new Vector3();

  /** The heaviest rain has all of the drops. */
  constructor(private readonly drops: number) {
    const corners = new Float32BufferAttribute([-1, 0, 0, 1, 0, 0, -1, 1, 0, 1, 1, 0], 3);
    const places = Float32Array.from({ length: 3 * drops }, Math.random);
    this.geometry.setIndex([0, 1, 2, 2, 1, 3, 0, 2, 1, 2, 3, 1]).setAttribute("position", corners);
    this.geometry.setAttribute("drop", new InstancedBufferAttribute(places, 3));
    const { uniforms } = this;
    const look = { transparent: true, depthWrite: false };
    this.mesh = new Mesh(
      this.geometry,
      new ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...look }),
    );
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 5;
  }

  update(rain: number, elapsedS: number, eye: Vector3): void {
    const { fallenM, eyeMps } = this.uniforms;
    this.geometry.instanceCount = Math.round(rain * this.drops);
    this.mesh.visible = this.geometry.instanceCount > 0;
    fallenM.value = (fallenM.value + fallMps * elapsedS) % boxM;
    // A cut to another camera is no motion.
    const isCut = eye.distanceTo(this.eye) > 150 * elapsedS;
    if (!isCut && elapsedS > 0) eyeMps.value.subVectors(eye, this.eye).divideScalar(elapsedS);
    this.eye.copy(eye);
  }
}
