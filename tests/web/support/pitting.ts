// An endurance race, and a driver who makes a stop in it.
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import type { CarStatus } from "../../../client/web/src/core/endurance";
import { awaitCar, holdFrames } from "./pages";
import { sourceFolder } from "./programs";

/** It waits for each of the page's frames, however slow the machine is. */
export const enduranceRoom = {
  tracks: [join(sourceFolder, "tests", "web", "pit_ring.toml")],
  cars: ["gt"],
  pace: "stepped",
  laps: 50,
  wait_for: 1,
  damage: "full",
  fuel_rate: 20,
  wear_rate: 20,
  stops: 1,
};

export const countdownS = 3;

export const pitMenu = (page: Page): Locator => page.getByRole("region", { name: "Pit menu" });

export function pitRow(page: Page, name: string): Locator {
  return pitMenu(page).getByRole("status", { name, exact: true });
}

export function carStatus(page: Page): Promise<CarStatus | undefined> {
  return page.evaluate(() => window.chicane?.hud.endurance?.car);
}

declare global {
  interface Window {
    onServerMessage?: () => void;
  }
}

/** Call it before the page opens. It lets `showFrames` wait for the server. */
export async function watchSocket(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url: string | URL) {
        super(url);
        this.addEventListener("message", () => setTimeout(() => window.onServerMessage?.()));
      }
    };
  });
}

/**
 * With the frames held, shows some of 50 ms. Each waits for the server's answer, so that a key
 * steers as far in a tick on any machine. Between sessions none comes, so the wait has an end.
 */
export function showFrames(page: Page, count = 3): Promise<void> {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) {
      await new Promise<void>((next) => {
        window.onServerMessage = next;
        setTimeout(next, 500);
        window.nextFrame(50);
      });
    }
  }, count);
}

/** With the frames held. The page takes each press, and its release, before the next. */
export async function pressKeys(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) {
    await page.keyboard.press(key);
    await showFrames(page);
  }
}

/** With the frames held, runs the race for as long as what is expected of `probe` is not so. */
export function whileRacing<Value>(page: Page, probe: () => Promise<Value>) {
  const runOn = (): Promise<Value> => showFrames(page).then(probe);
  return expect.poll(runOn, { intervals: [0], timeout: 0 });
}

/** Leaves the frames held. A stepped room drops a driver whose frames stay so for 10 s. */
export async function awaitStart(page: Page): Promise<void> {
  await awaitCar(page);
  await holdFrames(page);
  await whileRacing(page, () => page.evaluate(() => window.chicane!.timeS)).toBeGreaterThan(
    countdownS,
  );
}

/**
 * Laps by the arrow keys, and turns into the pit lane whenever the display points to it. It brakes
 * only when the display says so, and keeps the throttle down all through the lane.
 */
export async function followTheDisplay(page: Page, paceMps = 18): Promise<void> {
  await page.evaluate((paceMps) => {
    const hold = (code: string, isHeld: boolean): boolean =>
      dispatchEvent(new KeyboardEvent(isHeld ? "keydown" : "keyup", { code }));
    let isPitting = false;
    const drive = (): void => {
      if (!window.chicane) return;
      requestAnimationFrame(drive);
      const { picture, focusId, track, hud } = window.chicane;
      const [car, lane] = [picture.find(focusId), track.pitLane];
      if (!car || !lane) return;
      const guide = document.querySelector(".hud-pit-guide")!.textContent;
      const speedMps = car.velocity.length();
      const aheadM = (car.stationM + 6 + 0.35 * speedMps) % track.lengthM;
      const laneM = aheadM > track.lengthM / 2 ? aheadM - track.lengthM : aheadM;
      const pathM = lane.pathM[Math.round(laneM - lane.entryM)];
      if (pathM === undefined) isPitting = guide.includes("Pit entry") || guide.includes("Brake");
      const offsetM = isPitting ? (pathM ?? lane.pathM[0]!) : 0;
      const { centre, forward } = track.rows.filter(({ stationM }) => stationM <= aheadM).at(-1)!;
      const aim = forward.clone().set(-forward.y, forward.x, 0).multiplyScalar(offsetM).add(centre);
      aim.sub(car.position).applyQuaternion(car.orientation.clone().invert());
      const wantedRad = (9 * aim.y) / aim.lengthSq();
      const mustBrake = guide.includes("Brake");
      const isInLane = hud.endurance?.car?.pits?.phase !== "on_track";
      hold("ArrowLeft", wantedRad > Math.max(car.steerRad, 0));
      hold("ArrowRight", wantedRad < Math.min(car.steerRad, 0));
      hold("ArrowDown", mustBrake);
      hold("ArrowUp", isInLane || (!mustBrake && speedMps < paceMps));
    };
    drive();
  }, paceMps);
}
