// What the page says of a true record whose names mislead.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { awaitCar, control, dropFile } from "./support/pages";
import { ringTrack, sourceFolder, type Programs, type SessionResult } from "./support/programs";

interface NativeReport {
  car_id: string;
  track_id: string;
  signer: string;
  warnings: string[];
}

/** The gt's own file, name and all, with less mass. */
function lightenedCar(programs: Programs): string {
  const source = readFileSync(
    join(sourceFolder, "shared/formats/content/cars/builtin/gt.toml"),
    "utf8",
  );
  return programs.write("light.toml", source.replace(/^mass_kg = \d+/m, "mass_kg = 1100"));
}

async function setLap(programs: Programs, track: string, car: string) {
  const path = join(programs.folder, "lap.ghost");
  await programs.ask("lap", "--track", track, "--car", car, "--name", "Ada", "--out", path);
  return { path, ...(await programs.ask<NativeReport>("verify", path)) };
}

test("a lighter car named gt is called out on the drop, in the viewer and at the wheel @firefox", async ({
  page,
  programs,
}) => {
  const server = await programs.serve();
  const ghost = await setLap(programs, ringTrack, lightenedCar(programs));
  await page.goto(server.url);
  await dropFile(page, ghost.path);
  const report = page.getByRole("status");
  await expect(report).toContainText("Verified");
  expect(await report.textContent()).toMatch(/^Verified, with a warning.*is not the built-in gt/);
  await expect(report.getByText("Altered car")).toBeInViewport();
  await expect(report).toContainText(ghost.warnings[0]!, { ignoreCase: true });
  for (const fact of [ghost.car_id, ghost.track_id, ghost.signer, "Damage full, ABS allowed"]) {
    await expect(report).toContainText(fact);
  }

  await control(page, "Play it anyway").click();
  await expect(control(page, "Verified, with a warning")).toBeVisible();
  await expect(control(page, "Not the built-in gt")).toBeVisible();
  await control(page, "Menu").click();
  await control(page, "Race this ghost").click();
  await expect(control(page, "Pause")).toHaveCount(0);
  await awaitCar(page);
  await control(page, "Not the built-in gt").click();
  await expect(page.getByRole("dialog")).toContainText(ghost.car_id);
});

test("a lighter car with a name of its own is marked as custom", async ({ page, programs }) => {
  const server = await programs.serve();
  const renamed = readFileSync(lightenedCar(programs), "utf8").replace('"gt"', '"gt evo"');
  const ghost = await setLap(programs, ringTrack, programs.write("evo.toml", renamed));
  await page.goto(server.url);
  await dropFile(page, ghost.path);
  await control(page, "Custom car").click();
  await expect(page.getByRole("dialog")).toContainText(/Custom car: not built in.*gt evo/);
});

test("a refused ghost keeps its mark when it is raced", async ({ page, programs }) => {
  const server = await programs.serve();
  const { path } = await setLap(programs, ringTrack, "gt");
  const bytes = readFileSync(path);
  // A file ends with its signature.
  bytes[bytes.length - 40]! ^= 1;
  await page.goto(server.url);
  await dropFile(page, path);
  await expect(page.locator(".toast")).toContainText("Verified. Genuine track and car.");
  await awaitCar(page);
  await page.goBack();
  await dropFile(page, programs.write("forged.ghost", bytes));
  await control(page, "Play it anyway").click();
  expect(await page.getByText("Verified.").count(), "the note on the file before").toBe(0);
  await expect(control(page, "Not verified")).toBeVisible();
  await control(page, "Menu").click();
  await control(page, "Race this ghost").click();
  await expect(control(page, "Pause")).toHaveCount(0);
  await awaitCar(page);
  await control(page, "Not verified").click();
  await expect(page.getByRole("dialog")).toContainText(/Refused.*signature was not made/);

  await page.reload();
  await expect(page.getByRole("alert")).toContainText("no longer has that file");
  await expect(control(page, "Try again")).toHaveCount(0);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    control(page, "Open a file").click(),
  ]);
  await chooser.setFiles(path);
  await expect(control(page, "Verified")).toBeVisible();
});

