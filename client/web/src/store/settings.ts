import { type CameraName, cameraNames } from "../scene/cameras";
import type { Quality } from "../scene/quality";
import { persistentStorage } from "./storage";

export const qualities: readonly Quality[] = ["auto", "high", "low"];

export const settings = {
  get quality(): Quality {
    return qualities.find((quality) => quality === persistentStorage.get("quality")) ?? "auto";
  },
  set quality(quality: Quality) {
    persistentStorage.set("quality", quality);
  },

  /** Whether each frame is blended between two ticks by the clock's alpha. */
  get blend(): boolean {
    return persistentStorage.get("blend") !== "false";
  },
  set blend(blend: boolean) {
    persistentStorage.set("blend", String(blend));
  },

  /** The one to drive by. */
  get camera(): CameraName {
    return cameraNames.find((name) => name === persistentStorage.get("camera")) ?? "chase";
  },
  set camera(name: CameraName) {
    persistentStorage.set("camera", name);
  },

  /** By name. A room that does not have it gives its first. */
  get car(): string {
    return persistentStorage.get("car") ?? "";
  },
  set car(name: string) {
    persistentStorage.set("car", name);
  },
};

/** Which of these cars the user last chose, or else the first. */
export function chosenCar(cars: readonly { name: string }[]): string {
  return (cars.find(({ name }) => name === settings.car) ?? cars[0])?.name ?? "";
}
