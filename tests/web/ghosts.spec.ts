import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import {
  awaitCar,
  control,
  download,
  driveOff,
  dropFile,
  holdFrames,
  ownCar,
  setTrialLap,
} from "./support/pages";
import {
  eagerly,
  ringTrack,
  type NativeVerdict,
  type Programs,
  type SessionResult,
} from "./support/programs";

async function nativeGhost(programs: Programs, name = "bot", seed = "0") {
  const path = join(programs.folder, `${name}.ghost`);
  const flags = ["--track", ringTrack, "--name", name, "--seed", seed, "--out", path];
  return { path, ...(await programs.ask<{ lap_s: number; final_hash: string }>("lap", ...flags)) };
}

async function scrubTo(page: Page, timeS: number): Promise<void> {
  await page.getByRole("slider").fill(String(timeS));
  await expect.poll(async () => (await ownCar(page))?.timeS, eagerly).toBeCloseTo(timeS + 3, 1);
}

test("a native ghost verifies in the browser, and a tampered one is refused @firefox", async ({
  page,
  programs,
}) => {
  const [server, ghost] = await Promise.all([programs.serve(), nativeGhost(programs)]);
  const bytes = readFileSync(ghost.path);
  const flipped = (fromEnd: number): Uint8Array =>
    bytes.map((byte, at) => (at === bytes.length - fromEnd ? byte ^ 1 : byte));
  // The trailer is a digest of 32 bytes and a signature of 64, and the inputs come before it.
  const forgeries: [Uint8Array, RegExp][] = [
    [flipped(200), /Refused/],
    [flipped(80), /Refused.*does not match its digest/],
    [flipped(40), /Refused.*signature was not made for this file/],
    [bytes.subarray(0, -20), /Refused.*incomplete/],
    [Buffer.from("x_m,y_m\n"), /Not checked/],
  ];

  await page.goto(server.url);
  for (const [index, [forgery, verdict]] of forgeries.entries()) {
    await dropFile(page, programs.write(`${index}.ghost`, forgery));
    await expect(page.getByRole("main")).toContainText(`${index}.ghost`);
    await expect(page.getByRole("status")).toContainText(verdict);
  }

  await dropFile(page, ghost.path);
  await control(page, "Verified").click();
  await expect(page.getByRole("dialog")).toContainText(ghost.final_hash);
  await expect(page.getByRole("dialog")).toContainText(ghost.lap_s.toFixed(3));
});

test("a lap driven in the browser verifies natively, by the key that the page exports", async ({
  page,
  programs,
}) => {
  const server = await programs.serve();
  await page.goto(`${server.url}#/driver`);
  await page.getByLabel("Your name").fill("Ada");
  await programs.ask("key", "import", await download(page, "Export key"));
  const { key } = await programs.ask<{ key: string }>("key");
  await expect(page.locator("code")).toHaveText(key);

  await control(page, "Time trial").click();
  await control(page, "Drive").click();
  await driveOff(page);
  const lapS = await setTrialLap(page);
  await page.waitForFunction(() => window.chicane!.picture.cars.some((car) => car.ghost));

  await page.keyboard.press("Escape");
  const verdict = await programs.ask<NativeVerdict>("verify", await download(page, /^Save your/));
  expect(verdict).toMatchObject({
    verified: true,
    lap_s: lapS,
    signed_by_driver: true,
    driver: { name: "Ada", key },
  });

  await control(page, "Leave").click();
  await page.reload();
  await control(page, "Upload").click();
  await expect(page.getByRole("status")).toContainText("number 1 among the offline laps");
  await control(page, "Leaderboard").click();
  await expect(page.getByRole("row", { name: "Ada" })).toContainText(verdict.lap_s.toFixed(3));
});

