// Race control.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import {
  adminToken,
  card,
  confirm,
  desktop,
  expectNothingHidden,
  expectSound,
  hostile,
  LeagueServer,
  lineWith,
  signIn,
} from "./support/league";
import { awaitCar, control, download, enterRoom } from "./support/pages";

test.use({ viewport: desktop });

async function setGrid(page: Page, names: string[]): Promise<void> {
  await control(page, "Set the grid").click();
  const dialog = page.getByRole("dialog");
  for (const name of names) await control(dialog, name).click();
  await expect(dialog.getByRole("listitem")).toHaveText(names);
  await expectSound(page);
  await control(dialog, "Set").click();
  await expect(dialog).toBeHidden();
}

async function moderate(page: Page, league: LeagueServer): Promise<void> {
  const rival = lineWith(card(page, "Drivers"), hostile.rival);
  await control(rival, "Mute").click();
  await expect(rival).toContainText("muted");
  await control(rival, "Unmute").click();
  await expect(rival).not.toContainText("muted");
  await confirm(rival, "Kick", { Reason: hostile.reason });
  await expect(rival).toBeHidden();
  await confirm(lineWith(card(page, "Drivers"), hostile.driver), "Ban", { Reason: "Ramming" });
  const ban = lineWith(card(page, "Bans"), `${hostile.driver}: Ramming`);
  await expect(card(page, "Drivers")).toContainText("No remote driver is here");
  await confirm(ban, "Lift");
  expect(await league.ask("admin/bans")).toEqual({ bans: [] });
}

test("a steward runs a race in a locked room, and judges it", async ({ page, programs }) => {
  const password_file = programs.write("password", "open sesame");
  const league = await LeagueServer.start(programs, [
    { name: "other" },
    { password_file, start: "admin", laps: 100, bots: 1 },
  ]);
  for (const name of [hostile.driver, hostile.rival]) {
    programs.chicane(
      "bot",
      `${league.server.address}/main`,
      "--name",
      name,
      "--password-file",
      password_file,
    );
  }
  await league.awaitDrivers(3);
  await page.goto(`${league.server.url}#/control`);
  await signIn(page);
  await page.getByLabel("Room").selectOption("main");
  const timing = card(page, "Live timing");
  await expect(timing).toContainText("Waiting for your go");
  await setGrid(page, [hostile.rival, "House 1", hostile.driver]);
  await control(page, "Go").click();
  await expect(timing.locator("tbody tr")).toHaveCount(3);

  const message = page.getByLabel("Message from race control");
  await message.fill(hostile.reason);
  await expect(timing.locator("td.time").last()).toHaveText(/^\+\d+\.\d$/);
  await expect(message).toBeFocused();
  await message.press("Enter");
  await expect(page.getByRole("log")).toContainText(`race control ${hostile.reason}`);

  await control(page, "Pause").click();
  await league.awaitRoom({ paused: true });
  await expect(control(page, "Pause")).toBeDisabled();
  const driver = lineWith(timing, hostile.driver);
  await confirm(driver, "Penalise", { Seconds: "2.25", Reason: hostile.reason });
  await expect(driver).toContainText("+2.25 s");
  await confirm(lineWith(timing, hostile.rival), "Disqualify", { Reason: "Weaving" });
  await expect(timing.getByRole("row").last()).toContainText(`${hostile.rival}botdisqualified`);
  await expectSound(page);
  await expectNothingHidden(page);
  await confirm(lineWith(card(page, "Decisions"), "Weaving"), "Withdraw", { Reason: "Pushed" });
  await expect(timing).not.toContainText("disqualified");
  await control(page, "Resume").click();
  await expect(page.getByRole("status")).toContainText("goes on in");
  await expect(control(page, "Pause")).toBeEnabled();

  const first = await league.sessionId();
  await confirm(timing, "Restart");
  const past = card(page, "Past sessions");
  await past.getByLabel("Session").selectOption(first);
  await confirm(lineWith(past, "House 1"), "Penalise", { Seconds: "1.5" });
  await expect(lineWith(past, "House 1")).toContainText("1.5 s");
  await expectSound(page);
  const result = await league.ask<{ classification: { name: string; grid: number }[] }>(
    `results/${first}`,
  );
  const grid = result.classification.sort((a, b) => a.grid - b.grid).map(({ name }) => name);
  expect(grid).toEqual([hostile.rival, "House 1", hostile.driver]);
  expect(result).toMatchObject({
    decisions: [
      { name: hostile.driver, penalty_s: 2.25, reason: hostile.reason },
      { name: hostile.rival, kind: "disqualification", withdrawn: true },
      { kind: "withdrawal", reason: "Pushed" },
      { name: "House 1", penalty_s: 1.5 },
    ],
  });
  await moderate(page, league);

  // The token opens the locked room's other pages too.
  await card(page, "Decisions").getByRole("link").first().click();
  expect(readFileSync(await download(page, "CSV"), "utf8")).toContain("House 1");
  await control(page, "Amend").click();
  await expect(lineWith(past, "House 1")).toContainText("1.5 s");
});

