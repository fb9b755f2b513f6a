// The pages of a championship, which anybody may read.
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import {
  card,
  cellsOf,
  confirm,
  desktop,
  expectNothingHidden,
  expectSound,
  hostile,
  LeagueServer,
  lineWith,
  signIn,
  tomlTable,
} from "./support/league";
import { control, unlock } from "./support/pages";
import type { Programs } from "./support/programs";

test.use({ viewport: desktop, locale: "en-GB", timezoneId: "Asia/Tokyo" });

const classes = [
  tomlTable("championship.class", { name: "GT", cars: ["gt"] }),
  tomlTable("championship.class", { name: "Club", cars: ["rally"] }),
];

const field = [
  { name: hostile.driver, car: "gt", team: hostile.team, number: 7 },
  { name: hostile.rival, car: "gt", team: hostile.team, number: 8 },
  { name: "Cy", car: "rally", team: "", number: 9 },
];

async function startSeason(programs: Programs): Promise<LeagueServer> {
  const room = { cars: ["gt", "rally"], pace: "stepped", start: "admin", laps: 1 };
  const league = await LeagueServer.start(
    programs,
    [room],
    tomlTable("championship", {
      name: "winter",
      title: hostile.title,
      points: [10, 6],
      pole_points: 2,
      fastest_lap_points: 1,
      dropped_scores: 1,
    }),
    ...classes,
    tomlTable("championship.round", { name: "<b>Opener", qualifying_s: 30 }),
    tomlTable("championship.round", { starts: new Date("2099-01-07T19:00:00Z") }),
  );
  for (const { name, car } of field) {
    programs.chicane("bot", league.server.address, "--name", name, "--car", car);
  }
  await league.awaitDrivers(field.length);
  for (const { name, car, team, number } of field) {
    await league.order("enter", { driver: name, car, team, number });
  }
  return league;
}

async function latestResult(league: LeagueServer): Promise<string> {
  return (await league.ask<{ results: { id: string }[] }>("results")).results[0]!.id;
}

/** Penalties put the rival second in both sessions. Gives whether it had the faster race lap. */
async function runFirstRound(league: LeagueServer): Promise<boolean> {
  for (const next of [
    { session: "race", hold: "admin" },
    { round: 2, hold: "schedule" },
  ]) {
    await league.order("go");
    await league.awaitRoom(next);
    const result = await latestResult(league);
    await league.order("penalise", { result, driver: hostile.rival, penalty_s: 100 });
  }
  const { classification } = await league.ask<{
    classification: { name: string; best_lap_s: number }[];
  }>(`results/${await latestResult(league)}`);
  const lapOf = (driver: string) => classification.find(({ name }) => name === driver)!.best_lap_s;
  return lapOf(hostile.rival) < lapOf(hostile.driver);
}

/** Gives the id of its race, in which the stewards have disqualified the GT leader. */
async function runSecondRound(league: LeagueServer): Promise<string> {
  await league.order("go");
  await league.awaitRoom({ hold: "finished" });
  const result = await latestResult(league);
  const penalty = { result, driver: "Cy", penalty_s: 0.25, reason: "Jump start" };
  const { decision } = await league.ask<{ decision: number }>("admin/penalise", penalty);
  await league.order("withdraw", { decision, reason: "The lights were wrong" });
  await league.order("disqualify", { result, driver: hostile.driver, reason: hostile.reason });
  return result;
}

async function expectCalendar(page: Page): Promise<void> {
  const start = /8 Jan 2099.*04:00 GMT\+9/;
  await expect(card(page, "main")).toContainText(start);
  await expectSound(page);
  await control(page, "League").click();
  await expect(card(page, hostile.title)).toContainText("1 of 2 rounds held");
  await expectSound(page);
  await control(page, "Calendar").click();
  await expect(card(page, "To come").getByRole("listitem")).toHaveText([start]);
  await expect(card(page, "Past rounds").getByRole("listitem")).toHaveText([/<b>Opener/]);
  const feeds = control(page, "iCalendar feed");
  await expect(feeds.first()).toHaveAttribute("href", "api/v1/calendar.ics");
  await expect(feeds.last()).toHaveAttribute("href", "api/v1/championships/winter/calendar.ics");
  await expectSound(page);
}

/** Of the opener, whose race is second in the list. */
async function expectRoundInResults(page: Page): Promise<void> {
  await control(page, "Results").click();
  const race = card(page, "Sessions").locator("tbody tr").nth(1);
  await expect(race).toContainText(`Race${hostile.title} · <b>Opener`);
  const winners = await race.locator("td[data-title=Winner] .lines > *").allTextContents();
  expect(winners.sort()).toEqual(["ClubCy", `GT${hostile.driver}`]);
  await expectNothingHidden(page);
  await control(race, "Standings").click();
  await expect(page.locator(".heading")).toContainText(`${hostile.title} · Round 1 · <b>Opener`);
  const cellIn = (driver: string, title: string) =>
    lineWith(card(page, "Classification"), driver).locator(`td[data-title=${title}]`);
  await expect(cellIn(hostile.rival, "Class")).toHaveText("GT · P2");
  await expect(cellIn(hostile.rival, "Team")).toHaveText(hostile.team);
  await expect(cellIn("Cy", "Class")).toHaveText("Club · P1");
  await expect(cellIn("Cy", "Points")).toHaveText("13PF");
  await expectNothingHidden(page);
  await expectSound(page);
  await control(page, "Qualifying").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Qualifying at ring");
}

