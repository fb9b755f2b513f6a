// A server with an admin, and what a test does to it behind the page's back.
import { createPrivateKey, createPublicKey, sign } from "node:crypto";
import { expect, type Locator, type Page } from "@playwright/test";
import { control } from "./pages";
import { eagerly, type Programs, type Server } from "./programs";

export const adminToken = "a-token-for-the-stewards-of-this-test";

/** Each would run, or change the page, if it were parsed. */
export const hostile = {
  driver: "<img src=x onerror=alert(1)>",
  rival: "</td><b>שלום 1",
  team: '"><script>alert(2)</script>',
  title: "<i>Winter</i> & Co",
  reason: "<a href=//x>cut</a> the chicane",
};

export interface RoomState {
  session_id: string | null;
  session: string;
  round: number | null;
  hold: string;
  paused: boolean;
  standings: { name: string; key: string; penalty_s: number; status: string }[];
}

type TomlValue = string | number | Date | string[] | number[];

function tomlText(value: TomlValue): string {
  return value instanceof Date ? value.toISOString().replace(".000", "") : JSON.stringify(value);
}

/** One of an array of tables. */
export function tomlTable(name: string, keys: Record<string, TomlValue>): string {
  const lines = Object.entries(keys).map(([key, value]) => `${key} = ${tomlText(value)}`);
  return [`[[${name}]]`, ...lines].join("\n");
}

/** RFC 8410's wrapping of a bare Ed25519 secret. */
const pkcs8Prefix = "302e020100300506032b657004220420";

export class LeagueServer {
  constructor(readonly server: Server) {}

  static async start(
    programs: Programs,
    rooms: Parameters<Programs["serveRooms"]>[0],
    ...tables: string[]
  ): Promise<LeagueServer> {
    const tokenFile = programs.write("admin-token", adminToken);
    return new LeagueServer(
      await programs.serveConfig(rooms, tables, "--admin-token-file", tokenFile),
    );
  }

  /** A GET, or with a body a POST. */
  async ask<Answer>(path: string, body?: object): Promise<Answer> {
    const response = await fetch(`${this.server.url}api/v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${adminToken}` },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    expect(response.ok, `${path}: ${text}`).toBe(true);
    return JSON.parse(text) as Answer;
  }

  /** Tries until the room is ready for it. */
  async order(name: string, fields: object = {}): Promise<void> {
    await expect(() => this.ask(`admin/${name}`, fields)).toPass({ intervals: [300] });
  }

  room(): Promise<RoomState> {
    return this.ask("rooms/main");
  }

  /** Of the session that is under way, once the routes have heard of it. */
  async sessionId(): Promise<string> {
    let id: string | null = null;
    await expect.poll(async () => (id = (await this.room()).session_id), eagerly).not.toBeNull();
    return id!;
  }

  async awaitRoom(state: Partial<RoomState>): Promise<void> {
    await expect.poll(() => this.room(), eagerly).toMatchObject(state);
  }

  async awaitDrivers(count: number): Promise<void> {
    const drivers = async () => (await this.ask<{ drivers: unknown[] }>("rooms/main")).drivers;
    await expect.poll(drivers, eagerly).toHaveLength(count);
  }

  /** As the driver with this secret, in hex. */
  async sendSigned(secret: string, purpose: string, path: string, fields: object): Promise<void> {
    const der = Buffer.from(pkcs8Prefix + secret, "hex");
    const pair = createPrivateKey({ key: der, format: "der", type: "pkcs8" });
    const key = createPublicKey(pair).export({ format: "der", type: "spki" }).toString("hex");
    const { challenge } = await this.ask<{ challenge: string }>("server");
    const statement = JSON.stringify({ ...fields, challenge });
    const signature = sign(null, Buffer.from(`${purpose}\0${statement}`), pair).toString("hex");
    await this.ask(path, { statement, key: key.slice(-64), signature });
  }
}

export function card(page: Page, title: string): Locator {
  return page.getByRole("region", { name: title, exact: true });
}

/** The item or the row that holds this text. */
export function lineWith(place: Locator, text: string): Locator {
  return place.locator("li, tbody tr").filter({ hasText: text });
}

export function cellsOf(table: Locator): Promise<(string | null)[][]> {
  return table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
}

export async function signIn(page: Page, token = adminToken): Promise<void> {
  await page.getByLabel("Admin token").fill(token);
  await control(page, "Sign in").click();
}

/** Presses a button, fills in its dialog by the fields' labels, and confirms it. */
export async function confirm(
  place: Locator,
  name: string,
  fields: Record<string, string> = {},
): Promise<void> {
  await control(place, name).click();
  const dialog = place.page().getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
  await control(dialog, name).click();
  await expect(dialog).toBeHidden();
}

/** No hostile text has become an element, and nothing is wider than a phone. */
export async function expectSound(page: Page): Promise<void> {
  await expect(page.locator("#app").locator("img, script, b, i, a[href='//x']")).toHaveCount(0);
  await page.setViewportSize({ width: 360, height: 640 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.setViewportSize(desktop);
}

/** At no width does a table drop a cell, or push one out of sight. */
export async function expectNothingHidden(page: Page): Promise<void> {
  const lostCells = () =>
    [...document.querySelectorAll("td:not(:empty)")].flatMap((cell) => {
      const { width, right } = cell.getBoundingClientRect();
      const isLost = width === 0 || right > cell.closest("section")!.getBoundingClientRect().right;
      return isLost ? [cell.textContent] : [];
    });
  for (const width of [360, 667, 900]) {
    await page.setViewportSize({ width, height: 640 });
    expect(await page.evaluate(lostCells), `at ${width} px`).toEqual([]);
  }
  await page.setViewportSize(desktop);
}

export const desktop = { width: 1200, height: 800 };
