// The viewer's clock, its address, and the way back out of it.
import { expect, type Page } from "@playwright/test";
import { listedLap } from "./support/drivers";
import { test } from "./support/fixtures";
import { card } from "./support/league";
import { awaitCar, control } from "./support/pages";
import { eagerly } from "./support/programs";
import {
  awaitTick,
  clockOf,
  clockText,
  followedName,
  goldenFile,
  storeReplay,
} from "./support/viewer";

const crashes = goldenFile("v1/races/crashes-full.replay");

async function leave(page: Page): Promise<void> {
  await control(page, "Menu").click();
  await control(page, "Leave").click();
}

test("the address holds the time, the car and the camera, and adds no history", async ({
  page,
  context,
  programs,
}) => {
  const id = storeReplay(programs, crashes);
  const server = await programs.serve();
  const watch = `${server.url}#/watch?replay=${id}`;
  // The first contact, as the first release's results have it. The countdown lasts 720 ticks.
  await page.goto(`${watch}&t=1.408&car=Crasher+2&camera=helicopter`);
  await awaitTick(page, 720 + 338);
  await expect(clockOf(page)).toHaveText("0:01.408");
  const columns = card(page, "Inputs").locator("thead bdi");
  await expect(columns).toHaveText(["Crasher 2", "Crasher 1"]);

  await test.step("at the start, the standings agree with Ahead and with the clock", async () => {
    const { standings } = await page.evaluate(() => window.chicane!.hud);
    const gaps = standings.slice(1).map(({ detail }) => detail);
    for (const gap of gaps) if (!gap.endsWith(" m")) expect(Number(gap)).toBeLessThan(1.408);
    await page.getByLabel("Car to follow").selectOption(standings[1]!.name);
    const ahead = gaps[0]!.replace("+", "Ahead").replace(/\d$/, "$& s");
    await expect(page.locator(".hud-interval").first()).toHaveText(ahead);
  });

  const entries = await page.evaluate(() => history.length);
  await page.getByLabel("Car to follow").selectOption("House 3");
  await page.keyboard.press("KeyC");
  await page.keyboard.press("Period");
  const moment = `${watch}&t=1.413&car=House+3&camera=chase`;
  await expect(page).toHaveURL(moment);
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await control(page, "Copy link").click();
  await expect(page.getByText("is copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(moment);

  // As on a plain-HTTP address.
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  await page.reload();
  await awaitTick(page, 720 + 339);
  expect(await followedName(page)).toBe("House 3");
  await page.keyboard.press("KeyK");
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(moment);
  await control(page, "Close").click();
  await control(page, "Back 5 s").click();
  await expect(clockOf(page)).toHaveText("−0:03.000");

  await page.goto(`${watch}&t=soon&car=Nobody&camera=drone`);
  await expect(page.getByRole("alert")).toContainText(/t=soon.*car=Nobody.*camera=drone.*chase/);
  await awaitCar(page);
  await leave(page);
  await expect(page).toHaveURL(`${server.url}#/result?id=${id}`);
});

test("a ghost's clock is its lap time, and Leave goes back to where it was opened", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ damage: "full" });
  const { lap_s } = await listedLap(programs, server, "Ada");
  const origin = `${server.url}#/leaderboard?provenance=offline`;
  await page.goto(origin);
  await control(page, "Watch").click();
  await control(page, "Pause").click();
  await page.getByRole("slider").press("End");
  await expect(clockOf(page)).toHaveText(clockText(lap_s));
  await expect(control(page, "Again")).toBeVisible();
  await page.getByRole("slider").fill("2");
  const lapTimeS = () => page.evaluate(() => window.chicane?.hud.lapTimeS);
  await expect.poll(lapTimeS, eagerly).toBeCloseTo(2, 2);
  await expect(page).toHaveURL(/&t=(1\.99|2\.00)/);
  const link = page.url();

  await page.reload();
  await leave(page);
  await expect(page).toHaveURL(origin);
  await control(page, "Results").click();
  await page.evaluate(() => history.go(-2));
  await leave(page);
  await expect(page).toHaveURL(origin);

  await page.goto("about:blank");
  await page.goto(link);
  await leave(page);
  await expect(page).toHaveURL(/#\/leaderboard\?track=/);
  await expect(page.getByRole("row", { name: "Ada" })).toBeVisible();
});
