// The server is away: every wait shows, has an end, and can be tried again.
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { ghostName, keepLap, listedLap, nativeLap } from "./support/drivers";
import { test } from "./support/fixtures";
import { awaitCar, control, dropFile } from "./support/pages";
import { eagerly, ringTrack } from "./support/programs";

const pastAnyLimitMs = 120_000;

/** Leaves the next such request unanswered. What it gives waits for that request. */
async function ignoreNext(page: Page, url: RegExp): Promise<() => Promise<void>> {
  let onRequest: () => void;
  const requested = new Promise<void>((resolve) => (onRequest = resolve));
  await page.context().route(url, () => onRequest(), { times: 1 });
  return () => requested;
}

test("the page's start, a list, Verify and Upload each outlast a silent server", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ damage: "full" });
  const lap = await nativeLap(programs, "Ada");
  await page.clock.install();
  const outlast = async (url: RegExp, start: () => Promise<unknown>, sign: string) => {
    const awaitRequest = await ignoreNext(page, url);
    await start();
    await awaitRequest();
    await expect(page.locator(sign)).toBeVisible();
    await page.clock.fastForward(pastAnyLimitMs);
    await expect(page.getByRole("alert")).toContainText(/does not answer|could not be loaded/);
    await control(page, "Try again").click();
  };

  const open = () => page.goto(`${server.url}#/driver`, { waitUntil: "commit" });
  await outlast(/chicane.*\.wasm$/, open, "progress");
  await expect(page.getByLabel("Your name")).toBeVisible();
  await keepLap(page, lap, { track: "ring", car: "gt" });
  await outlast(/boards$/, () => control(page, "Time trial").click(), "progress");
  await expect(control(page, "Drive")).toBeVisible();
  await outlast(/ghosts$/, () => control(page, "Upload").click(), "button[aria-busy]");
  await expect(page.getByRole("status")).toContainText("Uploaded");

  await outlast(/leaderboard\?/, () => control(page, "Leaderboard").click(), "progress");
  await outlast(/ghosts\//, () => control(page, "Verify").click(), "dialog progress");
  await expect(page.getByRole("dialog")).toContainText("Verified");
});

test("a ghost that fails to load is not shown as chosen", async ({ page, programs }) => {
  const server = await programs.serve({ damage: "full" });
  await listedLap(programs, server, "Ada");
  await page.goto(`${server.url}#/trials`);
  await control(page, "Drive").click();
  await awaitCar(page);
  await control(page, "Menu").click();
  const list = page.getByRole("combobox", { name: "Ghost" });
  const id = await list.getByRole("option", { name: "Ada" }).getAttribute("value");

  await page.route(
    /ghosts\//,
    async (route) => {
      await expect(page.getByRole("progressbar", { name: "Loading the ghost" })).toBeVisible();
      await route.abort();
    },
    { times: 1 },
  );
  await list.selectOption(id);
  await expect(page.getByRole("alert")).toContainText("The ghost is not loaded");
  await expect(list).toHaveValue("best");
  await control(page, "Try again").click();
  await expect.poll(() => ghostName(page), eagerly).toBe("Ada (ghost)");
  await expect(list).toHaveValue(id!);
});

test("a lap is not called unproved for want of the server's key, and verifies with no server", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ mode: "time-trial", pace: "stepped" });
  const bot = programs.chicane("bot", server.address);
  const boards = async () => (await page.request.get(`${server.url}api/v1/boards`)).text();
  await expect.poll(boards, eagerly).toContain('"entries":1');
  await bot.stop();

  await page.route("**/api/v1/server", (route) => route.abort());
  await page.goto(`${server.url}#/leaderboard`);
  await control(page, "Verify").first().click();
  const report = page.getByRole("status");
  await expect(report).toContainText("cannot tell whether it signed this");
  await expect(report).not.toContainText(/unproved|unknown server|offline/);

  await page.unroute("**/api/v1/server");
  await control(page, "Try again").click();
  await expect(report).toContainText("SignerThis server");
  await expect(report.getByRole("heading")).toHaveText("Verified");

  // A tab that has yet to verify anything needs no more from the server.
  const ghost = join(programs.folder, "ada.ghost");
  await programs.ask("lap", "--track", ringTrack, "--name", "Ada", "--out", ghost);
  await page.reload();
  await expect(control(page, "Verify").first()).toBeVisible();
  await server.program.stop();
  // With a route, the browser has no cache to fall back on.
  await page.route("**", (route) => route.continue());
  await dropFile(page, ghost);
  await expect(page.locator(".toast")).toContainText(/Verified.*server did not answer/);
});