test("telemetry warns of a ghost file whose car only bears a known name", async ({
  page,
  programs,
}) => {
  const server = await programs.serve();
  await page.goto(server.url);
  await dropFile(page, (await setLap(programs, ringTrack, "gt")).path);
  await control(page, "Telemetry").click();
  const ghost = await setLap(programs, ringTrack, lightenedCar(programs));
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    control(page, "Against a ghost file").click(),
  ]);
  await chooser.setFiles(ghost.path);
  const telemetry = page.getByRole("region", { name: "Telemetry" });
  await expect(telemetry).toContainText(ghost.warnings[0]!, { ignoreCase: true });
  await page.getByLabel("Against").selectOption("none");
  await expect(telemetry).not.toContainText("built-in gt");
});

test("an edited track is not the one that the server hosts under its name", async ({
  page,
  programs,
}) => {
  const server = await programs.serve();
  const shorter = readFileSync(ringTrack, "utf8").replace("radius_m = 30", "radius_m = 28");
  const ghost = await setLap(programs, programs.write("ring.toml", shorter), "gt");
  await page.goto(server.url);
  await dropFile(page, ghost.path);
  const report = page.getByRole("status");
  await expect(report).toContainText("Verified");
  expect(await report.textContent()).toMatch(/The track ring \[\w+\] is not this server's ring/);

  await page.route(/api\/v1\/(rooms|boards)/, (route) => route.abort());
  await dropFile(page, ghost.path);
  await control(page, "Verified").click();
  await expect(page.getByRole("dialog")).toContainText(/unknown track.*server did not answer/);
});

test("the server's own gt is not the built-in one, in any seat of a race", async ({
  page,
  programs,
}) => {
  const cars = ["rally", lightenedCar(programs)];
  const host = await programs.serve({ laps: 1, pace: "stepped", cars }, "--once");
  programs.chicane("bot", host.address);
  await host.program.event<SessionResult>("result");
  await host.program.ended;

  const server = await programs.serve({ cars });
  await page.goto(`${server.url}#/results`);
  await control(page, "Verify").click();
  const report = page.getByRole("status");
  await expect(report).toContainText("Verified");
  expect(await report.textContent()).toMatch(
    /^Verified, with a warning.*is not the built-in gt \[\w+\]; it is this server's gt\./,
  );
  await control(page, "Close").click();
  await control(page, "Watch").click();
  await expect(control(page, "Not the built-in gt")).toBeVisible();
});

test("a lap under another key's name shows whose key it is", async ({ page, programs }) => {
  const server = await programs.serve({ mode: "time-trial", pace: "stepped", damage: "full" });
  const real = await setLap(programs, ringTrack, "gt");
  await programs.ask("upload", server.url, real.path);
  const other = programs.chicane("bot", server.address, "--name", "Ada", "--skill", "novice");
  const board = `${server.url}api/v1/leaderboard?track=${real.track_id}&car=${real.car_id}`;
  const otherEntry = async () => {
    const answer = await page.request.get(board);
    const { entries } = (await answer.json()) as {
      entries: { name: string; key: string; ghost_id: string }[];
    };
    return entries.find(({ key }) => key !== real.signer);
  };
  await expect.poll(otherEntry).toBeDefined();
  await other.stop();
  const { name, key, ghost_id } = (await otherEntry())!;
  expect(name).toBe(`Ada #${key.slice(0, 6)}`);

  const report = page.getByRole("status");
  const expectOtherAda = async (): Promise<void> => {
    await expect(report).toContainText("Verified");
    const text = await report.textContent();
    expect(text).toContain(`the name Ada belongs to another key [${real.signer.slice(0, 16)}]`);
    expect(text).toContain(key);
    expect(text).toContain(`Listed as${name}`);
  };
  await page.goto(`${server.url}#/leaderboard`);
  await page.getByRole("row", { name }).getByRole("button", { name: "Verify" }).click();
  await expectOtherAda();
  await control(page, "Close").click();

  const realRow = page.getByRole("row", { name: "Ada" }).filter({ hasNotText: "#" });
  await realRow.getByRole("button", { name: "Verify" }).click();
  await expect(report.getByRole("heading")).toHaveText("Verified");
  await expect(report).toContainText(real.signer);
  await expect(report).toContainText("Genuine track and car");
  await control(page, "Close").click();

  const saved = await page.request.get(`${server.url}api/v1/ghosts/${ghost_id}`);
  await dropFile(page, programs.write("other.ghost", await saved.body()));
  await expectOtherAda();
});
