// The rear-view mirror. A projection that swapped left and right would turn every face inside out,
// and a render target would need a second copy of every shader. So the view is drawn in a corner of
// the canvas, copied, and put back reversed once the main picture is over it.
import {
  FramebufferTexture,
  MathUtils,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  type Scene,
  ShaderMaterial,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from "three";
import type { CarView } from "./picture";
import type { CarShape } from "./shapes";

const horizontalFovRad = MathUtils.degToRad(65);
/** Short, so that most of the scenery is culled. */
const viewDistanceM = 250;

const vertexShader = /* glsl */ `
  varying vec2 vPlace;
  void main() {
    vPlace = vec2(1.0 - uv.x, uv.y);
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform sampler2D view;
  varying vec2 vPlace;
  void main() {
    gl_FragColor = vec4(texture2D(view, vPlace).rgb, 1.0);
  }`;

export class Mirror {
  private readonly lens = new PerspectiveCamera(20, 4, 0.3, viewDistanceM);
  private readonly view = { value: new FramebufferTexture(1, 1) };
  private readonly glass = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      uniforms: { view: this.view },
      vertexShader,
      fragmentShader,
      depthTest: false,
    }),
  );
  /** In the canvas's pixels, from its bottom left. */
  private readonly area = new Vector4();
  private readonly target = new Vector3();

  /** The mirror fills `frame`, which lies over the canvas. Hiding it switches the mirror off. */
  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly frame: HTMLElement,
  ) {
    this.glass.frustumCulled = false;
  }

  /** Call before the main picture is drawn. False if there is no mirror to show. */
  capture(scene: Scene, car: CarView, shape: CarShape): boolean {
    this.locate();
    const { width, height } = this.area;
    if (width === 0 || height === 0) return false;
    if (this.view.value.width !== width || this.view.value.height !== height) {
      this.view.value.dispose();
      this.view.value = new FramebufferTexture(width, height);
    }
    this.aim(car, shape, width / height);
    this.renderer.setViewport(0, 0, width, height);
    this.renderer.render(scene, this.lens);
    this.renderer.copyFramebufferToTexture(this.view.value);
    this.restoreViewport();
    return true;
  }

  /** Call after the main picture. */
  show(): void {
    this.renderer.setViewport(this.area);
    this.renderer.autoClear = false;
    this.renderer.render(this.glass, this.lens);
    this.renderer.autoClear = true;
    this.restoreViewport();
  }

  dispose(): void {
    this.view.value.dispose();
    this.glass.geometry.dispose();
    this.glass.material.dispose();
  }

  private locate(): void {
    const canvas = this.renderer.domElement;
    const whole = canvas.getBoundingClientRect();
    const { left, bottom, width, height } = this.frame.getBoundingClientRect();
    this.area.set(left - whole.left, whole.bottom - bottom, width, height);
    this.area.multiplyScalar(canvas.width / Math.max(whole.width, 1)).round();
  }

  /** From the tail, so that the car's own body hides nothing. */
  private aim(car: CarView, shape: CarShape, aspect: number): void {
    const { lens } = this;
    lens.position.set(shape.low.x, 0, shape.high.z).applyQuaternion(car.orientation);
    lens.position.add(car.position);
    lens.up.set(0, 0, 1).applyQuaternion(car.orientation);
    lens.lookAt(this.target.set(-10, 0, -0.3).applyQuaternion(car.orientation).add(lens.position));
    lens.aspect = aspect;
    lens.fov = 2 * MathUtils.radToDeg(Math.atan(Math.tan(horizontalFovRad / 2) / aspect));
    lens.updateProjectionMatrix();
  }

  private restoreViewport(): void {
    const { width, height } = this.renderer.domElement;
    this.renderer.setViewport(0, 0, width, height);
  }
}
