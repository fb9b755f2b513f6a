// What the page says of fuel, tyres, rain and flags: first its sums, and then in a room.
import { expect } from "@playwright/test";
import type { FrameView } from "../../client/web/src/core/calls";
import type { CarStatus, FuelView, PitView } from "../../client/web/src/core/endurance";
import { describeWeather } from "../../client/web/src/hud/forecast";
import { dutyNotice, flagNotice } from "../../client/web/src/hud/pit_advice";
import { type FuelLoad, percentOf, stepLoad } from "../../client/web/src/pits/fuel_load";
import { PitPlan } from "../../client/web/src/pits/pit_plan";
import { isFaint } from "../../client/web/src/scene/cars/car_renderer";
import { CarView } from "../../client/web/src/scene/picture";
import { test } from "./support/fixtures";
import { card, LeagueServer } from "./support/league";
import { control, holdFrames } from "./support/pages";
import { awaitStart, enduranceRoom, watchSocket, whileRacing } from "./support/pitting";

const fuel: FuelView = {
  laps: 2.9,
  tankLaps: 6.5,
  lapsAtBox: 2.4,
  lapsToFinish: 4.5,
  lapsFromBoxToFinish: 4,
  isGuess: false,
  isEmpty: false,
};

function carWith(pits: Partial<PitView>, changes: Partial<FuelView> = {}): CarStatus {
  return {
    fuel: { ...fuel, ...changes },
    tyres: { compound: "hard", wear: [0, 0, 0, 0] },
    ballastKg: 0,
    flag: "none",
    pits: { phase: "on_track", stops: 0, driveThroughs: 0, canRepair: true, ...pits } as PitView,
  };
}

test("fuel goes by whole laps above what is left, and the finish has a reserve", () => {
  const loadsFrom = (load: FuelLoad, step: 1 | -1, isStart = false): FuelLoad[] => {
    const next = stepLoad(load, step, fuel, isStart);
    return next === load ? [load] : [load, ...loadsFrom(next, step, isStart)];
  };
  expect(loadsFrom("none", 1)).toEqual(["none", 3, 4, "finish", 5, 6, "full"]);
  expect(loadsFrom("full", -1)).toEqual(["full", 6, 5, "finish", 4, 3, "none"]);
  expect(loadsFrom(3, -1, true)).toEqual([3, 2, 1]);
  // 4 laps and the reserve are 4.5, which is 69.2% of the tank.
  const loads = ["finish", "none", 99] as const;
  expect(loads.map((load) => percentOf(load, fuel))).toEqual([70, 0, 100]);
  expect(percentOf("finish", { ...fuel, isGuess: true })).toBe(82);
  expect(percentOf("finish", { ...fuel, lapsFromBoxToFinish: 20 })).toBe(100);
  expect(percentOf("finish", { ...fuel, lapsFromBoxToFinish: undefined })).toBe(100);
});

test("a request outlasts an absence, but not its stop or its session", () => {
  const viewOf = (timeS: number, pits: Partial<PitView> = {}) =>
    ({
      timeS,
      startS: 3,
      timing: { focus: { status: "racing" } },
      endurance: { car: carWith(pits) },
    }) as FrameView;
  const isAskedAfter = (later: FrameView): boolean => {
    const plan = new PitPlan("main");
    plan.follow(viewOf(60));
    plan.change({ stop: true });
    expect(plan.request).toEqual({
      pitStop: true,
      pitRepair: true,
      pitTyres: 3,
      pitFuelPercent: 70,
    });
    plan.follow(undefined);
    expect(plan.request).toBeUndefined();
    plan.follow(later);
    plan.follow({ ...later, timeS: 100 });
    return plan.request!.pitStop;
  };
  expect([viewOf(80), viewOf(59.5), viewOf(80, { phase: "in_box" })].map(isAskedAfter)).toEqual([
    true,
    true,
    true,
  ]);
  const ended = [viewOf(80, { phase: "served" }), viewOf(80, { stops: 1 }), viewOf(1), viewOf(20)];
  expect(ended.map(isAskedAfter)).toEqual([false, false, false, false]);
});

