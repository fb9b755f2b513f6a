// Drivers, with their keys and laps, on the command line and in the page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { control } from "./pages";
import { ringTrack, type Programs, type Server } from "./programs";

export interface NativeLap {
  path: string;
  lap_s: number;
  track_id: string;
  car_id: string;
  signer: string;
}

export async function describeLap(programs: Programs, path: string): Promise<NativeLap> {
  return { path, ...(await programs.ask<Omit<NativeLap, "path">>("verify", path)) };
}

/** A lap of the ring, signed with the command line's key. */
export async function nativeLap(programs: Programs, name: string): Promise<NativeLap> {
  const path = join(programs.folder, `${name}.ghost`);
  await programs.ask("lap", "--track", ringTrack, "--name", name, "--out", path);
  return describeLap(programs, path);
}

/** The server needs a room with full damage. */
export async function listedLap(
  programs: Programs,
  server: Server,
  name: string,
): Promise<NativeLap> {
  const lap = await nativeLap(programs, name);
  await programs.ask("upload", server.url, lap.path);
  return lap;
}

export async function importKey(page: Page, path: string): Promise<void> {
  await control(page, "Driver").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    control(page, "Import a key").click(),
  ]);
  await chooser.setFiles(path);
  await control(page, "Replace").click();
}

/** Stores a lap as the first release did. `settings` are the damage, ABS and TCS of its board. */
export async function keepLap(
  page: Page,
  lap: NativeLap,
  names: { track: string; car: string },
  settings = "full-true-true",
): Promise<void> {
  const id = `${lap.track_id}-${lap.car_id}-${settings}`;
  const kept = { id, ...names, lapS: lap.lap_s, file: [...readFileSync(lap.path)] };
  await page.evaluate(async (kept) => {
    const opening = indexedDB.open("chicane");
    opening.onupgradeneeded = () => opening.result.createObjectStore("best-laps");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const change = opening.result.transaction("best-laps", "readwrite");
    change.objectStore("best-laps").put({ ...kept, file: new Uint8Array(kept.file) }, kept.id);
    await new Promise((resolve) => (change.oncomplete = resolve));
  }, kept);
}

/** The line of the ghost in a time trial's standings. */
export function ghostName(page: Page): Promise<string | undefined> {
  return page.evaluate(
    () => window.chicane?.hud.standings.find(({ name }) => name.endsWith("(ghost)"))?.name,
  );
}
