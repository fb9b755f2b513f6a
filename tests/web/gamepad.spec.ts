// Gamepads and wheels: first their sums, and then in a page.
import { expect, type Page } from "@playwright/test";
import {
  type Binding,
  BindingFinder,
  levelOf,
  parseBindings,
} from "../../client/web/src/input/bindings";
import { driveAlone, expectButtons, expectToPullAway } from "./support/driving";
import { test } from "./support/fixtures";
import { type FakePad, holdPads } from "./support/gamepads";
import { awaitCar, control, hurryFrames, ownCar } from "./support/pages";
import { eagerly } from "./support/programs";

const hat = { rest: 1.286, up: -1, upRight: -0.71, right: -0.43, down: 0.14, left: 0.71 };

test("an inverted pedal that first reads 0 is assigned once it has been let go", () => {
  const finder = new BindingFinder();
  const pad = (pedal: number) => ({
    id: "pedals",
    unit: "2/0/1",
    mapping: "",
    axes: [0.01 * pedal, pedal],
    buttons: [],
  });
  const found = [0, 0.95, 0, -1, -1, -1, 0, 1, 1].map((pedal, nowS) =>
    finder.watch([pad(pedal)], nowS),
  );
  expect(found.slice(0, -1).filter(Boolean)).toEqual([]);
  expect([1, 0, -1].map((pedal) => Math.abs(levelOf(found.at(-1)!, pad(pedal))))).toEqual([
    0, 0.5, 1,
  ]);
});

test("damaged bindings are dropped, and the rest are kept", () => {
  const brake = { device: "pedals", control: 1, rest: 1, full: -1 };
  const saved = { brake, throttle: { ...brake, full: 1 }, left: null, horn: brake };
  expect(parseBindings(JSON.stringify(saved))).toEqual({ brake });
  expect(["{", "null", "7", null].map(parseBindings)).toEqual([{}, {}, {}, {}]);
});

test("each direction of a D-pad that is one axis is one action", () => {
  const pad = (value: number) => ({
    id: "wheel",
    unit: "",
    mapping: "",
    axes: [value],
    buttons: [],
  });
  const assigned = (...values: number[]): Binding => {
    const finder = new BindingFinder();
    const found = values.map((value, nowS) => finder.watch([pad(value)], nowS));
    expect(found.slice(0, -1).filter(Boolean)).toEqual([]);
    return found.at(-1)!;
  };
  const { rest, up, upRight, right, down, left } = hat;
  const bindings = [
    assigned(rest, up, up, rest, rest),
    // The thumb brushes a diagonal as it comes and goes.
    assigned(rest, upRight, right, right, right, upRight, rest, rest),
    // The axis has not moved since the page was loaded.
    assigned(0, 0, 0, down, rest, rest),
    assigned(0, left, left, left, rest, rest),
  ];
  const levels = (value: number) =>
    bindings.map((binding) => levelOf(binding, pad(value))).join("");
  expect([rest, up, right, down, left, upRight].map(levels)).toEqual([
    "0000",
    "1000",
    "0100",
    "0010",
    "0001",
    "0000",
  ]);
});

test("a gamepad drives as it is, shows its buttons, and rumbles until it is told not to", async ({
  page,
  programs,
}) => {
  await driveAlone(page, programs);
  const pad = { id: "pad", mapping: "standard" };
  await holdPads(page, { ...pad, axes: [0, 0] });
  await expect(page.getByLabel("What to press")).toContainText("RT GoLT BrakeStick Steer");
  await holdPads(page, { ...pad, axes: [-0.7, 0], pressed: 7 });
  await expectToPullAway(page, 1);

  await hurryFrames(page);
  /** Starts again, drives straight into the wall, and gives what the motors did. */
  const crash = async () => {
    await holdPads(page, { ...pad, axes: [0, 0], pressed: 8 });
    await holdPads(page, { ...pad, axes: [0, 0], pressed: 7 });
    const startS = await page.evaluate(() => {
      window.rumbles!.length = 0;
      return window.chicane!.timeS;
    });
    await expect.poll(async () => (await ownCar(page))!.timeS, eagerly).toBeGreaterThan(startS + 5);
    return page.evaluate(() => window.rumbles!.filter((effect) => effect !== "reset"));
  };
  const lastRumble = () => page.evaluate(() => window.rumbles!.at(-1));
  const toggleRumble = async (label: string): Promise<void> => {
    await control(page, "Menu").click();
    await control(page, label).click();
    await control(page, "Resume").click();
  };
  expect((await crash()).some((effect) => effect.strongMagnitude! > 0.1)).toBe(true);
  await toggleRumble("Rumble: on");
  expect(await lastRumble()).toBe("reset");
  expect(await crash()).toEqual([]);
  await toggleRumble("Rumble: off");
  expect(await crash()).not.toEqual([]);
  await page.goBack();
  await expect(control(page, "Leaderboard")).toBeVisible();
  expect(await lastRumble()).toBe("reset");
});

async function assign(page: Page, action: string, resting: FakePad[], pushed: FakePad[]) {
  await holdPads(page, ...resting);
  await control(page, `Assign ${action}`).click();
  for (const pads of [resting, pushed, resting]) await holdPads(page, ...pads);
  await expect(control(page, `Assign ${action}`)).toHaveText("Assigned");
}

test("a wheel and pedals of one id drive once they are assigned, and after a reload", async ({
  page,
  programs,
}) => {
  const rig = (wheel: number, pedal: number, dPad = hat.rest): FakePad[] => [
    { id: "rig", mapping: "", axes: [wheel, dPad] },
    { id: "rig", mapping: "", axes: [pedal, 0] },
  ];
  await driveAlone(page, programs);
  await holdPads(page, ...rig(0, 1));
  await expect(page.getByLabel("What to press")).toContainText("To set up your wheel");
  await control(page, "Menu").click();
  await control(page, "Controls").click();
  await assign(page, "Steer left", rig(0, 1), rig(-0.5, 1));
  await assign(page, "Throttle", rig(0, 1), rig(0, -1));
  await assign(page, "Handbrake", rig(0, 1), rig(0, 1, hat.left));
  await page.reload();
  await awaitCar(page);
  await holdPads(page, ...rig(0, 1, hat.left));
  await expectButtons(page, "handbrake");
  await holdPads(page, ...rig(0.2, -1));
  await expectToPullAway(page, -1);
});

test("the bindings that the first release stored still work", async ({ page, programs }) => {
  const on = (control: number, rest: number, full: number) => ({
    device: "wheel",
    control,
    rest,
    full,
  });
  const stored = {
    left: on(0, 0, -0.5),
    right: on(0, 0, 0.5),
    throttle: on(1, 1, -1),
    handbrake: on(2, hat.rest, hat.up),
    boost: on(2, hat.rest, hat.right),
    clutch: on(2, hat.rest, hat.down),
    drs: on(2, hat.rest, hat.left),
  };
  await page.addInitScript(
    (text) => localStorage.setItem("chicane.bindings", text),
    JSON.stringify(stored),
  );
  await driveAlone(page, programs);
  const hold = (...axes: number[]) => holdPads(page, { id: "wheel", mapping: "", axes });
  for (const action of ["handbrake", "boost", "clutch", "drs"] as const) {
    await hold(0, 1, stored[action].full);
    await expectButtons(page, action);
  }
  await hold(-0.2, -1, hat.rest);
  await expectToPullAway(page, 1);
});
