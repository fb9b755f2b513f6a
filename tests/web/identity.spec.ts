// A driver is a key with a name: in rooms, on boards, in kept laps, and in another browser.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { describeLap, ghostName, importKey, keepLap, listedLap } from "./support/drivers";
import { test } from "./support/fixtures";
import { awaitCar, control, download, hurryFrames, keepLapping } from "./support/pages";
import { eagerly, sourceFolder, type NativeVerdict } from "./support/programs";

const firstRelease = join(sourceFolder, "tests", "golden", "v1");
const releaseKey = join(firstRelease, "config", "chicane", "driver.key");

function ownName(page: Page): Promise<string | undefined> {
  return page.evaluate(() => window.chicane?.hud.standings.find(({ carId }) => carId === 0)?.name);
}

test("a key of the first release brings its name, its laps and its ghost from the board", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ mode: "time-trial", pace: "stepped", damage: "full" });
  await programs.ask("key", "import", releaseKey);
  const lap = await listedLap(programs, server, "Ada");
  await page.goto(`${server.url}#/driver`);
  await page.getByLabel("Your name").fill("Guest");
  await importKey(page, releaseKey);
  await expect(page.getByLabel("Your name")).toHaveValue("Ada");
  await expect(page.locator("code")).toHaveText(lap.signer);

  await control(page, "Time trial").click();
  const row = page.getByRole("row", { name: lap.lap_s.toFixed(3) });
  await expect(row).toContainText("number 1");
  await control(row, "Watch").click();
  await expect(control(page, "Pause")).toBeVisible();
  await page.goBack();
  await control(page, "Drive").click();
  await expect.poll(() => ghostName(page), eagerly).toBe("Ada (ghost)");
  expect(await page.evaluate(() => window.chicane!.hud.bestLapS)).toBe(lap.lap_s);

  // The board does not know this name, so only the key can find the ghost.
  await page.goto(`${server.url}#/rooms`);
  await page.getByLabel("Your name").fill("Countess");
  const fetched = page.waitForResponse(/api\/v1\/ghosts\//);
  await control(page, "Drive").click();
  expect(await (await fetched).body()).toEqual(readFileSync(lap.path));
});

test("a name goes with its key to the command line, and from there to a browser", async ({
  page,
  programs,
}) => {
  const server = await programs.serve();
  await page.goto(`${server.url}#/driver`);
  await page.getByLabel("Your name").fill("Åda <b>");
  const key = await page.locator("code").textContent();
  const imported = await programs.ask("key", "import", await download(page, "Export key"));
  expect(imported).toMatchObject({ key, name: "Åda <b>" });

  await programs.ask("key", "name", "Ben");
  await programs.ask("key", "export", "ben.key");
  await page.evaluate(() => localStorage.clear());
  await control(page, "Rooms").click();
  await page.goBack();
  await expect(page.locator("code")).not.toHaveText(key!);
  await page.reload();
  await importKey(page, join(programs.folder, "ben.key"));
  await expect(page.getByLabel("Your name")).toHaveValue("Ben");
  await expect(page.locator("code")).toHaveText(key!);
});

test("a key without a name does not take the browser's own while the board is away", async ({
  page,
  programs,
}) => {
  const server = await programs.serve();
  await page.route("**/drivers/*/laps", (route) => route.abort());
  await page.goto(`${server.url}#/driver`);
  await page.getByLabel("Your name").fill("Guest");
  await importKey(page, releaseKey);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await control(page, "Rooms").click();
  await control(page, "Drive").click();
  const prompt = page.getByRole("dialog", { name: "Choose a name" });
  await expect(prompt).toContainText("The leaderboard did not say");
  await control(prompt, "Cancel").click();

  // The board has no name for this key, so the browser's is all that there is.
  await page.unroute("**/drivers/*/laps");
  await control(page, "Driver").click();
  const exported = async () => readFileSync(await download(page, "Export key"), "utf8");
  await expect.poll(exported).toBe(`${readFileSync(releaseKey, "utf8")}name Guest\n`);
});

test("a lap that the first release kept is signed as who you are now", async ({
  page,
  programs,
}) => {
  const content = (name: string): string[] => [join(firstRelease, "content", name)];
  const paddock = { tracks: content("paddock.toml"), cars: content("coupe.toml"), damage: "full" };
  const server = await programs.serveRooms([paddock, { name: "ring", damage: "full" }]);
  await listedLap(programs, server, "Ben");
  const lap = await describeLap(programs, join(firstRelease, "lap.ghost"));
  await page.goto(`${server.url}#/driver`);
  await keepLap(page, lap, { track: "Paddock", car: "Coupé" });
  await page.getByLabel("Your name").fill("Ben");
  const key = await page.locator("code").textContent();

  await control(page, "Time trial").click();
  await control(page, "Upload").click();
  const refusal = page.getByRole("dialog", { name: "Not uploaded" });
  await expect(refusal.getByRole("alert")).toContainText("belongs to another key");
  await refusal.getByLabel("Your name").fill("Cy");
  await control(refusal, "Upload").click();
  await expect(page.getByRole("status")).toContainText("number 1 among the offline laps");
  const saved = await programs.ask<NativeVerdict>("verify", await download(page, "Save"));
  expect(saved).toMatchObject({ verified: true, lap_s: lap.lap_s, driver: { name: "Cy", key } });

  await control(page, "Watch").click();
  await expect.poll(() => ownName(page), eagerly).toBe("Cy");
  // An offset past the end gives the last page.
  await page.goto(`${server.url}#/leaderboard?offset=500`);
  await control(page.getByRole("row", { name: "Cy you" }), "Watch").click();
  await expect.poll(() => ownName(page), eagerly).toBe("Cy");
});

