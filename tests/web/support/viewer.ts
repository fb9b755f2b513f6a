// What a user does in the viewer, and the files that it is given.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { ownCar } from "./pages";
import { eagerly, sourceFolder, type Programs } from "./programs";

export const goldenFile = (name: string): string => join(sourceFolder, "tests", "golden", name);

/** Call it before the server starts. Gives the session's id. */
export function storeReplay(programs: Programs, path: string): string {
  const id = "20260314-150926-535-main";
  const folder = join(programs.folder, "data", "replays");
  mkdirSync(folder, { recursive: true });
  copyFileSync(path, join(folder, `${id}.replay`));
  return id;
}

/** As `1:23.456`, for a time that is not negative. */
export function clockText(timeS: number): string {
  return new Date(Math.round(timeS * 1000)).toISOString().slice(15, 23);
}

export const clockOf = (page: Page): Locator => page.getByRole("timer", { name: "Clock" });

export function followedName(page: Page): Promise<string | undefined> {
  return page.evaluate(() => {
    const { hud, focusId } = window.chicane ?? {};
    return hud?.standings.find(({ carId }) => carId === focusId)?.name;
  });
}

/** Waits until the picture is of this tick. */
export async function awaitTick(page: Page, tick: number): Promise<void> {
  const shown = async (): Promise<number> => ((await ownCar(page))?.timeS ?? NaN) * 240;
  await expect.poll(shown, eagerly).toBeCloseTo(tick, 3);
}
