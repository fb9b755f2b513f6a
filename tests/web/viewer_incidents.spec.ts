// A steward in the viewer: incidents, frames and inputs.
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { card } from "./support/league";
import { control, dropFile, holdFrames, ownCar } from "./support/pages";
import { eagerly } from "./support/programs";
import {
  awaitTick,
  clockOf,
  clockText,
  followedName,
  goldenFile,
  storeReplay,
} from "./support/viewer";

interface Row {
  time_s: number;
  name: string;
  other_name?: string | null;
  closing_speed_mps?: number;
  kind?: string;
}
type Results = Record<"contacts" | "penalties" | "incidents", Row[]>;

const crashes = goldenFile("v1/races/crashes-full.replay");
const tickOf = (timeS: number): number => Math.round((timeS + 3) * 240);

function inOrder({ contacts, penalties, incidents }: Results): Row[] {
  return [...contacts, ...penalties, ...incidents].sort((a, b) => a.time_s - b.time_s);
}

async function playDropped(page: Page, path: string): Promise<void> {
  await dropFile(page, path);
  const anyway = control(page, "Play it anyway");
  await expect(anyway.or(clockOf(page))).toBeVisible();
  if (await anyway.isVisible()) await anyway.click();
}

/** What the panel should say of a driver, from how its car behaves. */
async function expectInputsOf(page: Page, column: number, name: string): Promise<void> {
  const inputs = card(page, "Inputs");
  await expect(inputs.locator("thead bdi").nth(column)).toHaveText(name);
  const car = await page.evaluate((name) => {
    const { hud, picture } = window.chicane!;
    const car = picture.find(hud.standings.find((row) => row.name === name)!.carId)!;
    const braking = 1 << 3;
    return { kmh: 3.6 * car.velocity.length(), steerRad: car.steerRad, brakes: car.is(braking) };
  }, name);
  const cell = (row: string) =>
    inputs.getByRole("row", { name: row }).getByRole("cell").nth(column);
  await expect(cell("Speed")).toContainText(`${Math.round(car.kmh)} km/h`);
  await expect(cell("Brake")).toHaveText(car.brakes ? /^[1-9]\d*%$/ : "0%");
  await expect(cell("Steering")).toContainText(car.steerRad > 0 ? "left" : "right");
}

test.use({ viewport: { width: 1100, height: 700 } });

