// Chat, pauses, the stewards and a championship, as the page in a room shows them.
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { LeagueServer } from "./support/league";
import {
  awaitCar,
  control,
  driveOff,
  enterRoom,
  hurryFrames,
  keepLapping,
  ownCar,
} from "./support/pages";
import { buildFolder, eagerly, type SessionResult } from "./support/programs";

const hostile = `<img src=x onerror=alert(1)> &amp; <b>"Zoë"</b>`;

interface Report {
  tick: number;
  text: string;
  name: string;
}

const chatOf = (page: Page): Locator => page.getByRole("region", { name: "Chat" });
const paddockOf = (page: Page): Locator => page.getByRole("region", { name: "Paddock" });
const hudOf = (page: Page) => page.evaluate(() => window.chicane!.hud);

async function reportsOn(league: LeagueServer): Promise<Report[]> {
  return (await league.ask<{ reports: Report[] }>("admin/reports")).reports;
}

async function say(page: Page, text: string): Promise<void> {
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Message")).toBeFocused();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

test("chat stays text, drives no car, and survives a reload; a spectator only reads", async ({
  page,
  context,
  programs,
}) => {
  const league = await LeagueServer.start(programs, [{ laps: 100, wait_for: 1 }]);
  const { server } = league;
  await enterRoom(page, server.url, "<i>Race control</i>");
  await awaitCar(page);
  await expect(control(page, "Chat")).toBeVisible();
  await expect.poll(async () => (await ownCar(page))?.timeS, eagerly).toBeGreaterThan(3);

  await page.keyboard.press("Enter");
  await page.keyboard.down("KeyW");
  await page.keyboard.down("KeyA");
  await page.keyboard.type("cmi");
  const { timeS } = (await ownCar(page))!;
  await expect.poll(async () => (await ownCar(page))?.timeS, eagerly).toBeGreaterThan(timeS + 1);
  expect(await ownCar(page)).toMatchObject({ steerRad: 0, speedMps: expect.closeTo(0, 0) });
  await page.keyboard.up("KeyW");
  await page.keyboard.up("KeyA");
  await expect(page.getByLabel("Message")).toHaveValue("wacmi");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Message")).toBeHidden();

  await say(page, hostile);
  const lines = chatOf(page).locator(".chat-line");
  await expect(lines).toHaveCount(1);
  await league.order("say", { text: hostile });
  await league.order("mute", { driver: "<i>Race control</i>" });
  await say(page, "unheard");
  const said = [`<i>Race control</i> wacmi${hostile}`, `Race control ${hostile}`];
  await expect(lines).toHaveText([...said, "Not sent: race control has muted you"]);
  await expect(chatOf(page).locator(".race-control")).toHaveText([said[1]!]);
  await expect(page.locator("img, .chat b, .chat i, dialog")).toHaveCount(0);
  expect(await reportsOn(league)).toEqual([]);

  await say(page, "ë".repeat(101));
  await expect(page.getByRole("alert")).toHaveText("The message has 202 bytes; expected 1 to 200.");
  await expect(page.getByLabel("Message")).toHaveValue("ë".repeat(101));
  await page.keyboard.press("Escape");
  await driveOff(page);

  await page.reload();
  await expect(lines).toHaveText(said);
  await page.close();
  const watcher = await context.newPage();
  await watcher.goto(`${server.url}#/spectate`);
  await control(watcher, /^Chat/).click();
  await expect(chatOf(watcher).locator(".chat-line")).toHaveText(said);
  await expect(chatOf(watcher)).toContainText("Spectators can only read.");
  await expect(watcher.getByLabel("Message")).toHaveCount(0);
  await expect(control(watcher, "Report")).toBeHidden();
});

test("a driver sees a pause and the stewards' decisions, and reports moments", async ({
  page,
  programs,
}) => {
  const league = await LeagueServer.start(programs, [{ laps: 100, wait_for: 1, bots: 2 }]);
  const { server } = league;
  await enterRoom(page, server.url, "Ada");
  await driveOff(page);
  await league.order("pause");
  const banner = page.locator(".hud-banner");
  await expect(banner).toHaveText("Session paused");
  const room = await league.room();
  const tick = Math.round((await ownCar(page))!.timeS * 240);

  await page.keyboard.press("KeyI");
  const toast = await page.getByText("Reported the moment").textContent();
  const [clock, minutes, seconds] = /(\d+):(\d\d\.\d{3})/.exec(toast!)!;
  // The countdown lasts 720 ticks.
  const timeS = (tick - 720) / 240;
  expect(60 * Number(minutes) + Number(seconds)).toBeCloseTo(timeS, 2);
  expect(await reportsOn(league)).toMatchObject([
    { name: "Ada", tick, time_s: expect.closeTo(timeS, 5), text: "" },
  ]);
  await control(page, "Menu").click();
  await control(page, /^Add a note/).click();
  await page.getByLabel("What happened").fill(hostile);
  await control(page, "Send").click();
  await expect.poll(() => reportsOn(league)).toMatchObject([{ tick, text: hostile }]);
  await control(page, "Resume").click();

  const [leader] = (await hudOf(page)).standings.filter(({ name }) => name !== "Ada");
  await league.order("disqualify", { driver: leader!.name });
  await league.order("penalise", { driver: "Ada", penalty_s: 2.5 });
  await expect(page.locator(".hud-standing", { hasText: "Ada" })).toContainText("+2.5 s");
  expect((await hudOf(page)).standings[2]).toMatchObject({
    name: leader!.name,
    detail: "disqualified",
  });
  expect(Math.round((await ownCar(page))!.timeS * 240)).toBe(tick);

  await league.order("resume");
  await expect(banner).toHaveText(/^Resuming in [1-5]$/);
  await expect.poll(async () => (await ownCar(page))!.timeS).toBeGreaterThan(tick / 240 + 1);
  await expect(banner).not.toContainText("Resuming");
  await league.order("skip");
  const { final_hash } = await server.program.event<SessionResult>("result");
  await expect(paddockOf(page)).toContainText(`at every check. Final hash ${final_hash}`);

  await expect
    .poll(async () => (await fetch(`${server.url}api/v1/results/${room.session_id}`)).ok)
    .toBe(true);
  await page.goto(`${server.url}#/watch?replay=${room.session_id}&t=-0.917`);
  await expect(control(page, "Play")).toBeVisible();
  await expect.poll(async () => (await ownCar(page))?.timeS).toBeCloseTo(500 / 240, 2);
  await control(page, "Report").click();
  await page.getByLabel("What happened").fill("a jump start");
  await control(page, "Send").click();
  await expect
    .poll(() => reportsOn(league))
    .toContainEqual(expect.objectContaining({ tick: 500, text: "a jump start" }));
  const order = ["admin", "reports", server.url, "--token-file", "admin-token"];
  const listing = programs.start(join(buildFolder, "bin", "chicane"), ...order);
  await listing.ended;
  expect(listing.output).toContain(` ${clock}  Ada`);
  expect(listing.output).toContain(" -0:00.917  Ada: a jump start");
});

test("a championship's room says what it waits for, and ends with the table", async ({
  page,
  programs,
}) => {
  const championship = [
    ...["[[championship]]", 'name = "winter"', 'title = "Winter <b>Cup</b>"', "points = [25, 18]"],
    ...["[[championship.round]]", 'name = "The opener"', "starts = 2099-01-07T19:00:00Z"],
  ];
  const room = { cars: ["gt", "rally"], laps: 1, pace: "stepped", wait_for: 1, closed: true };
  const league = await LeagueServer.start(programs, [room], ...championship);
  const { server } = league;
  await enterRoom(page, server.url, "Typed name");
  await expect(page.getByRole("alert")).toContainText("entry list");
  const link = control(page, "Championship");
  await expect(link).toHaveAttribute("href", "#/championship?name=winter");

  const secret = await page.evaluate(() => localStorage.getItem("chicane.key"));
  await programs.ask("key", "import", programs.write("key", `chicane-secret-key-1 ${secret}\n`));
  const { key } = await programs.ask<{ key: string }>("key");
  await league.order("enter", { driver: "Ada Entered", key, car: "rally" });
  await control(page, "Try again").click();
  const paddock = paddockOf(page);
  await expect(paddock).toContainText(
    "Winter <b>Cup</b> · round 1 of 1 · you drive as Ada Entered, in the rally",
  );
  await expect(paddock.getByRole("status")).toHaveText(/^The opener starts on .*2099/);
  await expect(paddock.getByLabel("Car")).toBeHidden();
  await expect(link).toHaveAttribute("href", "#/championship?name=winter");

  await league.order("go");
  await awaitCar(page);
  await expect(page.locator('.hud-standing[data-tone="own"]')).toContainText("Ada Entered");
  await keepLapping(page);
  await hurryFrames(page);
  await expect(paddock.getByRole("status")).toHaveText("The championship is over.");
  const finalTable = paddock.getByRole("table").filter({ hasText: "Final table" });
  await expect(finalTable.getByRole("cell")).toHaveText(["1", "Ada Entered", "25"]);
});
