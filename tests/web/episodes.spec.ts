import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { awaitCar, control, dropFile, ownCar } from "./support/pages";
import { eagerly, sourceFolder, type NativeVerdict } from "./support/programs";

const episode = join(sourceFolder, "tests/golden/weighted.replay");

test("an episode plays, its verdict says what it changed, and it cannot be uploaded", async ({
  page,
  programs,
}) => {
  const server = await programs.serve();
  const { final_hash, track_id } = await programs.ask<NativeVerdict & { track_id: string }>(
    "verify",
    episode,
  );
  // Its track has no source file to host. Once that is known too, only the changes set it apart.
  await page.route("**/api/v1/rooms", async (route) => {
    const json = (await (await route.fetch()).json()) as { rooms: { tracks: object[] }[] };
    json.rooms[0]!.tracks.push({ name: "golden", id: track_id });
    await route.fulfill({ json });
  });
  await page.goto(`${server.url}#/driver`);
  await dropFile(page, episode);
  await expect(page.locator(".toast")).toContainText("Verified. Changed conditions");
  await control(page, "Verified").click();
  const verdict = page.getByRole("dialog");
  await expect(verdict).toContainText(final_hash);
  await expect(verdict).toContainText("no leaderboard takes it");
  await expect(verdict).toContainText("grip 0.7; 120 kg of ballast on Golden");
  await expect(verdict).not.toContainText("Genuine");
  await page.unrouteAll({ behavior: "wait" });
  await page.keyboard.press("Escape");

  await page.getByRole("slider").fill("7");
  await expect.poll(async () => (await ownCar(page))?.timeS, eagerly).toBeCloseTo(7, 1);
  // The third car has left by then.
  await expect(page.getByLabel("Car to follow").getByRole("option")).toHaveCount(2);

  // A time trial refuses the episode's grip, so this one has the track's own.
  await control(page, "Menu").click();
  await expect(control(page, "Drive this track")).toBeVisible();
  await expect(control(page, /Upload/)).toHaveCount(0);
  await control(page, "Drive this track").click();
  await expect(page.getByRole("slider")).toHaveCount(0);
  await awaitCar(page);
});