test("best laps on boards of one track and car are told apart", async ({ page, programs }) => {
  const server = await programs.serve();
  const lap = await describeLap(programs, join(firstRelease, "lap.ghost"));
  const names = { track: "Paddock", car: "gt" };
  await page.goto(server.url);
  await keepLap(page, lap, names);
  await keepLap(page, lap, names, "off-false-true");
  await keepLap(page, { ...lap, track_id: "ab".repeat(32) }, names);
  await control(page, "Time trial").click();
  const rows = page.locator("tbody tr");
  await expect(rows).toHaveCount(3);
  expect(new Set(await rows.allInnerTexts()).size).toBe(3);
  await expect(rows.filter({ hasText: "gt (damage off, no ABS)" })).toHaveCount(1);
  await expect(rows.filter({ hasText: "Paddock [abababab]" })).toHaveCount(1);
  await expect(rows.filter({ hasText: "not the built-in gt" })).toHaveCount(3);
});

test("the first lap brings an offer of the export, and a slower lap can be saved", async ({
  page,
  programs,
}) => {
  const server = await programs.serve();
  await page.addInitScript(() => {
    StorageManager.prototype.persist = () => {
      sessionStorage.setItem("persisted", "yes");
      return Promise.resolve(true);
    };
  });
  await page.goto(`${server.url}#/trials`);
  const reminder = page.getByRole("complementary", { name: "Your key" });
  await expect(control(page, "Drive")).toBeVisible();
  await expect(reminder).toHaveCount(0);
  await control(page, "Drive").click();
  await awaitCar(page);
  expect(await page.evaluate(() => sessionStorage.getItem("persisted"))).toBe("yes");
  await keepLapping(page);
  await hurryFrames(page);
  await page.waitForFunction(() => window.chicane!.hud.bestLapS);
  expect(await page.locator(".toast").count()).toBe(0);
  const firstLapS = await page.evaluate(() => window.chicane!.hud.bestLapS!);
  await page.waitForFunction((lapS) => window.chicane!.timeS > 3 * lapS, firstLapS);

  await page.keyboard.press("Escape");
  await expect(control(page, "Export key to keep your laps")).toBeVisible();
  const others = page.getByRole("combobox", { name: "Other laps" });
  const shown = await others.getByRole("option").first().textContent();
  const slower = await programs.ask<NativeVerdict>("verify", await download(page, "Save"));
  expect(shown).toContain(slower.lap_s.toFixed(3));
  expect(slower.lap_s).toBeGreaterThan(await page.evaluate(() => window.chicane!.hud.bestLapS!));

  await control(page, "Leave").click();
  await expect(reminder).toBeVisible();
  await programs.ask("key", "import", await download(page, "Export key"));
  expect(await programs.ask("key")).toMatchObject({ key: slower.driver.key });
  await control(page, "Rooms").click();
  await expect(page.getByLabel("Your name")).toBeVisible();
  await expect(reminder).toHaveCount(0);
});

test("Drive waits for a name, in a room and in a time trial", async ({ page, programs }) => {
  const server = await programs.serve({ mode: "time-trial", pace: "stepped" });
  const prompt = page.getByRole("dialog", { name: "Choose a name" });
  for (const tab of ["Rooms", "Time trial"]) {
    await page.goto(`${server.url}#/rooms`);
    await page.getByLabel("Your name").fill("Al");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Backspace");
    await expect(page.getByText("Type a name to drive under.")).toBeVisible();
    if (tab !== "Rooms") await control(page, tab).click();
    await control(page, "Drive").click();
    await control(prompt, "Drive").click();
    await prompt.getByLabel("Your name").fill("é".repeat(40));
    await expect(prompt).toContainText("That name is too long.");
    await prompt.getByLabel("Your name").fill(`Ada of ${tab}`);
    await page.keyboard.press("Enter");
    await expect.poll(() => ownName(page), eagerly).toBe(`Ada of ${tab}`);
  }
});

test("a name that is another's is called out at once, with a field to change it", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ mode: "time-trial", damage: "full" });
  await listedLap(programs, server, "Ada");
  programs.chicane("bot", server.address, "--name", "Ben", "--skill", "novice");
  const room = async () => (await page.request.get(`${server.url}api/v1/rooms/main`)).text();
  await expect.poll(room, eagerly).toContain('"Ben"');
  // However soon Ben sets a lap, it is the room that must refuse his name.
  const free = { taken: false, key: null };
  await page.route("**/names?name=Ben", (route) => route.fulfill({ json: free }));

  await page.goto(server.url);
  await page.getByLabel("Your name").fill("ADA");
  await expect(page.getByText("This name belongs to another key")).toBeVisible();
  await control(page, "Drive").click();
  await page
    .getByRole("dialog", { name: "That name is taken" })
    .getByLabel("Your name")
    .fill("Ben");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("name 'Ben' is taken");

  await page.getByLabel("Your name").fill("Ada");
  await page.keyboard.press("Enter");
  await control(page.getByRole("dialog", { name: "That name is taken" }), "Drive").click();
  await expect.poll(() => ownName(page), eagerly).toBe("Ada");
  await page.reload();
  await expect.poll(() => ownName(page), eagerly).toBe("Ada");
});
