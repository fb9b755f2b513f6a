// Driving alone, and what the car then does.
import { expect, type Page } from "@playwright/test";
import { Button } from "../../../client/web/src/input/actions";
import { awaitCar, control, ownCar } from "./pages";
import { eagerly, type Programs } from "./programs";

/** Starts an offline time trial with the track, the car and the rules of a room. */
export async function driveAlone(
  page: Page,
  programs: Programs,
  room: Parameters<Programs["serve"]>[0] = {},
): Promise<void> {
  await page.goto((await programs.serve(room)).url);
  await control(page, "Time trial").click();
  await control(page, "Drive").click();
  await awaitCar(page);
}

export async function expectToPullAway(page: Page, side: 1 | -1): Promise<void> {
  await expect
    .poll(async () => side * (await ownCar(page))!.steerRad, eagerly)
    .toBeGreaterThan(0.05);
  await expect
    .poll(async () => Number(await page.locator(".hud-speed").textContent()), eagerly)
    .toBeGreaterThan(10);
}

/** Waits until the simulated car has these buttons down, and no others. */
export async function expectButtons(page: Page, ...names: (keyof typeof Button)[]): Promise<void> {
  const held = () =>
    page.evaluate(() => window.chicane?.picture.find(window.chicane.focusId)?.buttons);
  await expect.poll(held, eagerly).toBe(names.reduce((bits, name) => bits | Button[name], 0));
}