test("fuel is low only if it will neither go round again nor reach the finish", () => {
  const said = (changes: Partial<FuelView>, wantsStop = false) =>
    dutyNotice(carWith({}, changes), wantsStop).text;
  const low = { laps: 1.4, lapsAtBox: 0.9 };
  expect(said(low)).toBe("Low fuel: stop this lap");
  expect([said({}), said(low, true), said({ ...low, lapsToFinish: 1.3 })]).toEqual(["", "", ""]);
});

test("a flag says what to do, and the forecast gives the next change", () => {
  const flags = (["blue", "yellow", "none"] as const).map(
    (flag) => flagNotice({ car: { ballastKg: 0, flag } }).text,
  );
  expect(flags).toEqual(["Blue flag: let the faster car by", "Yellow flag: danger ahead", ""]);
  const said = (wetness: number, ...rain: number[]) =>
    describeWeather({ rain, stepS: 60, wetness });
  expect([
    said(0, 0, 0),
    said(0.5, 0, 0),
    said(0, 0, 0, 0.2),
    said(1, 0.8, 0),
    said(1, 0.8, 1),
  ]).toEqual(["Dry", "Drying", "Rain in 2 min", "Rain ends in 60 s", "Heavy rain"]);
});

test("a car is faint if the followed car would pass through it", () => {
  const carAt = (xM: number, intangible: boolean) => {
    const car = Object.assign(new CarView(), { intangible });
    car.position.setX(xM);
    return car;
  };
  const [inLane, onTrack] = [carAt(0, true), carAt(3, false)];
  expect([inLane, onTrack, carAt(30, false)].map((car) => isFaint(car, inLane))).toEqual([
    false,
    true,
    false,
  ]);
  expect([inLane, carAt(4, false)].map((car) => isFaint(car, onTrack))).toEqual([true, false]);
});

test("the lobby, a driver and a spectator see the rain, the flags and an empty tank", async ({
  page,
  programs,
  context,
}) => {
  const rain = [
    [0, 0.8],
    [300, 0.8],
    [310, 0],
  ];
  const room = { ...enduranceRoom, fuel_rate: 100, damage: "off", start: "ready", rain };
  const league = await LeagueServer.start(programs, [room, { name: "sprint" }]);
  const spectator = await context.newPage();
  await spectator.goto(`${league.server.url}#/spectate?room=main`);
  await watchSocket(page);
  await page.goto(league.server.url);
  await expect(card(page, "main")).toContainText("fuel ×100tyre wear ×20rain1 mandatory stop");
  await expect(card(page, "sprint")).not.toContainText(/fuel|wear|rain|stop/);
  await page.getByLabel("Your name").fill("Ada");
  await control(card(page, "main"), "Drive").click();
  await page.getByLabel("Starting fuel").selectOption("1 lap");
  await control(page, "Ready").click();
  await awaitStart(page);
  await expect(page.locator(".hud-forecast")).toContainText("Rain ends in 5 min");
  await expect(page.locator(".hud-standing").getByLabel("Wet tyres")).toBeVisible();
  await expect(page.locator(".hud-tread")).toHaveText(Array<string>(4).fill("100"));
  const water = await page.evaluate(() => [...window.chicane!.picture.endurance!.weather!.water]);
  expect(new Set(water)).toEqual(new Set([Math.floor(0.8 * 256)]));

  const notices = () => page.locator(".hud-notices").innerText();
  await league.order("safety-car", { room: "main", state: "on" });
  await whileRacing(page, notices).toMatch(/Safety car in [1-5]: slow to \d+ km\/h/);
  await whileRacing(page, notices).toMatch(/Virtual safety car: \d+ km\/h/);
  await page.evaluate(() => window.releaseFrames());
  await expect(spectator.locator(".hud-fuel")).toContainText(/\d\.\d laps/);
  await expect(spectator.locator(".hud-signal")).toContainText("Virtual safety car");
  await expect(control(spectator, "Pit menu")).toHaveCount(0);
  await spectator.close();

  await league.order("drive-through", { room: "main", driver: "Ada" });
  await expect(page.locator(".hud-notices")).toContainText("Drive-through penalty");
  await league.order("safety-car", { room: "main", state: "off" });
  await holdFrames(page);
  await page.keyboard.down("ArrowUp");
  await whileRacing(page, notices).toContain("Out of fuel");
  await expect(page.locator(".hud-fuel")).toHaveText("Fuel0.0 laps");
});