test("an order stays with the session that it was meant for", async ({ page, programs }) => {
  const league = await LeagueServer.start(programs, [
    { practice_s: 600, qualifying_s: 600, laps: 100, bots: 1 },
  ]);
  await page.goto(`${league.server.url}#/control`);
  await signIn(page);
  const timing = card(page, "Live timing");
  const dialog = page.getByRole("dialog");
  // The server keeps a session without a lap only if it has a decision.
  await league.order("penalise", { driver: "House 1", penalty_s: 1 });
  await control(timing, "Penalise").click();
  const practice = (await league.room()).session_id;
  await dialog.getByLabel("Seconds").fill("3");
  await league.order("skip");
  await expect(timing).toContainText("qualifying");
  await control(dialog, "Penalise").click();
  await expect(dialog).toBeHidden();
  expect(await league.ask("admin/decisions")).toMatchObject({
    decisions: [{ id: practice }, { id: practice, penalty_s: 3 }],
  });

  await control(timing, "Skip").click();
  await league.order("skip");
  await control(dialog, "Skip").click();
  await expect(dialog.getByRole("alert")).toContainText("The room has moved on");
  expect((await league.room()).session).toBe("race");
  await control(dialog, "Cancel").click();
  await expect(timing.locator(".tag.accent")).toHaveText("race");
  await expect(control(timing, "Restart")).toBeEnabled();
  await confirm(timing, "Skip");
  await league.awaitRoom({ session: "practice" });
});

test("a report leads to its moment in the replay, and is closed", async ({ page, programs }) => {
  const league = await LeagueServer.start(programs, [{ practice_s: 600 }]);
  await page.setViewportSize({ width: 480, height: 360 });
  await enterRoom(page, league.server.url, hostile.driver);
  await awaitCar(page);
  const id = await league.sessionId();
  const secret = await page.evaluate(() => localStorage.getItem("chicane.key")!);
  await league.sendSigned(secret, "chicane report 1", `reports/${id}`, {
    id,
    tick: 5,
    text: hostile.reason,
  });
  await league.order("skip");
  await page.goto(`${league.server.url}#/control`);
  await signIn(page);
  const report = lineWith(card(page, "Reports"), hostile.reason);
  // The countdown lasts 720 ticks.
  await expect(report).toContainText("at −0:02.979");
  const moment = new URLSearchParams({ replay: id, t: "-2.979", car: hostile.driver });
  await expect(control(report, "Watch")).toHaveAttribute("href", `#/watch?${moment}`);
  await expectSound(page);
  await league.order("remove-result", { id });
  await page.reload();
  await expect(report).toContainText("The server does not have this session's replay.");
  await expect(control(report, "Watch")).toHaveCount(0);
  await confirm(report, "Close");
  expect(await league.ask("admin/reports")).toEqual({ reports: [] });
});

test("race control outlasts a broken link, and keeps what was typed", async ({
  page,
  programs,
  relay,
}) => {
  const league = await LeagueServer.start(programs, [{ start: "admin" }]);
  relay.target = league.server.httpPort;
  await page.goto(`http://${relay.host}/#/control`);
  await signIn(page);
  const message = page.getByLabel("Message from race control");
  await message.fill("Red flag");
  relay.cut();
  await expect(page.getByRole("alert")).toHaveText("The server cannot be reached. Trying again…");
  await message.press("Enter");
  await expect(card(page, "Chat").getByRole("alert")).toHaveText("The server cannot be reached.");
  relay.mend();
  await league.order("say", { text: "Back again" });
  await expect(page.getByRole("log")).toContainText("Back again");
  await expect(message).toHaveValue("Red flag");
  await message.press("Enter");
  await expect(page.getByRole("log")).toContainText("Red flag");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the token stays in its tab, and goes unencrypted only after a warning", async ({
  page,
  context,
  programs,
}) => {
  const { server } = await LeagueServer.start(programs, [{}]);
  const sent: string[] = [];
  page.on("request", (request) => {
    expect(request.url()).not.toContain(adminToken);
    if (request.headers().authorization) sent.push(request.url());
  });
  // What a browser says of plain HTTP to another machine.
  await page.addInitScript(() =>
    Object.defineProperty(window, "isSecureContext", { value: false }),
  );
  await page.goto(`${server.url}#/control`);
  await signIn(page);
  await expect(page.getByRole("dialog")).toContainText("over plain HTTP");
  await control(page, "Cancel").click();
  await expect(control(page, "Sign in")).toBeEnabled();
  expect(sent).toEqual([]);

  await signIn(page, "пароль");
  await control(page, "Send it").click();
  await expect(page.getByRole("alert")).toHaveText("The admin token is wrong.");
  await expectSound(page);
  await signIn(page);
  await control(page, "Send it").click();
  await expect(card(page, "Live timing")).toBeVisible();
  await page.reload();
  await expect(card(page, "Live timing")).toBeVisible();
  expect(page.url() + JSON.stringify(await context.storageState())).not.toContain(adminToken);

  await control(page, "Sign out").click();
  await expect(page.getByLabel("Admin token")).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain(adminToken);

  await page.evaluate(() => sessionStorage.setItem("chicane.admin-token./", "an earlier token"));
  await page.reload();
  await expect(page.getByLabel("Admin token")).toBeVisible();
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});
