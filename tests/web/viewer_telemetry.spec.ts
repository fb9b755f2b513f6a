// Comparing two laps in the viewer.
import { expect, type Locator } from "@playwright/test";
import { test } from "./support/fixtures";
import { card } from "./support/league";
import { control } from "./support/pages";
import { eagerly, ringTrack, type Programs, type SessionResult } from "./support/programs";
import { clockText, followedName } from "./support/viewer";

interface Lap {
  name: string;
  lap: number;
  lap_s: number;
  sector_1_s: number;
  sector_2_s: number;
  sector_3_s: number;
}

const room = { cars: ["gt", "rally"], laps: 3, damage: "full" };
const sectorsOf = (lap: Lap): number[] => [lap.sector_1_s, lap.sector_2_s, lap.sector_3_s];
const titleOf = ({ name, lap }: Lap): string => `${name}, lap ${lap}`;
const numberIn = (text: string | null): number => Number(text?.replace("−", "-"));

/** Ann in the gt and Bob in the rally car. Gives the laps, fastest first. */
async function race(programs: Programs): Promise<Lap[]> {
  const host = await programs.serve({ ...room, pace: "stepped", wait_for: 2 }, "--once");
  programs.chicane("bot", host.address, "--name", "Ann", "--car", "gt");
  programs.chicane("bot", host.address, "--name", "Bob", "--car", "rally", "--skill", "novice");
  const { replay } = await host.program.event<SessionResult>("result");
  await host.program.ended;
  const { laps } = await programs.ask<{ laps: Lap[] }>("results", replay);
  return laps.sort((a, b) => a.lap_s - b.lap_s);
}

async function choose(list: Locator, text: string): Promise<void> {
  await list.selectOption(await list.getByRole("option", { name: text }).getAttribute("value"));
}

test.use({ viewport: { width: 1100, height: 700 } });

test("telemetry gives the gap to the chosen lap, by sector, at the cursor and on the map", async ({
  page,
  programs,
}) => {
  const laps = await race(programs);
  const server = await programs.serve(room);
  for (const car of room.cars) {
    const file = `${car}.ghost`;
    await programs.ask("lap", "--track", ringTrack, "--car", car, "--name", car, "--out", file);
    await programs.ask("upload", server.url, file);
  }
  const { results } = (await (await fetch(`${server.url}api/v1/results`)).json()) as {
    results: { id: string }[];
  };
  await page.goto(`${server.url}#/result?id=${results[0]!.id}`);
  const row = card(page, "Laps").getByRole("row", { name: /^2 Ann/ });
  await row.getByRole("link").click();
  await expect.poll(() => page.evaluate(() => window.chicane?.hud.lap)).toBe(2);
  await control(page, "Telemetry").click();
  const telemetry = card(page, "Telemetry");
  const first = telemetry.getByRole("combobox", { name: "Lap" });
  const against = telemetry.getByRole("combobox", { name: "Against" });
  const fast = laps[0]!;
  const slow = laps.filter(({ name }) => name !== fast.name).at(-1)!;
  await expect(first.locator(":checked")).toContainText("Ann, lap 2");

  await test.step("the lists go by driver, and offer the lap's own board", async () => {
    for (const name of ["Ann", "Bob"]) {
      const own = laps.filter((lap) => lap.name === name);
      const group = first.locator(`optgroup[label=${name}]`);
      await expect(group.getByRole("option")).toHaveCount(own.length);
      const best = `${clockText(own[0]!.lap_s)} ${titleOf(own[0]!)} ★`;
      await expect(group.getByRole("option", { name: "★" })).toContainText([best]);
    }
    const offered = against.locator("optgroup[label=Leaderboard]").getByRole("option");
    await expect(offered).toContainText(["gt"]);
    await choose(first, "Bob, lap 1");
    await expect(offered).toContainText(["rally"]);
  });

  await test.step("a ghost that does not come is not shown as chosen", async () => {
    const before = await against.inputValue();
    await page.route("**/ghosts/*", (route) => route.abort(), { times: 1 });
    await choose(against, "rally");
    await expect(telemetry.getByRole("alert")).toContainText("That lap is not loaded");
    await expect(against).toHaveValue(before);
    await control(telemetry, "Try again").click();
    await expect(telemetry).toContainText("rally's ghost");
  });

  await test.step("a reload keeps a comparison with a ghost", async () => {
    const ghostId = await against.inputValue();
    await expect(page).toHaveURL(new RegExp(`against=${ghostId}$`));
    await page.reload();
    await expect(telemetry).toContainText(/Bob, lap 1 is [^,]* rally's ghost/);
    await expect(against).toHaveValue(ghostId);
  });

  await choose(first, titleOf(slow));
  await choose(against, titleOf(fast));
  await expect(page).toHaveURL(({ hash }) => {
    const query = new URLSearchParams(hash);
    return query.get("compare") === titleOf(slow) && query.get("against") === titleOf(fast);
  });
  await page.reload();
  const gapS = slow.lap_s - fast.lap_s;
  await expect(telemetry).toContainText(
    `${titleOf(slow)} is ${gapS.toFixed(3)} s slower than ${titleOf(fast)}`,
  );
  const sectorGapsS = sectorsOf(slow).map((timeS, sector) => timeS - sectorsOf(fast)[sector]!);
  const gaps = await telemetry.locator("td strong").allTextContents();
  expect(gaps.map(numberIn)).toEqual([...sectorGapsS, gapS].map((s) => expect.closeTo(s, 2)));

  const map = telemetry.getByRole("img", { name: "Track map" });
  const stretches = await map.locator("title").allTextContents();
  const mappedS = stretches.reduce((sum, text) => sum + numberIn(text.split(" ")[0]!), 0);
  // Each of the 24 is rounded to a hundredth.
  expect(Math.abs(mappedS - gapS)).toBeLessThan(0.12);
  await expect(control(telemetry, /^Most lost: \+/)).toBeVisible();

  const line = (await telemetry.locator(".plot .sector").last().boundingBox())!;
  await page.mouse.click(line.x, line.y + line.height / 2);
  const twoSectorsS = sectorGapsS[0]! + sectorGapsS[1]!;
  const readings = (name: string) => telemetry.getByRole("group", { name }).locator("strong");
  const atCursor = async () => numberIn(await readings("Time lost").textContent());
  await expect.poll(atCursor, eagerly).toBeCloseTo(twoSectorsS, 1);
  const inPicture = () => page.evaluate(() => window.chicane!.hud.gapS);
  await expect.poll(inPicture, eagerly).toBeCloseTo(twoSectorsS, 1);
  await expect(page.locator(".hud-gap")).toContainText(titleOf(fast));
  expect(await followedName(page)).toBe(slow.name);
  const [slowKmh, fastKmh] = (await readings("Speed").allTextContents()).map(numberIn);
  const carKmh = await page.evaluate(() => {
    const { picture, focusId } = window.chicane!;
    return 3.6 * picture.find(focusId)!.velocity.length();
  });
  expect(Math.abs(slowKmh! - carKmh)).toBeLessThan(1.5);
  expect(fastKmh).toBeGreaterThan(slowKmh!);
});
