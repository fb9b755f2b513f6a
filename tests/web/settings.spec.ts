// The hint on the grid, the mirror, and settings that last.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { driveAlone, expectButtons } from "./support/driving";
import { test } from "./support/fixtures";
import { holdPads } from "./support/gamepads";
import { control, holdFrames } from "./support/pages";
import { sourceFolder } from "./support/programs";

/** What each key makes of a setting's default. */
const changes = {
  KeyG: "Gears: manual",
  Digit1: "ABS: off",
  Digit2: "TCS: off",
  KeyV: "Mirror: off",
  KeyL: "Racing line: on",
  KeyM: "Sound: off",
  KeyC: "Camera: cockpit",
};

async function expectEverySettingChanged(page: Page): Promise<void> {
  await control(page, "Menu").click();
  for (const text of [...Object.values(changes), "Rumble: off"]) {
    await expect(control(page, text)).toBeVisible();
  }
  await control(page, "Resume").click();
}

async function expectAnnounced(page: Page, key: string, text: string): Promise<void> {
  await page.keyboard.press(key);
  await expect(page.locator(".announcement")).toHaveText(text);
}

test("the keys are shown at the start, and each setting is announced and lasts", async ({
  page,
  programs,
}) => {
  await driveAlone(page, programs);
  const hint = page.getByLabel("What to press");
  await expect(hint).toHaveText("↑ Go↓ Brake←→ SteerR ResetC CameraL Racing lineEsc Menu");
  await expect(page.locator(".hud-mirror")).toBeVisible();
  for (const [key, text] of Object.entries(changes)) await expectAnnounced(page, key, text);
  await control(page, "Menu").click();
  await control(page, "Rumble: on").click();

  await page.reload();
  await expectButtons(page, "manual", "absOff", "tcsOff");
  await expect(hint).toContainText("QE Change gearGears: manual · ABS: off · TCS: off");
  await expect(page.locator(".hud-mirror")).toBeHidden();
  await expectEverySettingChanged(page);
  await page.keyboard.down("ArrowUp");
  await expect(hint).toBeHidden();
});

test("what release 1.1 kept in the browser still holds", async ({ page, programs }) => {
  await page.addInitScript(
    (kept) => void Object.assign(localStorage, JSON.parse(kept)),
    readFileSync(join(sourceFolder, "tests/golden/v1.1/local-storage.json"), "utf8"),
  );
  await driveAlone(page, programs);
  await expectEverySettingChanged(page);
  const twin = (pedal: number) => ({ id: "rig", mapping: "", axes: [pedal, 0] });
  await holdPads(page, twin(1), twin(-1));
  await expectButtons(page, "manual", "absOff", "tcsOff", "handbrake");
  await holdPads(page, twin(-1), twin(1));
  await expectButtons(page, "manual", "absOff", "tcsOff");

  await page.goto(new URL("#/driver", page.url()).href);
  await expect(page.getByLabel("Your name")).toHaveValue("Åda");
  await expect(page.locator("code")).toContainText("9c1a69f05c5163cb");
});

test("an assist that the room forbids says so, and keeps its setting", async ({
  page,
  programs,
}) => {
  await page.goto(`${(await programs.serve({ mode: "time-trial", abs: false })).url}#/drive`);
  await page.getByLabel("What to press").waitFor();
  await expectAnnounced(page, "Digit1", "ABS is not allowed here");
  await expectAnnounced(page, "Digit2", "TCS: off");
  await expect(page.getByLabel("What to press").locator("p")).toHaveText("TCS: off");
});

test.describe("painted", () => {
  test.use({ paints: true });

  test("the mirror shows the road behind, with left on the left", async ({ page, programs }) => {
    await driveAlone(page, programs);
    await holdFrames(page);
    const { skyBlue, road, roadOnLeft, roadOnRight } = await page.evaluate(() => {
      window.nextFrame(16);
      const canvas = document.querySelector<HTMLCanvasElement>(".view > canvas")!;
      const { left, top, width, height } = document
        .querySelector(".hud-mirror")!
        .getBoundingClientRect();
      const scale = canvas.width / canvas.clientWidth;
      const copy = new OffscreenCanvas(100, 100).getContext("2d")!;
      copy.drawImage(
        canvas,
        left * scale,
        top * scale,
        width * scale,
        height * scale,
        0,
        0,
        100,
        100,
      );
      const pixel = (x: number, y: number) => [...copy.getImageData(x, y, 1, 1).data.slice(0, 3)];
      const road = pixel(50, 92);
      const isRoad = (colour: number[]) =>
        colour.every((part, i) => Math.abs(part - road[i]!) < 15);
      const roadHeight = (x: number) =>
        Array.from({ length: 100 }, (_, y) => pixel(x, y)).filter(isRoad).length;
      const skyBlue = Math.max(...Array.from({ length: 90 }, (_, x) => pixel(x + 5, 5)[2]!));
      return { skyBlue, road, roadOnLeft: roadHeight(10), roadOnRight: roadHeight(90) };
    });
    expect(skyBlue).toBeGreaterThan(180);
    expect(Math.max(...road) - Math.min(...road)).toBeLessThan(30);
    expect(Math.max(...road)).toBeLessThan(130);
    // The ring bends left, so the road behind does too, and the wall is nearer on the right.
    expect(roadOnLeft).toBeGreaterThan(roadOnRight);
  });
});
