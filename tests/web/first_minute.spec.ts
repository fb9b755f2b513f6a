// What a newcomer meets first.
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { card } from "./support/league";
import { awaitCar, control, enterRoom, holdFrames, ownCar } from "./support/pages";
import { layoutFaults } from "./support/phone_layout";
import { eagerly, sourceFolder, type SessionResult } from "./support/programs";

test("in the demo, the first Drive button starts a new race with the newcomer on its grid", async ({
  page,
  programs,
}) => {
  const server = await programs.serveFile(join(sourceFolder, "server", "demo.toml"));
  await page.goto(`${server.url}#/rooms?room=mian`);
  await expect(page.getByRole("alert")).toContainText("no room called “mian”");
  await expect(card(page, "main")).toContainText("Drive starts a new race");
  const namesIn = async (selector: string) =>
    new Set(await page.locator(".room").locator(selector).allTextContents());
  expect((await namesIn("option")).size).toBe(5);
  expect((await namesIn(".picture bdi")).size).toBe(3);

  await page.getByLabel("Your name").fill("Ada");
  await control(page, "Drive").first().click();
  const stopped = await server.program.event<SessionResult & { complete: boolean }>("result");
  expect(stopped.complete).toBe(false);
  expect(stopped.standings.map(({ name }) => name)).not.toContain("Ada");
  await page.waitForFunction(() => {
    const { hud, focusId } = window.chicane ?? {};
    return hud?.standings.find(({ carId }) => carId === focusId)?.name === "Ada";
  });
  await control(page, "Menu").click();
  await expect(control(page, "Resume")).toBeVisible();
  await expect(control(page, "Last result")).toBeHidden();
});

test("a driver who comes during somebody's race is told how long it will take", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ laps: 40, wait_for: 1 });
  programs.chicane("bot", server.address);
  await page.goto(server.url);
  await expect(card(page, "main")).toContainText(/This race ends in about \d+ min/);
  await enterRoom(page, server.url, "Ada");
  await expect(
    page.getByText(/^You drive in the next session. Race ends in about \d+ min/),
  ).toBeVisible();
  for (const [width, height] of [
    [360, 640],
    [390, 780],
    [568, 320],
    [720, 600],
  ] as const) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.evaluate(layoutFaults), { message: `${width} px` }).toEqual([]);
  }
});

/** Steers for the line by the arrow keys, and brakes where it is red, as late as a person would. */
async function followTheLine(page: Page): Promise<void> {
  await page.evaluate(() => {
    const [frameMs, reactionFrames, deadRadPerS] = [40, 5, 0.01];
    const hold = (code: string, isHeld: boolean): boolean =>
      dispatchEvent(new KeyboardEvent(isHeld ? "keydown" : "keyup", { code }));
    const seen: boolean[] = Array<boolean>(reactionFrames).fill(false);
    let before = window.chicane!.picture.find(0)!.orientation.clone();
    for (let frame = 0; frame < 3000 && !window.chicane!.hud.lastLapS; frame++) {
      if (!window.chicane!.hud.lapValid) return;
      const { picture, focusId, line } = window.chicane!;
      const { position, orientation, velocity, stationM } = picture.find(focusId)!;
      const speedMps = velocity.length();
      const aim = line!.place(stationM + 8 + 0.4 * speedMps);
      aim.sub(position).applyQuaternion(orientation.clone().invert());
      const turn = before.invert().multiply(orientation);
      const turningRadPerS = (2 * turn.z * Math.sign(turn.w) * 1000) / frameMs;
      before = orientation.clone();
      const lackRadPerS = (2 * Math.max(speedMps, 5) * aim.y) / aim.lengthSq() - turningRadPerS;
      seen.push(speedMps > line!.speedAt(stationM + 6));
      const brakes = seen.shift()!;
      hold("ArrowLeft", lackRadPerS > deadRadPerS);
      hold("ArrowRight", lackRadPerS < -deadRadPerS);
      hold("ArrowDown", brakes);
      hold("ArrowUp", !brakes && speedMps < 0.97 * line!.speedAt(stationM + 6));
      window.nextFrame(frameMs);
    }
  });
}

test("the racing line stays switched on, and its braking marks take a keyboard round the circuit", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ tracks: ["circuit"], damage: "full" });
  await page.goto(`${server.url}#/trials`);
  await control(page, "Drive").first().click();
  await awaitCar(page);
  const isShown = () => page.evaluate(() => window.chicane?.line?.mesh.visible);
  expect(await isShown()).toBe(false);
  await page.keyboard.press("KeyL");
  await expect.poll(isShown, eagerly).toBe(true);
  await page.reload();
  await expect.poll(isShown, eagerly).toBe(true);

  await holdFrames(page);
  await followTheLine(page);
  const { lastLapS, bestLapS } = await page.evaluate(() => window.chicane!.hud);
  const pro = await programs.ask<{ lap_s: number }>("lap", "--track", "circuit");
  expect(bestLapS, `the lap is valid; it ended at ${(await ownCar(page))!.stationM} m`).toBe(
    lastLapS,
  );
  expect(lastLapS).toBeLessThan(1.25 * pro.lap_s);
});
