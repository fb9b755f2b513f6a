// The sums behind the input and the display.
import { expect } from "@playwright/test";
import type { FrameView, Standing } from "../../client/web/src/core/calls";
import { formatGap, formatLapTime } from "../../client/web/src/hud/format";
import { noCar } from "../../client/web/src/hud/hud_state";
import { placeOnLine } from "../../client/web/src/hud/standings";
import { restingLevels, DigitalInputs } from "../../client/web/src/input/actions";
import {
  deadZone,
  easeSteering,
  Reverser,
  steeringLimit,
} from "../../client/web/src/input/assists";
import { hudStateOf } from "../../client/web/src/play/scoreboard";
import { CarView } from "../../client/web/src/scene/picture";
import type { CarShape } from "../../client/web/src/scene/shapes";
import { test } from "./support/fixtures";

test("times round to the millisecond, and carry into minutes and hours", () => {
  const shown = [83.456, 59.9996, 5, 3723.5].map(formatLapTime);
  expect(shown).toEqual(["1:23.456", "1:00.000", "0:05.000", "1:02:03.500"]);
  expect([0.25, -1.3, -0.001].map((gapS) => formatGap(gapS, 2))).toEqual([
    "+0.25",
    "−1.30",
    "+0.00",
  ]);
});

test("the standings always show the leader, the driver and the cars next to it", () => {
  for (let focus = 0; focus < 24; focus++) {
    const places = Array.from({ length: 8 }, (_, line) => placeOnLine(line, focus, 24));
    const wanted = [0, Math.max(focus - 1, 0), focus, Math.min(focus + 1, 23)];
    expect(places).toEqual(expect.arrayContaining(wanted));
    expect(Math.max(...places)).toBeLessThan(24);
  }
});

test("in qualifying a driver who has gone is listed only if it set a lap", () => {
  const names = ["Ada", "Bob", "Cy", "Di", "Ada"];
  const standings = [
    { entry: 1, status: "retired", bestLapS: 60 },
    { entry: 4, seat: 3, status: "racing", bestLapS: 61 },
    { entry: 2, seat: 2, status: "retired" },
    { entry: 3, seat: 1, status: "racing" },
  ] as Standing[];
  const frameView = { timing: { session: { kind: "qualifying" }, standings } } as FrameView;
  expect(hudStateOf(frameView, 3, (entry) => names[entry]!)).toMatchObject({
    bestLapS: 61,
    standings: [
      { name: "Bob", carId: noCar, detail: "1:00.000" },
      { name: "Ada", carId: 3, detail: "1:01.000" },
      { name: "Di", carId: 1 },
    ],
  });
});

test("a dead zone has no step at its edge, and leaves the ends in reach", () => {
  expect([0.2, 0.25, 0.625, -1].map((value) => deadZone(value, 0.25))).toEqual([0, 0, 0.5, -1]);
});

test("a key steers the same at any frame rate, and comes to rest at the middle", () => {
  const after = (from: number, wanted: number, frames: number) =>
    Array.from({ length: frames }).reduce<number>(
      (now) => easeSteering(now, wanted, 0.25 / frames),
      from,
    );
  expect(after(1, -1, 5)).toBeLessThan(-0.1);
  expect(after(1, -1, 5)).toBeGreaterThan(-0.9);
  expect(after(1, -1, 60)).toBeCloseTo(after(1, -1, 5), 9);
  expect(after(-1, 0, 7)).toBe(0);
});

test("the steering narrows with speed, but opens towards a slide", () => {
  const shape = { lockRad: 0.5, wheels: [{ xM: 1.4 }, {}, { xM: -1.3 }] } as unknown as CarShape;
  const car = new CarView();
  const limit = (x: number, y: number, towards: number) => {
    car.velocity.set(x, y, 0);
    return steeringLimit(car, shape, towards);
  };
  expect(limit(0, 0, 1)).toBe(1);
  expect(limit(60, 0, 1)).toBeLessThan(limit(20, 0, 1) / 2);
  expect(limit(40, 8, 1) - limit(40, 8, -1)).toBeCloseTo(Math.atan(8 / 40) / shape.lockRad);
});

test("a tap between two frames is felt, and two keys hold one action", () => {
  const [digital, levels] = [new DigitalInputs(), restingLevels()];
  const brake = () => (digital.read(0.1, levels), levels.brake);
  digital.press("KeyS", "brake");
  digital.release("KeyS");
  expect([brake(), brake()]).toEqual([1, 0]);
  digital.press("KeyS", "brake");
  digital.press("ArrowDown", "brake");
  digital.release("KeyS");
  expect([brake(), brake()]).toEqual([1, 1]);
  digital.releaseAll();
  expect(brake()).toBe(0);
});

test("the brake reverses only from a standstill, and the throttle then stops the car", () => {
  const [reverser, car] = [new Reverser(), new CarView()];
  const press = (throttle: number, brake: number, gear: number, speedMps: number) => {
    const pedals = { throttle, brake };
    car.gear = gear;
    car.velocity.setX(speedMps);
    reverser.update(pedals, car, 1);
    return [pedals.throttle, pedals.brake, reverser.engaged];
  };
  expect(press(0, 1, 1, 5)).toEqual([0, 1, false]);
  expect(press(0, 1, 1, 0)).toEqual([0, 1, true]);
  expect(press(0, 1, -1, -5)).toEqual([1, 0, true]);
  expect(press(1, 0, -1, -5)).toEqual([0, 1, false]);
  expect(press(1, 0, 1, 0)).toEqual([1, 0, false]);
});
