// Asking for a stop, and making it.
import { basename } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { holdPads } from "./support/gamepads";
import { LeagueServer } from "./support/league";
import { control, enterRoom, ownCar } from "./support/pages";
import { layoutFaults, phones, turnTo } from "./support/phone_layout";
import {
  awaitStart,
  carStatus,
  countdownS,
  enduranceRoom,
  followTheDisplay,
  pitMenu,
  pitRow,
  pressKeys,
  showFrames,
  watchSocket,
  whileRacing,
} from "./support/pitting";
import { eagerly, type SessionResult } from "./support/programs";

const pitButton = (page: Page) => control(page, "Pit menu");
const textOf = (page: Page, selector: string) => () => page.locator(selector).textContent();

test.beforeEach(({ page }) => watchSocket(page));

test("a driver chooses what to start with, and makes a stop by key presses", async ({
  page,
  programs,
}) => {
  const room = { ...enduranceRoom, start: "ready", laps: 3, fuel_rate: 100 };
  const league = await LeagueServer.start(programs, [room]);
  const { server } = league;
  await enterRoom(page, server.url, "Ada");
  await page.getByLabel("Starting tyres").selectOption("Soft");
  await page.getByLabel("Starting fuel").selectOption("3 laps");
  await control(page, "Ready").click();
  await awaitStart(page);
  const start = (await carStatus(page))!;
  expect(start.tyres!.compound).toBe("soft");
  expect(start.fuel!.laps).toBeGreaterThanOrEqual(2.95);
  expect(start.fuel!.laps).toBeLessThan(3 + 0.02 * start.fuel!.tankLaps);
  await expect(page.locator(".hud-stops")).toHaveText("Stops0 of 1");

  await followTheDisplay(page);
  await pressKeys(page, "KeyP");
  await expect(pitRow(page, "Stop")).toHaveText("No");
  await expect(pitRow(page, "Fuel")).toContainText("Finish: 2.");
  await pressKeys(page, "KeyJ", "KeyK", "KeyK", "KeyJ");
  await expect(pitRow(page, "Stop")).toHaveText("Yes");
  await expect(pitRow(page, "Tyres")).toHaveText("Hard");
  await page.keyboard.down("KeyK");
  await whileRacing(page, () => pitRow(page, "Fuel").textContent()).toContain("Full");
  await page.keyboard.up("KeyK");
  expect((await ownCar(page))!.speedMps).toBeGreaterThan(3);

  const guide = textOf(page, ".hud-pit-guide");
  await whileRacing(page, guide).toMatch(/Pit entry in \d+0 m/);
  await whileRacing(page, guide).toMatch(/Brake: \d+ km\/h in \d+0 m/);
  await whileRacing(page, guide).toMatch(/^Pit limit \d+ km\/h · box in/);
  const quotedS = (await carStatus(page))!.pits!.serviceS;
  await expect(pitMenu(page)).toContainText(`Pit stop: ${quotedS.toFixed(1)} s`);
  await whileRacing(page, guide).toMatch(/^In the box: \d+\.\d s/);
  const inBox = (await carStatus(page))!;
  expect(inBox.pits!.serviceS).toBeCloseTo(quotedS, 0);
  expect(Math.max(...inBox.tyres!.wear!)).toBeGreaterThan(0);
  await expect(pitMenu(page)).toBeHidden();
  await expect(page.locator('.hud-standing[data-tone="own"]')).toContainText("In pits");

  await whileRacing(page, guide).toMatch(/^Go!/);
  const served = (await carStatus(page))!;
  expect(served.tyres!.compound).toBe("hard");
  expect(served.fuel!.laps / served.fuel!.tankLaps).toBeGreaterThan(0.98);
  await expect(page.locator(".hud-status").getByLabel("Hard tyres")).toBeVisible();
  await expect(page.locator(".hud-stops")).toHaveText("Stops1");
  await expect(pitButton(page)).not.toHaveClass(/requested/);

  const pits = async () => (await carStatus(page))!.pits;
  await whileRacing(page, pits).toMatchObject({ phase: "on_track" });
  expect(await pits()).toMatchObject({ stops: 1, stopsOwed: 0, driveThroughs: 0 });
  await page.evaluate(() => window.releaseFrames());
  await league.order("skip");
  const { replay } = await server.program.event<SessionResult>("result");
  await page.goto(`${server.url}#/watch?replay=${basename(replay, ".replay")}`);
  await control(page, "Incidents").click();
  await page.getByLabel("Kind of incident").selectOption("Pit stops");
  await control(page, /Pit stop of \d+\.\d s, hard tyres, [\d.]+ kg of fuel/).click();
  // The link shows the car at the line, where its speed depends on when the keys were pressed.
  const inLane = /^(Pit limit|Too fast: brake to) \d+ km\/h$/;
  await expect(page.locator(".hud-pit-guide")).toHaveText(inLane);
  await expect(page.locator(".hud-status").getByLabel("Soft tyres")).toBeVisible();
  await expect(pitButton(page)).toHaveCount(0);
});

