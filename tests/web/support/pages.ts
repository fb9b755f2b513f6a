// What a user does on the page, and what the page has drawn.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { eagerly } from "./programs";

const ringRadiusM = 30;

export function control(place: Page | Locator, name: string | RegExp): Locator {
  const exactly = { name, exact: true };
  return place.getByRole("button", exactly).or(place.getByRole("link", exactly));
}

export async function enterRoom(page: Page, url: string, name: string): Promise<void> {
  await page.goto(url);
  await page.getByLabel("Your name").fill(name);
  await control(page, "Drive").click();
}

export async function unlock(place: Page | Locator, password: string): Promise<void> {
  await place.getByLabel("Password", { exact: true }).fill(password);
  await place.getByLabel("Password", { exact: true }).press("Enter");
}

/** The car that the camera follows. */
export function ownCar(page: Page) {
  return page.evaluate(() => {
    const { picture, focusId, timeS } = window.chicane ?? {};
    const car = picture?.find(focusId!);
    if (!car) return null;
    const { id, model, steerRad, stationM, position, velocity } = car;
    return {
      id,
      model,
      steerRad,
      stationM,
      place: position.toArray(),
      speedMps: velocity.length(),
      timeS: timeS!,
    };
  });
}

export async function awaitCar(page: Page): Promise<void> {
  await expect.poll(() => ownCar(page), eagerly).not.toBeNull();
}

/** Steers left and pulls away, by real key presses. */
export async function driveOff(page: Page): Promise<void> {
  await awaitCar(page);
  await page.keyboard.down("ArrowLeft");
  await expect.poll(async () => (await ownCar(page))?.steerRad, eagerly).toBeGreaterThan(0.05);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.down("ArrowUp");
  await expect.poll(async () => (await ownCar(page))?.speedMps, eagerly).toBeGreaterThan(3);
  await page.keyboard.up("ArrowUp");
}

/** Goes on round the ring by the arrow keys. It runs in the page, so that it sees every frame. */
export async function keepLapping(
  page: Page,
  { untilTimed = false, untilFlag = false, radiusM = ringRadiusM, tighterEachLapM = 0 } = {},
): Promise<void> {
  await page.evaluate(
    ({ untilTimed, untilFlag, radiusM, tighterEachLapM }) => {
      const [aheadRad, paceMps, patienceS] = [0.5, 15, 3];
      const hold = (code: string, isHeld: boolean): boolean =>
        dispatchEvent(new KeyboardEvent(isHeld ? "keydown" : "keyup", { code }));
      let movingS = window.chicane!.timeS;
      const drive = (): void => {
        if (!window.chicane) return;
        const { hud } = window.chicane;
        if ((untilTimed && hud.bestLapS) || (untilFlag && hud.banner === "Chequered flag")) {
          for (const code of ["ArrowLeft", "ArrowRight", "ArrowUp", "KeyR"]) hold(code, false);
          hold("Space", untilFlag);
          return;
        }
        requestAnimationFrame(drive);
        const { picture, focusId, timeS } = window.chicane;
        const car = picture.find(focusId);
        if (!car) return;
        const { position, orientation, velocity } = car;
        const aimRad = Math.atan2(position.y, position.x) + aheadRad;
        const aim = position.clone().set(Math.cos(aimRad), Math.sin(aimRad), 0);
        aim.multiplyScalar(radiusM - tighterEachLapM * (hud.lap - 1));
        aim.sub(position).applyQuaternion(orientation.clone().invert());
        const errorRad = Math.atan2(aim.y, aim.x) / 2 - car.steerRad;
        movingS = velocity.length() > 1 ? timeS : Math.min(movingS, timeS);
        hold("ArrowLeft", errorRad > 0.01);
        hold("ArrowRight", errorRad < -0.1);
        hold("ArrowUp", velocity.length() < paceMps);
        hold("KeyR", timeS > movingS + patienceS && Math.floor(timeS) % 3 === 0);
      };
      drive();
    },
    { untilTimed, untilFlag, radiusM, tighterEachLapM },
  );
}

/** Drives an offline time trial of the ring until it has a lap, and gives that lap's time. */
export async function setTrialLap(
  page: Page,
  { radiusM = ringRadiusM } = {},
): Promise<number | null> {
  await awaitCar(page);
  await keepLapping(page, { untilTimed: true, radiusM });
  await holdFrames(page);
  const lapS = await page.evaluate(() => {
    for (let frame = 0; frame < 2000 && !window.chicane!.hud.bestLapS; frame++)
      window.nextFrame(50);
    window.releaseFrames();
    return window.chicane!.hud.bestLapS;
  });
  expect(lapS).not.toBeNull();
  return lapS;
}

export async function dropFile(page: Page, path: string): Promise<void> {
  await expect(control(page, "Leaderboard")).toBeVisible();
  const file = { name: basename(path), bytes: [...readFileSync(path)] };
  await page.evaluate(({ name, bytes }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, file);
}

/** Gives the path of the file that the control saves. */
export async function download(page: Page, name: string | RegExp): Promise<string> {
  const [saved] = await Promise.all([page.waitForEvent("download"), control(page, name).click()]);
  return saved.path();
}

declare global {
  interface Window {
    /** Shows a frame this long after the last. */
    nextFrame(elapsedMs: number): void;
    releaseFrames(): void;
  }
}

/** Puts the display's frames in the test's hands, until `releaseFrames`. */
export async function holdFrames(page: Page): Promise<void> {
  await page.evaluate(async () => {
    const request = requestAnimationFrame.bind(window);
    const waiting: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    let nowMs = await new Promise<number>(request);
    window.nextFrame = (elapsedMs) => {
      nowMs += elapsedMs;
      for (const callback of waiting.splice(0)) callback(nowMs);
    };
    window.releaseFrames = () => {
      window.requestAnimationFrame = request;
      waiting.forEach(request);
    };
  });
}

/** From now on, frames of 50 ms follow each other at once. A stepped room goes as fast as they do. */
export async function hurryFrames(page: Page): Promise<void> {
  await holdFrames(page);
  await page.evaluate(() => void setInterval(() => window.nextFrame(50)));
}
