// The list of results, and its filters.
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { card, desktop, expectNothingHidden, expectSound, hostile } from "./support/league";
import { control } from "./support/pages";
import type { Programs } from "./support/programs";
import { keyOf, madeUpResults, storeResults } from "./support/stored";

test.use({ viewport: desktop, locale: "en-GB", timezoneId: "Asia/Tokyo" });

/**
 * One an hour, from midnight of 1 March in Tokyo. Every second is in the room `cup`, every third is
 * a practice, and every fourth is on gravel. Ann drove in the first ten, and changed her name after
 * five. Another key had her first name in the last.
 */
function store132Sessions(programs: Programs): void {
  for (let hour = 0; hour < 132; hour++) {
    const ann = { name: hour < 5 ? "Ann" : hostile.driver, key: keyOf("her own") };
    const drivers = [hour < 10 ? ann : { name: hour === 131 ? "Ann" : "Bea" }];
    storeResults(programs, hour % 2 ? "main" : "cup", new Date(Date.UTC(2026, 1, 28, 15 + hour)), {
      ...madeUpResults(hour % 4 ? "oval" : "gravel", drivers),
      session: hour % 3 ? "race" : "practice",
      complete: hour < 129,
    });
  }
}

async function expectCount(page: Page, count: number): Promise<void> {
  await expect(card(page, "Sessions").locator("p")).toHaveText(new RegExp(`^${count} sessions?$`));
}

test("filters narrow 132 sessions, and stay in the address", async ({ page, programs }) => {
  store132Sessions(programs);
  const { url } = await programs.serve();
  await page.goto(`${url}#/results`);
  await expectCount(page, 132);
  // The newest three were stopped: two races and a practice.
  const winners = page.locator("td[data-title=Winner]");
  await expect(winners.nth(2)).toHaveText("Stopped early");
  expect((await winners.allTextContents()).slice(0, 4)).toEqual([
    ...Array<string>(3).fill("Stopped early"),
    "Bea",
  ]);
  await expect(control(page, "Watch")).toHaveCount(0);
  await expectNothingHidden(page);

  const filter = (name: string) => page.getByRole("search").getByLabel(new RegExp(`^${name}`));
  await control(page, "Next").click();
  await expect(page.getByText("51 to 100 of 132")).toBeVisible();
  await filter("Room").selectOption("cup");
  await expect(page.getByText("1 to 50 of 66", { exact: true })).toBeVisible();
  await filter("Track").selectOption("gravel");
  await expectCount(page, 33);
  await filter("Session").selectOption("Practice");
  await expectCount(page, 11);
  // Those of hours 24, 36, 48 and 60.
  await filter("From").fill("2026-03-02");
  await filter("To").fill("2026-03-03");
  await expectCount(page, 4);
  await expect(filter("To")).toBeFocused();
  await page.reload();
  await expectCount(page, 4);
  await expect(filter("Track")).toHaveValue("gravel");
  await expect(filter("From")).toHaveValue("2026-03-02");

  await control(page, "Clear filters").click();
  await expectCount(page, 132);
  await expect(page).toHaveURL(`${url}#/results`);
  await filter("Driver").fill("ann");
  await expect(control(page, `Ann · #${keyOf("Ann").slice(0, 6)} · 1 session`)).toBeVisible();
  await expectSound(page);
  await control(page, /onerror.* · 10 sessions$/).click();
  await expectCount(page, 10);
  await expect(page).toHaveURL(`${url}#/results?driver=${keyOf("her own")}`);
  await page.reload();
  await expect(filter("Driver")).toHaveValue(hostile.driver);
  await filter("Driver").fill("BEA");
  await filter("Driver").press("Enter");
  await expectCount(page, 121);
  await control(page, "My sessions").click();
  await expect(page.getByRole("main")).toContainText("No session passes these filters");
});

test("a wrong address or a failure says so, and offers a way on", async ({ page, programs }) => {
  store132Sessions(programs);
  const { url } = await programs.serve();
  for (const offset of ["132", "1e30"]) {
    await page.goto(`${url}#/results?offset=${offset}`);
    await expect(page).toHaveURL(`${url}#/results?offset=100`);
    await expect(page.getByText("101 to 132 of 132")).toBeVisible();
  }

  await page.goto(`${url}#/results?from=2026-02-31`);
  await expect(page.getByRole("alert")).toContainText("A date in this address is wrong");
  await page.goto(`${url}#/results?session=heat`);
  await expect(page.getByRole("alert")).toContainText("Session is wrong");
  await page.route("**/api/v1/results?*", (route) => route.abort(), { times: 1 });
  await control(page, "Clear filters").click();
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached");
  await control(page, "Try again").click();
  await expectCount(page, 132);

  for (const id of ["20260314-150926-535-main", ".."]) {
    await page.goto(`${url}#/result?id=${id}`);
    await expect(page.getByRole("alert")).toContainText("No session has results at this address");
    await expect(page.getByRole("main")).not.toContainText("/api/");
    await control(page, "All results").click();
    await expectCount(page, 132);
  }
});
