import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { startTlsProxy } from "./support/network";
import {
  awaitCar,
  control,
  driveOff,
  enterRoom,
  holdFrames,
  hurryFrames,
  keepLapping,
  ownCar,
  unlock,
} from "./support/pages";
import {
  eagerly,
  ringTrack,
  type NativeVerdict,
  type Server,
  type SessionResult,
} from "./support/programs";

/** It must stay text wherever it is shown. */
const oddName = `<img src=x onerror=alert(1)> "Zoë" & co`;

async function expectServersHash(page: Page, server: Server, session = 0): Promise<SessionResult> {
  const result = await server.program.event<SessionResult>("result", session);
  await expect(page.getByRole("region", { name: "Paddock" })).toContainText(
    `agreed with the server at every check. Final hash ${result.final_hash}`,
  );
  return result;
}

test("a browser races UDP bots to the flag, and ends on the server's hash @firefox", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ laps: 1, wait_for: 3 }, "--once");
  const bots = programs.chicane("bot", server.address, "--count", "2");
  await enterRoom(page, server.url, oddName);
  await driveOff(page);
  await keepLapping(page);

  const result = await expectServersHash(page, server);
  expect(result.standings).toHaveLength(3);
  expect(result.standings.find(({ name }) => name === oddName)?.distance_m).toBeGreaterThan(0);
  await expect(page.getByRole("region", { name: "Paddock" })).toContainText("server has stopped");
  await expect(page.getByRole("cell", { name: oddName })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  await bots.ended;
  expect(bots.lines()).toMatchObject(Array(2).fill({ final_hash: result.final_hash }));
  const verdict = await programs.ask<NativeVerdict>("verify", result.replay);
  expect(verdict.final_hash).toBe(result.final_hash);
});

test("through a TLS proxy and under a path, a driver keeps its car across a hidden tab, a lost connection and a reload", async ({
  page,
  programs,
  relay,
}) => {
  const url = `https://${relay.host}/league/`;
  const server = await programs.serve({ laps: 100, wait_for: 3 }, "--public-url", url);
  relay.target = await startTlsProxy(programs, server.httpPort);
  programs.chicane("bot", server.address, "--count", "2");
  await enterRoom(page, url, "Ada");
  await driveOff(page);
  const { id } = (await ownCar(page))!;
  const link = () => page.evaluate(() => window.chicane?.hud.connection?.state);
  const serversTimeS = async (): Promise<number> => {
    const answer = await page.request.get(`${url}api/v1/rooms/main`);
    return ((await answer.json()) as { standings: { ticks: number }[] }).standings[0]!.ticks / 240;
  };

  await test.step("a tab that gets no frames catches up in its first", async () => {
    await holdFrames(page);
    const laterS = (await ownCar(page))!.timeS + 2;
    await expect.poll(serversTimeS, eagerly).toBeGreaterThan(laterS);
    await page.evaluate(async () => {
      window.releaseFrames();
      await new Promise(requestAnimationFrame);
    });
    expect((await ownCar(page))!.timeS).toBeGreaterThan(laterS - 0.5);
  });

  await test.step("a lost connection says so, and comes back", async () => {
    relay.cut();
    await expect(page.getByText("The connection is lost")).toBeVisible();
    relay.mend();
    await expect.poll(link, eagerly).toBe("connected");
    await expect(page.getByRole("region", { name: "Paddock" })).toBeHidden();
  });

  await page.reload();
  await awaitCar(page);
  expect((await ownCar(page))!.id).toBe(id);
  // The page would show a car even if it only watched, but no bot turns right on the ring.
  await page.keyboard.down("ArrowRight");
  await expect.poll(async () => (await ownCar(page))?.steerRad, eagerly).toBeLessThan(-0.2);
  await server.program.stop();
  const { standings } = await expectServersHash(page, server);
  expect(standings.map(({ name }) => name)).toContain("Ada");
  expect(standings).toHaveLength(3);
});

test("when the server stops the page keeps trying, and joins when it is back", async ({
  page,
  programs,
  relay,
}) => {
  const first = await programs.serve({ laps: 100, wait_for: 1 });
  relay.target = first.httpPort;
  await enterRoom(page, `http://${relay.host}/`, "Ada");
  await awaitCar(page);
  await first.program.stop();
  const paddock = page.getByRole("region", { name: "Paddock" });
  await expect(paddock).toContainText("server has stopped");

  relay.target = (await programs.serve({ laps: 100, wait_for: 1 })).httpPort;
  await expect(paddock).toBeHidden();
  await driveOff(page);
});

