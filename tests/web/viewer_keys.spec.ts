// A list or the slider does not keep the keys once it has been used.
import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { LeagueServer } from "./support/league";
import { awaitCar, control } from "./support/pages";
import { eagerly } from "./support/programs";
import { clockOf, followedName, goldenFile, storeReplay } from "./support/viewer";

/** It leaves the list with the focus, as a mouse does. */
async function pick(list: Locator, option: string): Promise<void> {
  await list.dispatchEvent("pointerdown");
  await list.focus();
  await list.selectOption(option);
}

function namesInOrder(page: Page): Promise<string[]> {
  return page.evaluate(() => window.chicane!.hud.standings.map(({ name }) => name));
}

async function expectDownFollowsTheRoad(page: Page): Promise<void> {
  const cars = page.getByLabel("Car to follow");
  const names = await namesInOrder(page);
  const lastListed = (await cars.getByRole("option").last().textContent())!;
  await pick(cars, lastListed);
  await expect.poll(() => followedName(page), eagerly).toBe(lastListed);
  // The list itself has nowhere further down to go.
  await page.keyboard.press("ArrowDown");
  const behind = names[(names.indexOf(lastListed) + 1) % names.length];
  await expect.poll(() => followedName(page), eagerly).toBe(behind);
}

test("Space and the arrows go to the replay after a list or the slider", async ({
  page,
  programs,
}) => {
  const id = storeReplay(programs, goldenFile("v1/races/crashes-full.replay"));
  const server = await programs.serve();
  await page.goto(`${server.url}#/watch?replay=${id}&t=1`);
  await awaitCar(page);
  const speed = page.getByLabel("Speed", { exact: true });
  await pick(speed, "0.05");
  await page.keyboard.press("ArrowRight");
  await expect(clockOf(page)).toHaveText("0:06.000");
  await page.getByRole("slider").press("ArrowLeft");
  await expect(clockOf(page)).toHaveText("0:01.000");
  await expect(page.getByRole("progressbar", { name: "Seeking" })).toBeHidden();
  await expectDownFollowsTheRoad(page);
  await pick(speed, "0.1");
  await page.keyboard.press("Space");
  await expect(control(page, "Pause")).toBeVisible();
  await page.keyboard.press("Equal");
  await expect(speed).toHaveValue("0.25");

  await test.step("a list that Tab has reached keeps its own arrows, but not Space", async () => {
    await page.getByRole("slider").press("Tab");
    await page.keyboard.press("ArrowDown");
    await expect(speed).toHaveValue("0.5");
    await page.keyboard.press("Space");
    await expect(control(page, "Play")).toBeVisible();
    await expect(speed).toBeFocused();
  });
});

test("a spectator's arrows change car after the list of cars", async ({ page, programs }) => {
  const league = await LeagueServer.start(programs, [{ laps: 100, bots: 3 }]);
  await page.goto(`${league.server.url}#/spectate`);
  await awaitCar(page);
  await league.order("pause");
  await expect(page.locator(".hud-banner")).toHaveText("Session paused");
  await expectDownFollowsTheRoad(page);
});
