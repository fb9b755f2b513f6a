// What a room shows when a session ends, a car is gone, or the link fails.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import type { RoomFrameView, Standing } from "../../client/web/src/core/calls";
import { carlessNote } from "../../client/web/src/play/session_note";
import { trialStandings } from "../../client/web/src/play/trial_standings";
import { test } from "./support/fixtures";
import { card, LeagueServer } from "./support/league";
import {
  awaitCar,
  control,
  enterRoom,
  holdFrames,
  hurryFrames,
  keepLapping,
  ownCar,
} from "./support/pages";
import { eagerly, sourceFolder } from "./support/programs";

const followedName = (page: Page) =>
  page.evaluate(() => {
    const { hud, focusId } = window.chicane ?? {};
    return hud?.standings.find(({ carId }) => carId === focusId)?.name;
  });

test("a driver who has changed car in a time trial has a row in each, ranked on its own board", () => {
  const line = (name: string, car: number, bestLapS?: number, here = false) => {
    return { name, car, bestLapS, here, bot: false, waiting: false };
  };
  const lines = [
    line("Ada", 0, 60),
    line("Bob", 0, 61, true),
    line("Bob", 1, 50),
    line("Ada", 2),
    line("Ada", 1, 55, true),
  ];
  const rows = trialStandings(lines, ["gt", "formula", "rally"], "Ada");
  expect(
    rows.map(({ name, board }) => `${board!.place + 1}/${board!.size} ${name} ${board!.car}`),
  ).toEqual(["1/2 Bob formula", "2/2 Ada formula", "1/2 Ada gt", "2/2 Bob gt"]);
  expect(rows.map(({ carId }) => carId)).toEqual([-1, 0, -1, -1]);
});

test("a wreck that has been taken off is not mistaken for a finish or a wait", () => {
  const frameView = { seat: 0, toGoS: 175, timing: { session: { kind: "race" } } } as RoomFrameView;
  expect(carlessNote(frameView, { status: "retired" } as Standing)).toBe(
    "Your car could not go on, and is retired. Race ends in about 3 min.",
  );
});

test("Back keeps the car as a reload does, and Leave gives it up and says so later", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ laps: 100, wait_for: 2 });
  programs.chicane("bot", server.address);
  await enterRoom(page, server.url, "Ada");
  await awaitCar(page);
  await page.goBack();
  await expect(page.getByText("Your car waits for 30 s")).toBeVisible();
  await expect.poll(() => server.program.log, eagerly).toContain("Ada is away");
  await expect(card(page, "main")).toContainText("Your car is still on the track");
  await page.goForward();
  await expect.poll(() => server.program.log, eagerly).toContain("Ada is back");
  await expect.poll(() => followedName(page), eagerly).toBe("Ada");

  await page.keyboard.press("Escape");
  await control(page, "Leave").click();
  await expect.poll(() => server.program.log, eagerly).toContain("Ada left");
  await expect(card(page, "main")).toContainText("Join now to drive in the next session");
  await page.goBack();
  expect(page.url()).toBe(server.url);
  await control(page, "Drive").click();
  await expect(page.getByText("Your car is retired: you left, or were away")).toBeVisible();
});

test("a link that drops its packets between sessions is noticed, and Ready does not pretend", async ({
  page,
  programs,
  relay,
}) => {
  const server = await programs.serve({ start: "ready", wait_for: 2 });
  relay.target = server.httpPort;
  const paddock = card(page, "Paddock");
  await enterRoom(page, `http://${relay.host}/`, "Ada");
  await expect(paddock).toContainText("Waiting until 2 drivers have joined");
  programs.chicane("bot", server.address);
  await expect(paddock.getByRole("row", { name: /Ada/ })).toContainText("not ready");
  const ready = (await control(page, "Ready").elementHandle())!;

  relay.dropPackets();
  await ready.dispatchEvent("click");
  await expect(paddock).toContainText("The server is not answering");
  expect(await ready.textContent()).toBe("Sending…");
  await expect(paddock.getByRole("row")).toHaveCount(0);
  await awaitCar(page);
});

test("a driver who is ready is offered a way back, which does not look like a verdict", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ start: "ready", wait_for: 2 });
  const other = await page.context().newPage();
  await enterRoom(other, server.url, "Bob");
  await expect(card(other, "Paddock")).toContainText("Waiting until");
  await other.evaluate(() => localStorage.clear());
  await enterRoom(page, server.url, "Ada");
  await control(page, "Ready").click();
  await expect(control(page, "Cancel ready")).not.toHaveClass(/primary/);
  await expect(page.getByRole("row", { name: /Ada/ })).toHaveText(/gt\s*ready/);
});