test("the list has each incident of the results, at its time, and keys go through them", async ({
  page,
  programs,
}) => {
  const id = storeReplay(programs, crashes);
  const [server, results] = await Promise.all([
    programs.serve(),
    programs.ask<Results>("results", crashes),
  ]);
  const [penalty] = results.penalties;
  await page.goto(server.url);
  await holdFrames(page);
  await page.goto(`${server.url}#/watch?replay=${id}&t=150`);
  await control(page, "Incidents").click();
  const list = card(page, "Incidents");
  const nextFrame = () => page.evaluate(() => window.nextFrame(16));

  await test.step("it shows how far it has read, and waits for a later incident", async () => {
    await nextFrame();
    await expect(page.getByText("Reading ahead to 2:30.000")).toBeVisible();
    await expect(page.getByRole("progressbar", { name: "Seeking" })).toHaveAttribute(
      "value",
      /^0\./,
    );
    await expect(list).toContainText("Reading ahead for more");
    await page.getByRole("slider").press("Home");
    await page.getByLabel("Kind of incident").selectOption("penalty");
    await page.keyboard.press("KeyN");
    await page.evaluate(() => window.releaseFrames());
    await awaitTick(page, tickOf(penalty!.time_s));
    await expect(list.getByRole("listitem")).toHaveText([/Penalty of 5.704 s for a shortcut/]);
    expect(await followedName(page)).toBe(penalty!.name);
    await page.getByLabel("Kind of incident").selectOption("");
    await page.getByRole("slider").press("End");
    await expect(page.getByRole("progressbar")).toHaveCount(0);
  });

  const rows = inOrder(results);
  await expect(list.locator(".when")).toHaveText(rows.map(({ time_s }) => clockText(time_s)));
  const texts = await list.getByRole("listitem").allTextContents();
  for (const [place, { name, other_name, closing_speed_mps }] of rows.entries()) {
    expect(texts[place]).toContain(other_name ? `${name} · ${other_name}` : name);
    const speedMps = Number(/at (\S+) m\/s/.exec(texts[place]!)?.[1] ?? 0);
    expect(Math.abs(speedMps - (closing_speed_mps ?? 0))).toBeLessThan(0.06);
  }

  const place = rows.findIndex(({ other_name }) => other_name === "House 2");
  const contact = rows[place]!;
  await list.getByRole("button").nth(place).click();
  await awaitTick(page, tickOf(contact.time_s));
  await expect(clockOf(page)).toHaveText(clockText(contact.time_s));
  await expectInputsOf(page, 0, contact.name);
  await expectInputsOf(page, 1, "House 2");
  await page.getByLabel("Car to compare").selectOption("House 5");
  await expectInputsOf(page, 1, "House 5");

  const before = await ownCar(page);
  await page.keyboard.press("Comma");
  await awaitTick(page, tickOf(contact.time_s) - 1);
  expect((await ownCar(page))!.place).not.toEqual(before!.place);
  await page.keyboard.press("Period");
  await awaitTick(page, tickOf(contact.time_s));
  expect(await ownCar(page)).toEqual(before);

  for (const [key, to] of [
    ["KeyN", place + 1],
    ["KeyP", place],
    ["KeyP", place - 1],
  ] as const) {
    await page.keyboard.press(key);
    await awaitTick(page, tickOf(rows[to]!.time_s));
    expect(await followedName(page)).toBe(rows[to]!.name);
    await expect(list.getByRole("button").nth(to)).toHaveAttribute("aria-current", "true");
  }
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 640 } });

  test("a dropped file's marks and buttons work by touch, though its drivers share a name", async ({
    page,
    programs,
  }) => {
    const pileUp = goldenFile("pile-up.replay");
    const [server, results] = await Promise.all([
      programs.serve(),
      programs.ask<Results>("results", pileUp),
    ]);
    const rows = inOrder(results);
    await page.goto(server.url);
    await playDropped(page, pileUp);
    await control(page, "Incidents").tap();
    const list = card(page, "Incidents");
    await expect(list.getByRole("listitem")).toHaveCount(rows.length);
    await expect(control(page, "Copy link")).toHaveCount(0);

    await page.getByLabel("Kind of incident").selectOption("retirement");
    await expect(page.locator(".marks span")).toHaveCount(1);
    await page.locator(".marks span").tap();
    const retiredS = rows.find(({ kind }) => kind === "retirement")!.time_s;
    await expect(clockOf(page)).toHaveText(clockText(retiredS - 1 / 240));
    const retired = (await list.locator("bdi").textContent())!;
    await expect.poll(() => followedName(page), eagerly).toBe(retired);
    await control(page, "Next frame").tap();
    await expect.poll(() => followedName(page), eagerly).not.toBe(retired);
    await control(page, "Previous frame").tap();
    await expect.poll(() => followedName(page), eagerly).toBe(retired);

    await page.getByLabel("Kind of incident").selectOption("contact");
    await list.getByRole("button").first().tap();
    await control(page, "Next incident").tap();
    const pair = await list.getByRole("button").nth(1).locator("bdi").allTextContents();
    expect(pair[0]).not.toBe(pair[1]);
    await control(page, "Inputs").tap();
    await expect(card(page, "Inputs").locator("thead bdi")).toHaveText(pair);
    await control(page, "Previous incident").tap();
    await control(page, "Previous incident").tap();
    await expect(page.getByText("There is no earlier incident")).toBeVisible();

    for (const button of await page.locator(".transport .button").all()) {
      await expect(button).toBeInViewport({ ratio: 1 });
    }
    await page.setViewportSize({ width: 568, height: 260 });
    await expect(control(page, "Previous incident")).toBeInViewport({ ratio: 1 });
    expect((await page.locator(".view").boundingBox())!.height).toBeGreaterThan(120);
  });
});