test("a gamepad's right stick works the menu, and a reload keeps the request", async ({
  page,
  programs,
}) => {
  // A stepped room keeps no car for a driver who reloads.
  const server = await programs.serve({ ...enduranceRoom, pace: "realtime" });
  await enterRoom(page, server.url, "Ada");
  const flick = async (x: number, y: number): Promise<void> => {
    for (const axes of [
      [0, 0, x, y],
      [0, 0, 0, 0],
    ]) {
      await holdPads(page, { id: "pad", mapping: "standard", axes });
    }
  };
  const hasStarted = async () => ((await ownCar(page))?.timeS ?? 0) > countdownS + 0.5;
  await expect.poll(hasStarted, eagerly).toBe(true);
  await flick(0.3, 0.5);
  await expect(pitMenu(page)).toBeHidden();
  await flick(0, 1);
  await expect(pitMenu(page)).toContainText("right stick");
  await flick(0, 1);
  await flick(-1, 0.2);
  await expect(pitRow(page, "Tyres")).toHaveText("Soft");
  await flick(0, -1);
  await flick(0, -1);
  await expect(pitMenu(page)).toBeHidden();
  await expect(pitButton(page)).toHaveClass(/requested/);

  await page.reload();
  await pitButton(page).click();
  await expect(pitRow(page, "Stop")).toHaveText("Yes");
  await expect(pitRow(page, "Tyres")).toHaveText("Soft");
});

test("a sprint shows nothing of the pits, and its keys ask for nothing", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ pace: "stepped", laps: 5, wait_for: 1, start: "ready" });
  await enterRoom(page, server.url, "Ada");
  await expect(control(page, "Ready")).toBeVisible();
  await expect(page.getByLabel(/^Starting/)).toHaveCount(0);
  await control(page, "Ready").click();
  await awaitStart(page);
  await pressKeys(page, "KeyP", "KeyK");
  const { timeS } = (await ownCar(page))!;
  await whileRacing(page, async () => (await ownCar(page))!.timeS).toBeGreaterThan(timeS + 0.5);
  const parts = ".pit-menu, .hud-status, .hud-compound, .hud-stop-count, .hud-pit-guide";
  await expect(page.locator(parts).filter({ visible: true })).toHaveCount(0);
  await expect(page.getByLabel("What to press")).not.toContainText("Pit");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 667, height: 320 } });

  test("one thumb works the menu while the other accelerates, and nothing is covered", async ({
    page,
    programs,
    context,
  }) => {
    const server = await programs.serve({ ...enduranceRoom, bots: 2, rain: [[0, 0.5]] });
    await enterRoom(page, server.url, "Wolfeschlegelsteinhausen");
    await awaitStart(page);
    const device = await context.newCDPSession(page);
    const pointAt = async (id: number, name: string) => {
      const { x, y, width, height } = (await control(page, name).boundingBox())!;
      return { id, x: x + width / 2, y: y + height / 2 };
    };
    const thumb = await pointAt(0, "Throttle");
    const tap = async (name: string): Promise<void> => {
      const finger = await pointAt(1, name);
      await device.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [thumb, finger],
      });
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [finger] });
      await showFrames(page);
    };
    const expectSoundLayout = async (state: string): Promise<void> => {
      for (const phone of phones) {
        await turnTo(page, phone);
        const where = `${state} at ${phone.width} by ${phone.height}`;
        expect.soft(await page.evaluate(layoutFaults), where).toEqual([]);
      }
    };
    await tap("Pit menu");
    await expect(pitRow(page, "Tyres")).toHaveText("Wet");
    await tap("Tyres: previous");
    await tap("Repair: next");
    await expect(pitRow(page, "Tyres")).toHaveText("Hard");
    await expect(pitRow(page, "Repair")).toHaveText("No");
    await expect(pitRow(page, "Stop")).toHaveText("Yes");
    expect((await ownCar(page))!.speedMps).toBeGreaterThan(0.5);
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.evaluate(() => window.releaseFrames());
    await expectSoundLayout("open");
    await control(page, "Close the pit menu").tap();
    await expect(pitMenu(page)).toBeHidden();
    await expectSoundLayout("closed");
  });
});