test("a lap that touched a wall is marked wherever it is listed, and a clean one is not", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ damage: "full" });
  await programs.ask("upload", server.url, (await nativeGhost(programs, "Clean")).path);
  await page.goto(`${server.url}#/trials`);
  await control(page, "Drive").click();
  // The ring's outer wall is 37 m from its centre.
  await setTrialLap(page, { radiusM: 37 });
  await page.keyboard.press("Escape");
  await control(page, /^Upload your/).click();
  await expect(page.getByText(/^Uploaded/)).toContainText("It touched a wall");
  await control(page, "Resume").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await control(page, "Menu").click();
  await expect(page.getByRole("option", { name: "Clean (offline)" })).toBeAttached();
  await expect(page.getByRole("option", { name: "touched a wall" })).toContainText("Driver");

  await control(page, "Leave").click();
  await control(page, "Leaderboard").click();
  const own = page.getByRole("row", { name: "you" });
  await expect(own).toContainText("wall");
  await expect(page.getByRole("row", { name: "Clean" })).not.toContainText("wall");
  await expect(page.getByRole("main")).toContainText("such laps rank below clean ones");
  await own.getByRole("button", { name: "Verify" }).click();
  await expect(page.getByRole("dialog")).toContainText(/Verified.*It touched a wall/);
});

test("the viewer scrubs a past race, follows any car, and plays in slow motion", async ({
  page,
  programs,
}) => {
  const host = await programs.serve({ laps: 1, pace: "stepped", wait_for: 2 }, "--once");
  programs.chicane("bot", host.address, "--count", "2");
  const { final_hash } = await host.program.event<SessionResult>("result");
  await host.program.ended;

  const server = await programs.serve();
  await page.goto(`${server.url}#/results`);
  await control(page, "Standings").click();
  await expect(page.getByRole("main")).toContainText(final_hash);
  await control(page, "Watch").click();
  await control(page, "Pause").click();
  await scrubTo(page, 8);
  const before = await ownCar(page);
  await scrubTo(page, 1);
  await scrubTo(page, 8);
  expect(await ownCar(page)).toEqual(before);

  await page.getByLabel("Car to follow").selectOption({ index: 1 - before!.id });
  await expect.poll(async () => (await ownCar(page))?.id, eagerly).toBe(1 - before!.id);

  await page.getByLabel("Speed", { exact: true }).selectOption("0.25");
  await control(page, "Play").click();
  await holdFrames(page);
  const passedS = await page.evaluate(() => {
    const { timeS } = window.chicane!;
    for (let frame = 0; frame < 10; frame++) window.nextFrame(40);
    return window.chicane!.timeS - timeS;
  });
  expect(passedS).toBeCloseTo(0.1, 3);
});

/** The worst share by which the car's step on the screen differs from its speed times the frame. */
function unevenness(page: Page, framesPerSecond: number): Promise<number> {
  return page.evaluate((frameMs) => {
    const car = () => window.chicane!.picture.cars[0]!;
    let worst = 0;
    for (let frame = 0; frame < 40; frame++) {
      // A real display's frames wander a little, so they are never a whole number of ticks. This
      // adds up to 6 ms, which is more than a tick, whatever the clock's alpha was at the start.
      const elapsedMs = frameMs + 0.9 * Math.sin(frame * 0.3);
      const [place, speedMps] = [car().position.clone(), car().velocity.length()];
      window.nextFrame(elapsedMs);
      const dueM = ((speedMps + car().velocity.length()) / 2) * (elapsedMs / 1000);
      worst = Math.max(worst, Math.abs(place.distanceTo(car().position) / dueM - 1));
    }
    return worst;
  }, 1000 / framesPerSecond);
}

test("motion is even at 30, 60 and 144 FPS, and with alpha off it is not", async ({
  page,
  programs,
}) => {
  const [server, ghost] = await Promise.all([programs.serve(), nativeGhost(programs)]);
  for (const blend of [true, false]) {
    await page.goto(`${server.url}#/driver`);
    await page.getByLabel("Motion").selectOption(String(blend));
    await dropFile(page, ghost.path);
    await awaitCar(page);
    await holdFrames(page);
    for (const framesPerSecond of [30, 60, 144]) {
      await page.evaluate(() => {
        const scrubber = document.querySelector<HTMLInputElement>("input[type=range]")!;
        scrubber.valueAsNumber = 2;
        scrubber.dispatchEvent(new Event("input"));
        do window.nextFrame(10);
        while (Math.abs((window.chicane?.hud.lapTimeS ?? 0) - 2) > 0.02);
      });
      const share = await unevenness(page, framesPerSecond);
      const label = `${framesPerSecond} FPS, alpha ${blend ? "on" : "off"}: ${(100 * share).toFixed(2)}%`;
      console.log(label);
      if (blend) expect(share, label).toBeLessThan(0.005);
      else expect(share, label).toBeGreaterThan(0.04);
    }
    await page.evaluate(() => window.releaseFrames());
  }
});