test("the last result outlasts a reload and the next start, and says that it was stopped", async ({
  page,
  programs,
}) => {
  const league = await LeagueServer.start(programs, [{ laps: 100, start: "admin", bots: 1 }]);
  await enterRoom(page, league.server.url, "Ada");
  await league.awaitDrivers(2);
  await expect(card(page, "Paddock")).toContainText("Waiting for an admin");
  await league.order("go");
  await awaitCar(page);
  const id = await league.sessionId();
  // A session in which nothing has happened is not stored.
  await league.order("penalise", { driver: "House 1", penalty_s: 5 });
  await control(page, "Menu").click();
  await expect(control(page, "Resume")).toBeVisible();
  await expect(control(page, "Last result")).toBeHidden();
  await league.order("restart");
  await expect(control(page, "Last result")).toBeVisible();
  await control(page, "Resume").click();
  const expectResult = async (place = card(page, "Paddock")): Promise<void> => {
    await expect(control(place, "Full result")).toHaveAttribute("href", `#/result?id=${id}`);
    await expect(place).toContainText("stopped before its end");
    await expect(place.locator("tr.own")).toContainText(/Ada\s*you/);
  };
  await expectResult();
  await page.reload();
  await expectResult();
  await league.order("go");
  await expect(card(page, "Paddock")).toBeHidden();
  await control(page, "Menu").click();
  await control(page, "Last result").click();
  await expectResult(page.getByRole("dialog", { name: "Last result" }));
});

test("a time trial ends with each driver's best lap, though that was the last", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ mode: "time-trial", laps: 2, pace: "stepped" }, "--once");
  await enterRoom(page, server.url, "Ada");
  await awaitCar(page);
  // The wide line makes the first lap the slower.
  await keepLapping(page, { radiusM: 33, tighterEachLapM: 5 });
  await hurryFrames(page);
  const { results } = await server.program.event<{ results: string }>("result");
  const { laps } = programs.readJson<{ laps: { lap_s: number }[] }>(results);
  expect(laps[1]!.lap_s).toBeLessThan(laps[0]!.lap_s);
  await expect(card(page, "Paddock").locator("tr.own")).toContainText(laps[1]!.lap_s.toFixed(3));
});

test("a spectator of a time trial is told whom it watches, and chooses another", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ mode: "time-trial", cars: ["gt", "rally"], bots: 2 });
  await page.goto(`${server.url}#/spectate?room=main`);
  await expect(page.getByText(/^Watching House [12]$/)).toBeVisible();
  for (const [model, name] of ["House 1", "House 2"].entries()) {
    await page.getByLabel("Car to follow").selectOption(name);
    await expect(page.getByText(`Watching ${name}`)).toBeVisible();
    await expect.poll(async () => (await ownCar(page))?.model, eagerly).toBe(model);
  }
  await expect(page.locator(".hud-standing:visible")).toHaveText([/1House 2rally/, /1House 1gt/]);
});

test("a winner who has stopped can watch any car that is still racing", async ({
  page,
  programs,
}) => {
  const gt = readFileSync(
    join(sourceFolder, "shared/formats/content/cars/builtin/gt.toml"),
    "utf8",
  );
  const icy = gt
    .replace('"gt"', '"icy"')
    .replace(/^pdy1 = .*/m, "pdy1 = 0.15")
    .replace(/^pdy2 = .*/m, "pdy2 = 0");
  const crawler = programs.write("icy.toml", icy);
  const server = await programs.serve({
    cars: ["gt", crawler],
    laps: 1,
    wait_for: 3,
    pace: "stepped",
  });
  programs.chicane("bot", server.address, "--count", "2", "--car", crawler);
  await enterRoom(page, server.url, "Ada");
  await awaitCar(page);
  await expect(page.getByText("Chequered flag: last lap")).toBeHidden();
  await keepLapping(page, { untilFlag: true });
  await holdFrames(page);
  await page.evaluate(async () => {
    while (!document.querySelector(".strip")!.textContent.includes("You have finished")) {
      window.nextFrame(50);
      await new Promise((resolve) => setTimeout(resolve));
    }
    window.releaseFrames();
  });
  await expect(page.getByText(/^You have finished. Race ends in about/)).toBeVisible();
  await page.getByLabel("Car to follow").selectOption("Bot 2");
  await expect.poll(() => followedName(page), eagerly).toBe("Bot 2");
  await expect(page.getByText("Chequered flag: last lap")).toBeVisible();
});
