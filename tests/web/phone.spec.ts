// Driving by touch.
import { expect, type Page } from "@playwright/test";
import { driveAlone, expectButtons, expectToPullAway } from "./support/driving";
import { test } from "./support/fixtures";
import { LeagueServer } from "./support/league";
import { awaitCar, control, enterRoom, ownCar } from "./support/pages";
import { layoutFaults, phones, turnTo } from "./support/phone_layout";
import { eagerly } from "./support/programs";

const longName = "Wolfeschlegelsteinhausen";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 640, height: 320 } });

/** With a car that has every button, and manual gears. */
async function expectSoundLayout(page: Page, session: string): Promise<void> {
  await expect(page.locator(".touch-button:visible")).toHaveCount(12);
  for (const phone of phones) {
    await turnTo(page, phone);
    const where = `${session} at ${phone.width} by ${phone.height}`;
    expect.soft(await page.evaluate(layoutFaults), where).toEqual([]);
    for (const part of [".hud-speed", ".hud-gear", ".hud-lap-time", ".hud-mirror"]) {
      await expect(page.locator(part), where).toBeVisible();
    }
  }
}

async function expectSoundRoom(page: Page, league: LeagueServer, session: string): Promise<void> {
  const text = `${session}: keep to the road, and leave room for the others at the first corner`;
  await league.order("say", { text });
  await expect(page.getByText(text)).toBeVisible();
  await expectSoundLayout(page, session);
}

test.describe("every point of each control takes the touch, and nothing is covered", () => {
  test.beforeEach(({ page }) =>
    page.addInitScript(() => localStorage.setItem("chicane.manual", "true")),
  );

  test("in practice, qualifying and a race", async ({ page, programs }) => {
    const weekend = { practice_s: 3600, qualifying_s: 3600, laps: 100, bots: 2, wait_for: 1 };
    const league = await LeagueServer.start(programs, [{ ...weekend, cars: ["formula"] }]);
    await enterRoom(page, league.server.url, longName);
    for (const session of ["Practice", "Qualifying"]) {
      await expect(page.locator(".strip")).toContainText(`${session} ·`);
      await expect(control(page, "Report")).toBeVisible();
      await expectSoundRoom(page, league, session);
      await league.order("skip");
    }
    await expect(page.locator(".hud-intervals")).toBeVisible();
    await league.order("pause");
    await league.order("penalise", { driver: longName, penalty_s: 10 });
    await expect(page.getByText("+10 s", { exact: true })).toBeVisible();
    await expectSoundRoom(page, league, "Race");

    await control(page, /^Chat/).tap();
    await expect(page.getByLabel("Message")).toBeVisible();
    for (const phone of phones) {
      await turnTo(page, phone);
      const chat = (await page.locator(".chat").boundingBox())!;
      const controls = (await page.locator(".touch").boundingBox())!;
      expect(chat.y + chat.height).toBeLessThan(controls.y);
    }
  });

  test("in a time trial, in a room and offline", async ({ page, programs }) => {
    const league = await LeagueServer.start(programs, [{ mode: "time-trial", cars: ["formula"] }]);
    await enterRoom(page, league.server.url, longName);
    await awaitCar(page);
    await expectSoundRoom(page, league, "Time trial");
    await page.goto(`${league.server.url}#/trials`);
    await control(page, "Drive").click();
    await expectSoundLayout(page, "Offline");
  });
});

test("thumbs steer, accelerate, and work the assists, gears, camera and reset", async ({
  page,
  programs,
  context,
}) => {
  await driveAlone(page, programs, { cars: ["formula"] });
  const start = (await ownCar(page))!;
  await control(page, "Throttle").waitFor();
  const device = await context.newCDPSession(page);
  const hold = async (...selectors: string[]): Promise<void> => {
    const boxes = await Promise.all(selectors.map((each) => page.locator(each).boundingBox()));
    const touchPoints = boxes.map((box, id) => ({ id, x: box!.x + 30, y: box!.y + 20 }));
    const type = selectors.length > 0 ? "touchStart" : "touchEnd";
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await hold(".touch-steering", ".touch-throttle");
  await expectToPullAway(page, 1);
  await hold();
  await expect.poll(async () => (await ownCar(page))!.steerRad, eagerly).toBe(0);

  await control(page, "Back to the track").tap();
  await expect
    .poll(async () => (await ownCar(page))!.stationM, eagerly)
    .toBeCloseTo(start.stationM, 0);
  await control(page, "Camera").tap();
  await expect(page.getByText("Camera: cockpit")).toBeVisible();
  for (const name of ["ABS on, off", "TCS on, off", "Manual gears"])
    await control(page, name).tap();
  await expectButtons(page, "absOff", "tcsOff", "manual");
  await expect(control(page, "ABS on, off")).toHaveAttribute("aria-pressed", "false");
  await control(page, "Shift up").tap();
  await expect(page.locator(".hud-gear")).toHaveText("2");
  await control(page, "Shift down").tap();
  await expect(page.locator(".hud-gear")).toHaveText("1");

  await hold(".touch-boost");
  await expectButtons(page, "absOff", "tcsOff", "manual", "boost");
  await expect.poll(async () => (await ownCar(page))!.speedMps, eagerly).toBeGreaterThan(3);

  // With manual gears the brake does not reverse, so the car stays where it stops.
  const stuck = page.getByText("Stuck? Tap Reset to get back on the track");
  await hold();
  await hold(".touch-brake");
  await expect(stuck).toBeVisible();
  expect(await page.evaluate(layoutFaults)).toEqual([]);
  await hold();
  await hold(".touch-reset");
  await expect(stuck).toBeHidden();
});
