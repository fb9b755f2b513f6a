// The page of one session.
import { rmSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import {
  card,
  cellsOf,
  desktop,
  expectNothingHidden,
  expectSound,
  hostile,
  lineWith,
} from "./support/league";
import { control, ownCar } from "./support/pages";
import { keyOf, madeUpResults, storeReplay, storeResults } from "./support/stored";

test.use({ viewport: desktop });

const rowsOf = (place: Locator): Locator => place.locator("tbody tr");
const weekend = (page: Page): Locator => page.getByRole("navigation", { name: "This weekend" });

/** Bea leads for two laps, and cuts the track in her second. Cy is lapped. */
const race = madeUpResults("oval", [
  {
    name: hostile.driver,
    grid: 3,
    laps: [
      [12, 11, 10],
      [10, 10, 10],
      [9, 10.5, 10],
    ],
  },
  {
    name: "Bea",
    grid: 1,
    laps: [
      [11, 11, 10],
      [-8, 9, 9],
      [12, 12, 12],
    ],
  },
  {
    name: "Cy",
    grid: 2,
    laps: [
      [15, 15, 16],
      [16, 16, 15.5],
    ],
  },
]);

test("a weekend's pages explain its qualifying, its stopped race and its race", async ({
  page,
  programs,
}) => {
  const qualifying = storeResults(programs, "main", "2026-03-14T15:00Z", {
    ...madeUpResults("oval", [
      { name: "Bea", penalty_s: 2, laps: [[10, 10, 10]] },
      { name: "Cy", laps: [[11, 11, 10.5]] },
    ]),
    session: "qualifying",
  });
  storeResults(programs, "main", "2026-03-14T15:05Z", { ...race, complete: false });
  storeResults(programs, "main", "2026-03-14T15:10Z", race);
  await page.goto(`${(await programs.serve()).url}#/result?id=${qualifying}`);
  const classification = card(page, "Classification");
  await expect(weekend(page).getByRole("link")).toHaveText([
    "Qualifying",
    "Race 1 stopped",
    "Race 2",
  ]);
  expect(await cellsOf(classification)).toEqual([
    ["1", "Bea", "gt", "1", "0:30.000", "+2.0 s", "0:32.000", ""],
    ["2", "Cy", "gt", "1", "0:32.500", "", "0:32.500", "+0.500"],
  ]);
  await expectNothingHidden(page);

  await control(weekend(page), /^Race 1/).click();
  await expect(classification).toContainText("stopped before its end, so it has no winner");
  await control(weekend(page), "Race 2").click();
  await expect(control(weekend(page), "Race 2")).toHaveAttribute("aria-current", "page");
  expect(await cellsOf(classification)).toEqual([
    ["1", hostile.driver, "3 ▲2", "gt", "3", "0:29.500", "1:32.500"],
    ["2", "Bea", "1 ▼1", "gt", "3", "0:32.000", "+1.500"],
    ["3", "Cy", "2 ▼1", "gt", "2", "0:46.000", "+1 lap"],
  ]);
  await expect(card(page, "Grid").locator("bdi")).toHaveText(["Bea", "Cy", hostile.driver]);
  const chart = card(page, "Lap chart");
  expect(
    await chart
      .locator("polyline")
      .evaluateAll((all) => all.map((one) => one.getAttribute("points"))),
  ).toEqual(["0,1 1,1 2,1 3,2", "0,2 1,3 2,3", "0,3 1,2 2,2 3,1"]);
  await expect(page.getByRole("main")).toContainText("no contacts, penalties or incidents");
  await expect(page.locator("a[href*='#/watch']")).toHaveCount(0);
  await expectSound(page);

  const laps = card(page, "Laps");
  await expect(laps.locator("dd").last()).toHaveText("0:29.000");
  await control(chart, /^Bea: P1 on the grid, P2 after lap 3/).press("Enter");
  await expect(page).toHaveURL(new RegExp(`driver=${keyOf("Bea")}`));
  const own = " (driver's best)";
  expect(await cellsOf(laps)).toEqual([
    ["1", "Bea", `11.000${own}`, `11.000${own}`, "10.000 (fastest of all)", `0:32.000${own}`],
    ["2", "Beainvalid", "8.000", "9.000", "9.000", "0:26.000"],
    ["3", "Bea", "12.000", "12.000", "12.000", "0:36.000"],
  ]);
});

interface Facts {
  contacts: { other_name: string | null }[];
  incidents: unknown[];
}

test("a contact opens the replay at its time and car, while there is one", async ({
  page,
  programs,
}) => {
  const { id, results, file } = await storeReplay<Facts>(programs, "v1/races/crashes-full.replay");
  const server = await programs.serve();
  await page.goto(`${server.url}#/result?id=${id}`);
  await expect(control(page, "Watch")).toBeVisible();
  await expect(rowsOf(card(page, "Penalties"))).toHaveText([
    /^0:36.683Crasher 3\+5.704 sA shortcut/,
  ]);
  await expect(rowsOf(card(page, "Incidents"))).toHaveCount(results.incidents.length);
  await expect(
    rowsOf(page.getByRole("main")).filter({ hasNot: page.locator("a.moment") }),
  ).toHaveCount(0);
  await expectNothingHidden(page);

  const contacts = card(page, "Contacts");
  await contacts.getByLabel("Show").selectOption("Between cars");
  const betweenCars = results.contacts.filter(({ other_name }) => other_name !== null);
  await expect(rowsOf(contacts)).toHaveCount(betweenCars.length);
  await page.setViewportSize({ width: 480, height: 360 });
  await lineWith(contacts, "0:01.408").getByRole("link").click();
  await expect(control(page, "Play")).toBeVisible();
  // The world's time includes the countdown.
  await expect.poll(async () => (await ownCar(page))?.timeS).toBeCloseTo(3 + 1.408, 2);
  await expect(page.getByRole("timer", { name: "Clock" })).toHaveText("0:01.408");
  await expect(page.getByLabel("Car to follow").locator(":checked")).toHaveText(/Crasher 1/);
  await page.goBack();
  await expect(contacts.getByRole("heading")).toBeInViewport();
  await expect(rowsOf(contacts)).toHaveCount(betweenCars.length);
  await page.getByRole("combobox", { name: "Driver" }).selectOption("Crasher 2");
  const link = lineWith(contacts, "0:01.408").getByRole("link");
  await expect(link).toHaveAttribute("href", /car=Crasher\+2$/);

  await server.program.stop();
  rmSync(file);
  await page.goto(`${(await programs.serve()).url}#/result?id=${id}&replay=true`);
  await expect(page.getByRole("main")).toContainText("does not have this session's replay");
  await expect(page.locator("a[href*='#/watch']")).toHaveCount(0);
});

test("a time trial's best lap opens its ghost", async ({ page, programs }) => {
  const host = await programs.serve({ mode: "time-trial", laps: 2, pace: "stepped" }, "--once");
  programs.chicane("bot", host.address);
  const { id } = await host.program.event<{ id: string }>("result");
  await host.program.ended;
  await page.setViewportSize({ width: 480, height: 360 });
  await page.goto(`${(await programs.serve()).url}#/result?id=${id}`);
  await expect(rowsOf(card(page, "Laps"))).toHaveCount(2);
  await expect(rowsOf(card(page, "Laps")).getByRole("link")).toHaveCount(1);
  const best = card(page, "Classification").locator("a.moment");
  const time = await best.textContent();
  await best.click();
  await page.getByRole("slider").press("End");
  await expect(page.getByRole("timer", { name: "Clock" })).toHaveText(time!);
});

test("a long race of 64 cars comes in pages", async ({ page, programs }) => {
  const drivers = Array.from({ length: 64 }, (_, index) => ({
    name: `${"W".repeat(60)} ${index + 1}`,
    laps: Array<number[]>(200).fill([30, 30, 30 + index / 128]),
  }));
  const id = storeResults(programs, "main", "2026-03-14T15:00Z", madeUpResults("oval", drivers));
  await page.goto(`${(await programs.serve()).url}#/result?id=${id}&laps_page=9999`);
  const laps = card(page, "Laps");
  await expect(laps).toContainText("12776 to 12800 of 12800");
  await expect(rowsOf(card(page, "Classification"))).toHaveCount(64);
  await expect(card(page, "Lap chart")).toContainText("every 5 laps");
  await expectNothingHidden(page);
  await page.getByRole("combobox", { name: "Driver" }).selectOption(drivers[63]!.name);
  await control(laps, "Next").press("Enter");
  await expect(control(laps, "Next")).toBeFocused();
  await page.reload();
  await expect(laps).toContainText("26 to 50 of 200");
  await expect(rowsOf(laps).first()).toHaveText(/^26W+ 64/);
});
