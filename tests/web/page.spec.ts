import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { awaitCar, control } from "./support/pages";

test.describe("with every pixel drawn", () => {
  test.use({ paints: true, viewport: { width: 320, height: 240 } });

  test("the keyboard alone gets to a race that is drawn, with less than 1.5 MB loaded @firefox", async ({
    page,
    programs,
    relay,
  }) => {
    relay.target = (await programs.serve({ tracks: ["circuit"] })).httpPort;
    await page.goto(`http://${relay.host}/`);
    const drive = control(page, "Drive");
    await drive.waitFor();
    for (let presses = 0; presses < 12; presses++) {
      if (await drive.evaluate((link) => link === document.activeElement)) break;
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await awaitCar(page);
    console.log(`first load: ${relay.bytesDown} bytes`);
    expect(relay.bytesDown).toBeLessThan(1_500_000);

    // A canvas can be read only in the frame that drew it.
    const colours = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const copy = new OffscreenCanvas(64, 48).getContext("2d")!;
      copy.drawImage(document.querySelector<HTMLCanvasElement>(".view > canvas")!, 0, 0, 64, 48);
      return new Set(new Uint32Array(copy.getImageData(0, 0, 64, 48).data.buffer)).size;
    });
    expect(colours).toBeGreaterThan(200);
  });
});

test("without WebGL, the page says so and the menus still work", async ({ page, programs }) => {
  const server = await programs.serve();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(server.url);
  await control(page, "Drive").click();
  await expect(page.getByRole("alert")).toContainText("no WebGL 2");
  await control(page, "Leaderboard").click();
  await expect(page.getByRole("main")).toContainText("Nobody has set a lap here yet");
});

test("on a phone, no menu is wider than the screen, and a bad name or key is explained @firefox", async ({
  page,
  programs,
}) => {
  const server = await programs.serve({ bots: 4 });
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(server.url);
  for (const [tab, title] of [
    ["Rooms", "Race"],
    ["Time trial"],
    ["League", "Championships"],
    ["Leaderboard"],
    ["Results"],
    ["Driver"],
  ]) {
    await control(page, tab!).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title ?? tab!);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBe(360);
  }

  await page.getByLabel("Your name").fill("Ada\u202e");
  await expect(page.getByText("holds U+202E")).toBeVisible();
  const key = await page.locator("code").textContent();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    control(page, "Import a key").click(),
  ]);
  await chooser.setFiles(programs.write("bad.key", "chicane-secret-key-1 beef\n"));
  await expect(page.getByText("expected 64 hex digits")).toBeVisible();
  await page.reload();
  await expect(page.locator("code")).toHaveText(key!);
});