test("a season's pages follow its rounds and its stewards", async ({ page, programs }) => {
  const league = await startSeason(programs);
  const isRivalFaster = await runFirstRound(league);
  await page.goto(league.server.url);
  await expectCalendar(page);

  await control(page, "Rooms").click();
  await control(card(page, "main"), hostile.title).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(hostile.title);
  await expect(page.getByText("final", { exact: true })).toBeHidden();
  await expect(lineWith(card(page, "Entry list"), hostile.rival)).toContainText("No. 8");
  await expect(card(page, "Points")).toContainText("10, 6");
  await expectSound(page);

  const result = await runSecondRound(league);
  await page.reload();
  await expect(page.getByText("final", { exact: true })).toBeVisible();
  await expect(card(page, "Sign up")).toBeHidden();
  expect(await cellsOf(card(page, "GT drivers"))).toEqual([
    ["1", `${hostile.rival}bot`, hostile.team, "11", isRivalFaster ? "(7)F" : "(6)", "11F"],
    ["2", `${hostile.driver}bot`, hostile.team, "0", isRivalFaster ? "(12)P" : "(13)PF", "DSQ"],
  ]);
  expect(await cellsOf(card(page, "GT teams"))).toEqual([["1", hostile.team, "30", "19PF", "11F"]]);
  expect(await cellsOf(card(page, "Club drivers"))).toEqual([
    ["1", "Cybot", "", "13", "13PF", "(11)F"],
  ]);
  await expectSound(page);

  await control(card(page, "GT drivers"), hostile.driver).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(hostile.driver);
  await expect(page.getByText("2 starts · 1 win · 1 podium · 1 pole")).toBeVisible();
  const round = lineWith(card(page, hostile.title), "Round 2");
  await expect(round).toContainText("0 points · disqualified");
  await expect(round).not.toContainText("dropped");
  await expect(lineWith(card(page, hostile.title), "Opener")).toContainText("dropped");
  await expectSound(page);

  // Only a crash makes a resume, so one is added on the way.
  await page.route(`**/results/${result}`, async (route) => {
    const json = (await (await route.fetch()).json()) as object;
    const resumes = [{ time_s: 72, resumed_utc: "2027-01-07T19:05:00Z" }];
    await route.fulfill({ json: { ...json, resumes } });
  });
  await control(round, "Race").click();
  await expect(card(page, "Stewards' decisions").getByRole("listitem")).toContainText([
    /Cy · 0.25 s penaltywithdrawnJump start/,
    /Decision \d+ is withdrawnThe lights were wrong/,
    `${hostile.driver} · Disqualified${hostile.reason}`,
  ]);
  const classification = card(page, "Classification");
  await expect(classification.getByRole("row").last()).toHaveText(/^3<img.*disqualified0$/);
  await expect(lineWith(card(page, "Penalties"), "Cy")).toHaveText(
    /^–Cy\+0.25 swithdrawnStewards' decision \d+ · Jump start$/,
  );
  await expect(card(page, "Resumes")).toContainText("1:12.000");
  await expect(control(page, "Assetto Corsa JSON")).toHaveAttribute(
    "href",
    `api/v1/results/${result}/assetto-corsa.json`,
  );
  await expectSound(page);

  await expectRoundInResults(page);

  await page.goto(`${league.server.url}#/profile?key=00`);
  await expect(page.getByRole("alert")).toContainText("No championship has a driver with this key");
});

test("a driver signs up in a locked room, and an admin corrects and approves it", async ({
  page,
  context,
  programs,
}) => {
  const password_file = programs.write("password", "open sesame");
  const league = await LeagueServer.start(
    programs,
    [{ cars: ["gt", "rally"], password_file, start: "admin" }],
    tomlTable("championship", { name: "winter" }),
    ...classes,
    tomlTable("championship.round", {}),
    tomlTable("championship.entry", { key: "ab".repeat(32), name: "Ann", number: 1, car: "gt" }),
  );
  await page.goto(`${league.server.url}#/championship?name=winter`);
  await control(page, "Give a password").click();
  await unlock(page, "open sesame");
  const form = card(page, "Sign up");
  await form.getByLabel("Name").fill(hostile.driver);
  await form.getByLabel("Number").fill("1");
  await form.getByLabel("Team").fill(hostile.team);
  await form.getByLabel("Class").selectOption("Club");
  await control(form, "Sign up").click();
  await expect(form.getByRole("alert")).toHaveText("The number 1 is taken by Ann.");
  await form.getByLabel("Number").fill("2");
  await control(form, "Sign up").click();
  await expect(card(page, "Your entry")).toContainText("waiting");

  // A namesake, whom an order by name could not tell from the first.
  await league.sendSigned("11".repeat(32), "chicane sign-up 1", "championships/winter/sign-ups", {
    championship: "winter",
    name: hostile.driver,
    number: 99,
    car: "gt",
  });
  const admin = await context.newPage();
  await admin.goto(`${league.server.url}#/control`);
  await signIn(admin);
  const signUps = card(admin, "Sign-ups for winter");
  await expect(signUps.getByRole("listitem")).toHaveCount(2);
  await expectSound(admin);
  await confirm(lineWith(signUps, "No. 2"), "Approve", { Number: "22" });
  await confirm(lineWith(signUps, "No. 99"), "Reject");
  await expect(signUps).toContainText("No sign-up is waiting");

  await page.reload();
  await expect(card(page, "Your entry")).toContainText(
    `entered${hostile.driver} · No. 22 · ${hostile.team} · Club · rally`,
  );
  await expectSound(page);
  await confirm(lineWith(card(admin, "Entries in winter"), "No. 22"), "Remove");
  const { entries } = await league.ask<{ entries: object[] }>("championships/winter");
  expect(entries).toMatchObject([{ name: "Ann" }]);
});