test("a locked room asks for its password, waits for ready, and refuses a driver too many", async ({
  page,
  context,
  programs,
}) => {
  const password_file = programs.write("password", "open sesame\n");
  const server = await programs.serve({
    password_file,
    start: "ready",
    seats: 2,
    bots: 1,
    cars: ["gt", "rally"],
  });

  await page.goto(server.url);
  await unlock(page, "open barley");
  await expect(page.getByRole("alert")).toContainText("password is wrong");
  await unlock(page, "open sesame");
  await control(page, "Invite").click();
  const invitation = await page.getByLabel("Link").inputValue();
  await enterRoom(page, invitation, "Ada");
  await page.getByLabel("Car", { exact: false }).filter({ visible: true }).selectOption("rally");
  await expect(page.getByRole("row", { name: /Ada/ })).toContainText(/rally\s*not ready/);

  const other = await context.newPage();
  // With a key of its own, it is another driver.
  await page.evaluate(() => localStorage.removeItem("chicane.key"));
  await other.goto(invitation);
  await unlock(other, "open sesame");
  await control(other, "Drive").waitFor();
  await enterRoom(other, invitation, "Bob");
  await expect(other.getByRole("alert")).toContainText("The room is full");
  await control(other, "Rooms").last().click();
  await control(other, "Watch").click();

  await control(page, "Ready").click();
  await awaitCar(page);
  expect((await ownCar(page))!.model).toBe(1);
  await other.getByLabel("Car to follow").selectOption("Ada");
  await expect.poll(async () => (await ownCar(other))?.id).toBe((await ownCar(page))!.id);
});

test("a stepped weekend asks if the driver is ready for each session, and moves to its next track", async ({
  page,
  programs,
}) => {
  const large = readFileSync(ringTrack, "utf8")
    .replace('"ring"', '"large"')
    .replace("= 30", "= 60");
  const server = await programs.serve({
    tracks: [ringTrack, programs.write("large.toml", large)],
    cars: ["gt", "rally"],
    qualifying_s: 5,
    laps: 1,
    wait_for: 1,
    start: "ready",
    pace: "stepped",
  });
  const paddock = page.getByRole("region", { name: "Paddock" });
  await enterRoom(page, server.url, "Ada");
  await expect(paddock).toContainText("Qualifying starts when all are ready");
  await control(page, "Ready").click();
  await expect(page.getByText(/^Qualifying · 0:0/)).toBeVisible();
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  await keepLapping(page);
  await hurryFrames(page);
  await expectServersHash(page, server, 0);
  await expect(paddock).toContainText("Race starts when all are ready");
  await control(page, "Ready").click();
  const race = await expectServersHash(page, server, 1);
  expect(race.standings).toMatchObject([{ name: "Ada", status: "finished", laps: 1 }]);

  await expect(paddock.getByRole("heading")).toHaveText("main · large");
  await paddock.getByRole("combobox").press("ArrowDown");
  await expect(paddock.getByRole("row", { name: /rally/ })).toContainText("not ready");
  expect(await page.evaluate(() => document.activeElement!.tagName)).toBe("SELECT");
  await control(page, "Ready").click();
  await awaitCar(page);
  const { model, place } = (await ownCar(page))!;
  expect(model).toBe(1);
  expect(Math.hypot(...place)).toBeGreaterThan(50);
});

test("a lap in a time-trial room is witnessed, and returns as the ghost to beat @firefox", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ mode: "time-trial", cars: ["gt", "rally"] });
  // The leaderboard shows no lap to the lobby or at the start, and none at the first look after it.
  const noLaps = { name: null, laps: [] };
  await page.route("**/drivers/*/laps", (route) => route.fulfill({ json: noLaps }), { times: 3 });
  await enterRoom(page, server.url, oddName);
  await driveOff(page);
  await keepLapping(page, { untilTimed: true });
  await page.waitForFunction(() => window.chicane!.picture.cars.some((car) => car.ghost));

  await page.keyboard.press("Escape");
  await page.getByRole("dialog").getByRole("combobox", { name: /^Car/ }).selectOption("rally");
  await expect.poll(async () => (await ownCar(page))?.model, eagerly).toBe(1);

  await page.keyboard.press("Escape");
  await control(page, "Leave").click();
  await control(page, "Leaderboard").click();
  await expect(page.getByRole("complementary", { name: "Your key" })).toContainText("Export it");
  const row = page.getByRole("row", { name: oddName });
  await expect(row).toContainText("you");
  await row.getByRole("button", { name: "Verify" }).click();
  await expect(page.getByRole("dialog")).toContainText(/Verified.*witnessed/);
  await expect(page.locator("img")).toHaveCount(0);
});
