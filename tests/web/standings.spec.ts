// The page's standings, against those of `chicane results`.
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { card } from "./support/league";
import { awaitCar, control, dropFile } from "./support/pages";
import {
  eagerly,
  sourceFolder,
  type Programs,
  type Server,
  type SessionResult,
} from "./support/programs";

interface Classified {
  name: string;
  penalty_s: number;
}

async function classify(programs: Programs, replay: string): Promise<Classified[]> {
  return (await programs.ask<{ classification: Classified[] }>("results", replay)).classification;
}

const namesOf = (drivers: readonly { name: string }[]): string[] => drivers.map(({ name }) => name);
const standings = (page: Page) => page.evaluate(() => window.chicane?.hud.standings ?? []);
const order = async (page: Page): Promise<string[]> => namesOf(await standings(page));

/** Unpacks a server's data folder for `serve`, and gives the first replay of one of its rooms. */
function unpackClub(programs: Programs, room: string): string {
  const archive = join(sourceFolder, "tests/golden/v1/club.tar.xz");
  execFileSync("tar", ["-xf", archive, "-C", programs.folder, "--strip-components=1"]);
  const replays = join(programs.folder, "data", "replays");
  return join(
    replays,
    readdirSync(replays)
      .sort()
      .find((name) => name.includes(room))!,
  );
}

async function seek(page: Page, timeS: number): Promise<void> {
  await page.getByRole("slider").fill(String(timeS));
  // The slider's clock starts when the world's countdown of 3 s has ended.
  await page.waitForFunction((timeS) => Math.abs(window.chicane!.timeS - timeS) < 0.1, timeS + 3);
}

async function playToEnd(page: Page): Promise<void> {
  await page.getByRole("slider").press("End");
  await control(page, "Again").waitFor();
}

async function expectPenalty(page: Page, name: string, penaltyS: number): Promise<void> {
  await page.getByLabel("Car to follow").selectOption(name);
  await expect.poll(() => page.evaluate(() => window.chicane!.hud.penaltyS)).toBe(penaltyS);
}

test("the viewer shows a race in its order on the road, and at the end as classified", async ({
  page,
  programs,
}) => {
  const replay = unpackClub(programs, "sprint");
  await page.goto((await programs.serve()).url);
  await dropFile(page, replay);
  await control(page, "Pause").click();
  await seek(page, 60);
  expect((await order(page))[0]).toBe("Ann");
  await playToEnd(page);
  expect(await order(page)).toEqual(["Quit", "Slow", "Ann"]);
  expect(await order(page)).toEqual(namesOf(await classify(programs, replay)));
});

test("the viewer lists a driver who joined twice once, with its penalties summed", async ({
  page,
  programs,
}) => {
  const replay = unpackClub(programs, "hotlap");
  await page.goto((await programs.serve()).url);
  await dropFile(page, replay);
  await control(page, "Pause").click();
  await seek(page, 10);
  await expectPenalty(page, "Ada", 10);
  await playToEnd(page);
  expect(await order(page)).toEqual(["Ada", "Bea"]);
  expect(await order(page)).toEqual(namesOf(await classify(programs, replay)));
  await expectPenalty(page, "Ada", 0);
});

const classification = (page: Page) => card(page, "Classification");

async function showSprint(page: Page, server: Server): Promise<void> {
  await page.goto(`${server.url}#/result?id=20261231-152033-134-sprint`);
  await page.reload();
  await classification(page).waitFor();
}

test("a result says how many laps a penalty cost", async ({ page, programs }) => {
  unpackClub(programs, "sprint");
  const server = await programs.serve();
  // The server corrects the stored order in the background.
  await expect(async () => {
    await showSprint(page, server);
    expect(await classification(page).getByRole("row").last().textContent()).toContain("Ann");
  }).toPass();
  // Ann's 3 laps took 48.35 s, so 3600 s hold 223 of them. The winner drove 2.
  await expect(classification(page).locator("td.time")).toHaveText([
    "retired",
    "+35.622",
    "+222 laps",
  ]);
  await expect(page.getByRole("main")).toContainText(
    "Ann drove 3 laps, and lost 223 laps to a penalty of 3600.0 s",
  );
});

