// What the display says of the other cars, and of an invalid lap.
import { expect } from "@playwright/test";
import { formatInterval } from "../../client/web/src/hud/intervals";
import { driveAlone } from "./support/driving";
import { test } from "./support/fixtures";
import { enterRoom, hurryFrames, keepLapping } from "./support/pages";

test("a gap is in laps, or seconds, or else metres", () => {
  const gaps = [
    { distanceM: 6.2, laps: 0 },
    { distanceM: 40, laps: 0, timeS: 1.26 },
    { distanceM: 9000, laps: 2 },
  ];
  expect(gaps.map(formatInterval)).toEqual(["6 m", "1.3 s", "2 laps"]);
});

/** Times the cars from the picture for a while, and gives the display's error at each frame. */
function gapErrorsS(): Promise<{ ahead: number[]; behind: number[] }> {
  const passes = new Map<number, { rad: number; timeS: number }[]>();
  const errors = { ahead: [] as number[], behind: [] as number[] };
  const secondsBetween = (first: number, second: number): number | undefined => {
    const now = passes.get(second)!.at(-1)!;
    const passed = passes.get(first)!.findIndex(({ rad }) => rad >= now.rad);
    return passed > 0 ? now.timeS - passes.get(first)![passed]!.timeS : undefined;
  };
  return new Promise((resolve) => {
    const watch = (): void => {
      const { picture, timeS, hud, focusId } = window.chicane!;
      for (const { id, position } of picture.cars) {
        const list = passes.get(id) ?? [];
        const rad = Math.atan2(position.y, position.x);
        const lastRad = list.at(-1)?.rad ?? rad;
        const turns = Math.round((lastRad - rad) / (2 * Math.PI));
        passes.set(id, [...list, { rad: rad + 2 * Math.PI * turns, timeS }]);
      }
      const place = hud.standings.findIndex(({ carId }) => carId === focusId);
      const [front, back] = [hud.standings[place - 1], hud.standings[place + 1]];
      const timed = {
        ahead: front && secondsBetween(front.carId, focusId),
        behind: back && secondsBetween(focusId, back.carId),
      };
      for (const side of ["ahead", "behind"] as const) {
        const [shownS, timedS] = [hud[side]?.timeS, timed[side]];
        if (shownS !== undefined && timedS !== undefined) errors[side].push(shownS - timedS);
      }
      if (Math.min(errors.ahead.length, errors.behind.length) >= 30) resolve(errors);
      else requestAnimationFrame(watch);
    };
    watch();
  });
}

test("the gaps ahead and behind are those that a stopwatch gives", async ({ page, programs }) => {
  const room = { pace: "stepped", wait_for: 2, bots: 1, laps: 100 };
  const server = await programs.serve(room);
  // The grid is in the order of arrival, so Ada starts between the two bots.
  await enterRoom(page, server.url, "Ada");
  await page.waitForFunction(() => window.chicane);
  await keepLapping(page);
  const timing = page.evaluate(gapErrorsS);
  await hurryFrames(page);
  programs.chicane("bot", server.address, "--skill", "novice");
  // The stopwatch is read once a frame, so it is up to 0.05 s short. It cannot time a car that
  // stands, which is why this takes the median.
  for (const errorsS of Object.values(await timing)) {
    const sizesS = errorsS.map(Math.abs).sort((a, b) => a - b);
    expect(sizesS[Math.floor(sizesS.length / 2)]).toBeLessThan(0.06);
  }
  await expect(page.locator(".hud-interval").first()).toHaveText(/^Ahead\d/);
});

test("an invalid lap says so while it runs, and after it has ended", async ({ page, programs }) => {
  const lane = programs.write(
    "lane.toml",
    `version = 1
    name = "lane"
    sections = [{ left_deg = 360, radius_m = 30 }]
    road = { width_m = 6, kerb_m = 0, barrier_m = 15, run_off = "asphalt" }`,
  );
  await driveAlone(page, programs, { tracks: [lane] });
  await keepLapping(page, { radiusM: 40 });
  await hurryFrames(page);
  await expect(page.locator(".hud-warning")).toHaveText("Off track: this lap is invalid");
  await expect(page.locator(".hud-lap-time")).toHaveCSS("text-decoration-line", "line-through");
  await expect(page.locator(".hud-line").first()).toHaveText(/^Invalid0:\d\d\.\d+$/);
  await expect(page.locator(".hud-last")).toHaveCSS("text-decoration-line", "line-through");
  await expect(page.locator(".hud-best")).toHaveText("–:––.–––");
});
