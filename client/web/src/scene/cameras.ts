// Cameras are tied rigidly to the car's position, and only their aim is eased. So the car is as
// steady on the screen as the poses that it was given.
import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { CarView } from "./picture";
import { beyondBarrier, type Ribbon } from "./ribbon";
import type { CarShape } from "./shapes";

export const cameraNames = ["chase", "cockpit", "bonnet", "trackside", "helicopter"] as const;
export type CameraName = (typeof cameraNames)[number];

/** Places on a car, from its centre of mass. */
export interface Mounts {
  cockpit: Vector3;
  bonnet: Vector3;
}

const skyward = new Vector3(0, 0, 1);
const postPitchM = 130;

/** Each stands on the barrier, outside the bend, and high enough to see over the fence. */
function cameraPosts(ribbon: Ribbon): Vector3[] {
  const count = Math.ceil(ribbon.lengthM / postPitchM);
  return Array.from({ length: count }, (_, index) => {
    const stationM = ((index + 0.6) * ribbon.lengthM) / count;
    const side = ribbon.bendAt(stationM, postPitchM / 2) > 0 ? -1 : 1;
    return beyondBarrier(ribbon.rowAt(stationM), side, -0.5, 5);
  });
}

export class CameraRig {
  readonly lens: PerspectiveCamera;
  private readonly posts: Vector3[];
  private readonly heading = new Vector3(1, 0, 0);
  private readonly up = new Vector3(0, 0, 1);
  private rush = 0;
  private readonly wanted = new Vector3();
  private readonly target = new Vector3();

  constructor(
    private readonly ribbon: Ribbon,
    viewDistanceM: number,
  ) {
    this.lens = new PerspectiveCamera(60, 1, 0.2, viewDistanceM);
    this.posts = cameraPosts(ribbon);
  }

  /** Eases towards a car's attitude. An infinite time jumps there. */
  track(car: CarView, elapsedS: number): void {
    const ease = (perS: number) => 1 - Math.exp(-perS * elapsedS);
    const speedMps = car.velocity.length();
    // Looking partly along the path shows a slide, and keeps a spin from whirling the picture.
    this.wanted.set(1, 0, 0).applyQuaternion(car.orientation);
    this.wanted.addScaledVector(car.velocity, MathUtils.smoothstep(speedMps, 6, 25) / 20);
    this.wanted.normalize().setZ(MathUtils.clamp(this.wanted.z, -0.5, 0.5));
    this.heading.lerp(this.wanted, ease(6)).normalize();

    const { bank, forward } = this.ribbon.rowAt(car.stationM);
    this.wanted.set(forward.y * bank * 0.6, -forward.x * bank * 0.6, 1).normalize();
    this.up.lerp(this.wanted, ease(4));
    this.rush = MathUtils.lerp(this.rush, Math.min(speedMps / 85, 1.2), ease(2));
  }

  aim(name: CameraName, car: CarView, shape: CarShape, mounts: Mounts): void {
    if (name === "chase")
      this.follow(car, 4.9 - shape.low.x, shape.high.z + 0.8, 8, 47 + 13 * this.rush);
    else if (name === "helicopter") this.follow(car, 24, 15, 9, 42);
    else if (name === "trackside") this.watch(car);
    else this.ride(car, mounts[name]);
  }

  /** For when there is no car to follow. */
  showGrid(): void {
    this.ribbon.place(-48, 0, this.lens.position).z += 5;
    this.ribbon.place(0, 0, this.target).z += 3;
    this.look(skyward, 50);
  }

  placeTag({ position, tag }: CarView): void {
    tag.copy(position).addScaledVector(skyward, 1.3).project(this.lens);
    const inView = Math.max(Math.abs(tag.x), Math.abs(tag.y), Math.abs(tag.z)) < 1;
    tag.set(
      (1 + tag.x) / 2,
      (1 - tag.y) / 2,
      inView ? position.distanceTo(this.lens.position) : Infinity,
    );
  }

  private follow(car: CarView, backM: number, upM: number, aheadM: number, fovDeg: number): void {
    const eye = this.lens.position.copy(car.position);
    eye.addScaledVector(this.heading, -backM).addScaledVector(this.up, upM);
    eye.z = Math.max(eye.z, this.ribbon.heightNear(car.stationM, eye) + 0.7);
    this.target.copy(car.position).addScaledVector(this.heading, aheadM);
    this.look(this.up, fovDeg);
  }

  private ride(car: CarView, mount: Vector3): void {
    this.lens.position.copy(mount).applyQuaternion(car.orientation).add(car.position);
    this.target.set(10, 0, -0.55).applyQuaternion(car.orientation).add(this.lens.position);
    this.look(this.wanted.copy(skyward).applyQuaternion(car.orientation), 54 + 5 * this.rush);
  }

  private watch(car: CarView): void {
    const index = Math.floor((car.stationM / this.ribbon.lengthM) * this.posts.length);
    this.lens.position.copy(this.posts[index] ?? this.posts[0]!);
    this.target.copy(car.position);
    const halfViewRad = Math.atan(5 / this.lens.position.distanceTo(car.position));
    this.look(skyward, MathUtils.clamp(2 * MathUtils.radToDeg(halfViewRad), 6, 50));
  }

  /** `fovDeg` is the vertical view on a wide screen. An upright one gets more, to see the road. */
  private look(up: Vector3, fovDeg: number): void {
    const widen = Math.max(1, 0.95 / this.lens.aspect);
    const halfRad = Math.atan(widen * Math.tan(MathUtils.degToRad(fovDeg / 2)));
    this.lens.fov = 2 * MathUtils.radToDeg(halfRad);
    this.lens.up.copy(up);
    this.lens.lookAt(this.target);
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
  }
}