test("a race that a crash cut off is listed as stopped, with no winner", async ({
  page,
  programs,
}) => {
  unpackClub(programs, "hotlap");
  const server = await programs.serve();
  const link = page.locator('a[href*="id=20261231-152036-922-hotlap"]');
  await expect(async () => {
    await page.goto(`${server.url}#/results`);
    await page.reload();
    const race = page.getByRole("row").filter({ has: link });
    await expect(race).toContainText("Stopped early", { timeout: 1000 });
  }).toPass();
  await link.click();
  await expect(page.getByRole("main")).toContainText("It was stopped before its end");
});

test("an older server's result that cannot be corrected counts the laps driven", async ({
  page,
  programs,
}) => {
  rmSync(unpackClub(programs, "sprint"));
  await showSprint(page, await programs.serve());
  await expect(classification(page).locator("td.time")).toHaveText([
    "1:00:48.347",
    "retired",
    "+1 lap",
  ]);
  await expect(page.getByRole("main")).not.toContainText("lost");
});

const adminToken = "a-token-for-the-stewards-of-this-test";

function serveWithStewards(programs: Programs, room: Record<string, number>): Promise<Server> {
  return programs.serve(room, "--admin-token-file", programs.write("admin-token", adminToken));
}

/** Tries until the driver has a car. */
async function penalise(page: Page, server: Server, driver: string, penalty_s: number) {
  const request = {
    headers: { Authorization: `Bearer ${adminToken}` },
    data: { driver, penalty_s },
  };
  await expect(async () => {
    await expect(await page.request.post(`${server.url}api/v1/admin/penalise`, request)).toBeOK();
  }).toPass({ intervals: [500] });
}

async function expectLastSession(page: Page, drivers: Classified[]): Promise<void> {
  const table = page.getByRole("table").filter({ hasText: "Last session" });
  await expect(table.locator("bdi")).toHaveText(namesOf(drivers));
}

test("a room's race ends as classified, when a penalty costs its leader laps", async ({
  page,
  programs,
}) => {
  const server = await serveWithStewards(programs, { laps: 2, wait_for: 2, seed: 1 });
  await page.goto(`${server.url}#/spectate?room=main`);
  programs.chicane("bot", server.address, "--count", "2");
  await page.waitForFunction(() => (window.chicane?.hud.lapTimeS ?? 0) > 3);
  const [leader, second] = await order(page);
  await penalise(page, server, leader!, 100);
  await expectPenalty(page, leader!, 100);
  expect(await order(page)).toEqual([leader, second]);

  const drivers = await classify(
    programs,
    (await server.program.event<SessionResult>("result")).replay,
  );
  expect(namesOf(drivers)).toEqual([second, leader]);
  await expectLastSession(page, drivers);
  await expect(page.locator("td.time").last()).toHaveText(/^\+\d+ laps$/);
});

test("in a room's qualifying, a penalty follows a driver who joins again", async ({
  page,
  programs,
}) => {
  const server = await serveWithStewards(programs, { qualifying_s: 25, wait_for: 2 });
  const joinAda = () => programs.chicane("bot", server.address, "--name", "Ada");
  const ada = joinAda();
  programs.chicane("bot", server.address, "--name", "Bea", "--skill", "novice");
  await penalise(page, server, "Ada", 10);
  await page.goto(`${server.url}#/spectate?room=main`);
  await awaitCar(page);
  await expectPenalty(page, "Ada", 10);
  await ada.stop();
  await expect.poll(() => order(page), eagerly).toEqual(["Bea"]);
  joinAda();
  await expectPenalty(page, "Ada", 10);
  await penalise(page, server, "Ada", -10);
  await expectPenalty(page, "Ada", 0);
  expect((await order(page)).sort()).toEqual(["Ada", "Bea"]);

  const drivers = await classify(
    programs,
    (await server.program.event<SessionResult>("result")).replay,
  );
  expect(drivers).toMatchObject([{ penalty_s: 0 }, { penalty_s: 0 }]);
  await expectLastSession(page, drivers);
});
