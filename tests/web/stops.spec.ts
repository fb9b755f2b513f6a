// Stops, stints and flags, in a session's results and in race control.
import { expect } from "@playwright/test";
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
} from "./support/league";
import { control } from "./support/pages";
import { madeUpResults, storeReplayFile, storeResults } from "./support/stored";

test.use({ viewport: desktop });

const lap = [10, 10, 10];
const pitLap = [-10, 10, 20];
const winner = { position: 1, name: hostile.driver };
const second = { position: 2, name: "Bea" };
const place = { station_m: 900, offset_m: 12 };
const stint = { start_s: 0, fuel_kg: 50, ballast_kg: 0 };
const noWork = { standing_s: 0, fuel_kg: 0, tyres: null, repaired: false };

const race = {
  ...madeUpResults("oval", [
    { name: winner.name, laps: [pitLap, pitLap, lap, lap] },
    { name: second.name, penalty_s: 60, laps: [lap, [-9, 9, 9], pitLap, pitLap] },
  ]),
  stops: [
    {
      ...{ ...winner, ...place, lap: 1, time_s: 32, kind: "stop", lane_s: 18.04 },
      ...{ standing_s: 4.5, fuel_kg: 21.26, tyres: "wet", repaired: true },
    },
    { ...second, ...place, ...noWork, lap: 3, time_s: 90, kind: "drive_through", lane_s: 12 },
  ],
  stints: [
    { ...winner, ...stint, first_lap: 1, laps: 1, compound: "soft" },
    { ...second, ...stint, first_lap: 1, laps: 4, compound: "hard" },
    { ...winner, ...stint, first_lap: 2, laps: 3, compound: "wet" },
  ],
  penalties: [
    { ...second, ...place, lap: 2, time_s: 50, cause: "safety_car_speeding", penalty_s: 0 },
    { ...second, ...place, lap: 4, time_s: 137, cause: "missed_stop", penalty_s: 60 },
  ],
  safety_cars: [{ ...winner, lap: 2, time_s: 44, duration_s: 15, called_by: "marshal" }],
  weather: [
    { lap: 1, time_s: 0, weather: "dry", rain: 0 },
    { lap: 2, time_s: 61, weather: "heavy_rain", rain: 0.7 },
  ],
};

test("a result shows its stints, stops, penalties, safety car and weather", async ({
  page,
  programs,
}) => {
  const id = storeResults(programs, "main", "2026-03-14T15:00Z", race);
  storeReplayFile(programs, id, "shortcut.replay");
  await page.goto(`${(await programs.serve()).url}#/result?id=${id}`);

  const stints = card(page, "Stints");
  const pieces = lineWith(stints, winner.name).getByRole("img");
  await expect(pieces).toHaveText(["S1", "W3"]);
  await expect(pieces.last()).toHaveAccessibleName("Wet, laps 2 to 4");
  await expect(pieces.first()).toHaveCSS("background-color", "rgb(240, 40, 30)");
  const widthOf = async (index: number) => (await pieces.nth(index).boundingBox())!.width;
  expect((await widthOf(1)) / (await widthOf(0))).toBeCloseTo(3, 1);

  const someCells = async (title: string, from: number, to: number) =>
    (await cellsOf(card(page, title))).map((cells) => cells.slice(from, to));
  expect(await someCells("Classification", 3, 4)).toEqual([["1"], ["0"]]);
  expect(await someCells("Stops", 1, 6)).toEqual([
    [winner.name, "Wet · 21.3 kg of fuel · repairs", "4.5 s", "18.0 s", "1"],
    ["Bea", "Drive-through", "", "12.0 s", "3"],
  ]);
  expect(await someCells("Penalties", 2, 4)).toEqual([
    ["Drive-through", "Speeding under the safety car"],
    ["+60.0 s", "A missed stop"],
  ]);
  expect(await someCells("Safety car and weather", 1, 3)).toEqual([
    ["Dry", "1"],
    [`Virtual safety car for 0:15 · ${winner.name} had stopped`, "2"],
    ["Heavy rain", "2"],
  ]);
  const call = lineWith(card(page, "Safety car and weather"), "had stopped").getByRole("link");
  await expect(call).toHaveAttribute("href", new RegExp(`^#/watch\\?replay=${id}&t=44`));
  await expect(card(page, "Stops").getByRole("link")).toHaveCount(2);
  await expect(lineWith(card(page, "Laps"), "Bea").locator(".tag")).toHaveText([
    "invalid",
    "pits",
    "pits",
  ]);
  await expectSound(page);
  await expectNothingHidden(page);

  await page.locator(".driver-choice select").selectOption({ label: "Bea" });
  await expect(card(page, "Stops").locator("tbody tr")).toHaveCount(1);
  await expect(stints.locator(".faded")).toContainText(winner.name);
});

test("race control orders a drive-through and the safety car, where a room has them", async ({
  page,
  programs,
}) => {
  const league = await LeagueServer.start(programs, [
    { tracks: ["oval"], laps: 100, bots: 2, stops: 1, wear_rate: 1 },
    { name: "sprint", laps: 100, bots: 1 },
  ]);
  await page.goto(`${league.server.url}#/control?room=main`);
  await signIn(page);
  const timing = card(page, "Live timing");
  const house = lineWith(timing, "House 1");
  await expect(house).toContainText(/[01]( of 1)?(Soft|Medium|Hard)/);
  await expect(control(page, "End the safety car")).toBeDisabled();

  await control(page, "Call the safety car").click();
  await expect(timing.locator(".tags")).toContainText("safety car");
  await expect(control(page, "Call the safety car")).toBeDisabled();
  // It cannot be served under the safety car, so it stays.
  await confirm(house, "Drive-through", { Reason: hostile.reason });
  await expect(house.locator(".tag.warn")).toContainText("drive-through");
  await expect(page.getByRole("log")).toContainText(`Drive-through for House 1: ${hostile.reason}`);
  await expectSound(page);
  await expectNothingHidden(page);
  await control(page, "End the safety car").click();
  await expect(timing.locator(".tags")).not.toContainText("safety car");

  await page.getByLabel("Room").selectOption("sprint");
  await expect(timing.locator("tbody tr")).toHaveCount(1);
  await expect(timing.getByRole("button", { name: /safety car|Drive-through/ })).toHaveCount(0);
  await expect(timing.locator("thead")).not.toContainText("Stops");
});
