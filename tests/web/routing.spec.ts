import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { adminToken, card, LeagueServer } from "./support/league";
import { startTlsProxy } from "./support/network";
import { control, driveOff, ownCar, unlock } from "./support/pages";
import { withPostgres } from "./support/postgres";
import { eagerly, Programs, ringTrack, type Server } from "./support/programs";

function room(name: string): string {
  const keys = `tracks = [${JSON.stringify(ringTrack)}]\nlaps = 100\nwait_for = 1`;
  return `[[room]]\nname = "${name}"\n${keys}\n`;
}

async function driversOn({ url }: Server): Promise<string[]> {
  const { drivers } = (await (await fetch(`${url}api/v1/rooms/main`)).json()) as {
    drivers: { name: string }[];
  };
  return drivers.map(({ name }) => name);
}

test("through TLS and a front, a driver finds a room among many, and keeps its car there", async ({
  page,
  programs,
  relay,
}) => {
  const hosts = ["east", "west"].map((name) => new Programs(join(programs.folder, name)));
  await withPostgres(programs, async (database) => {
    const url = `https://${relay.host}/league/`;
    const shared = ["--database", database];
    const password = JSON.stringify(programs.write("password", "let me in, please"));
    const spare = Array.from({ length: 50 }, (_, n) => room(`spare-${n}`));
    const serve = (host: Programs, name: string, ...rooms: string[]): Promise<Server> =>
      host.serveFile(host.write("server.toml", `name = "${name}"\n${rooms.join("")}`), ...shared);
    const den = `${room("den")}password_file = ${password}\n`;
    const east = await serve(hosts[0]!, "East", room("main"), den, ...spare);
    const west = await serve(hosts[1]!, "West", room("main"));
    const front = await programs.serveRooms([], ...shared, "--no-rooms", "--public-url", url);
    relay.target = await startTlsProxy(programs, front.httpPort);

    await page.goto(url);
    await expect(page.getByText("1 to 50 of 53")).toBeVisible();
    await unlock(page.getByRole("region", { name: "den" }), "let me in, please");
    await expect(page.getByRole("region", { name: "den" })).toContainText("East");
    await page.getByLabel("Your name").fill("Ada");
    await page.getByLabel("Find a room").fill("west");
    await expect(page.locator(".card.room")).toHaveCount(1);
    await control(page, "Drive").click();
    await driveOff(page);
    await expect.poll(() => driversOn(west), eagerly).toEqual(["Ada"]);

    const { id } = (await ownCar(page))!;
    const link = () => page.evaluate(() => window.chicane?.hud.connection?.state);
    relay.cut();
    await expect.poll(link, eagerly).toBe("reconnecting");
    relay.mend();
    await expect.poll(link, eagerly).toBe("connected");
    await expect.poll(async () => (await ownCar(page))?.id, eagerly).toBe(id);
    expect(await driversOn(east)).toEqual([]);
  }).finally(() => Promise.all(hosts.map((host) => host.stopAll())));
});

test("a spectator is shown no result from a room of the same name on another server", async ({
  page,
  programs,
}) => {
  const hosts = ["east", "west"].map((name) => new Programs(join(programs.folder, name)));
  await withPostgres(programs, async (database) => {
    const serve = async (host: Programs): Promise<LeagueServer> => {
      const flags = ["--database", database, "--admin-token-file", host.write("token", adminToken)];
      const rooms = [{ laps: 100, start: "admin", bots: 1 }];
      return new LeagueServer(await host.serveRooms(rooms, ...flags));
    };
    const [east, west] = [await serve(hosts[0]!), await serve(hosts[1]!)];
    const begin = async (league: LeagueServer): Promise<string> => {
      await league.order("go");
      const id = await league.sessionId();
      // A session in which nothing has happened is not stored.
      await league.order("penalise", { driver: "House 1", penalty_s: 5 });
      return id;
    };
    const newest = async (): Promise<string | undefined> => {
      const response = await fetch(`${east.server.url}api/v1/results?limit=1`);
      return ((await response.json()) as { results: { id: string }[] }).results[0]?.id;
    };
    let showResults = (): void => undefined;
    const bothHaveEnded = new Promise<void>((resolve) => (showResults = resolve));
    await page.route("**/api/v1/results?*", (route) => bothHaveEnded.then(() => route.continue()));

    await page.goto(`${east.server.url}#/spectate?room=main`);
    await expect(card(page, "Paddock")).toContainText("Waiting for an admin");
    const watched = await begin(east);
    await expect(card(page, "Paddock")).toBeHidden();
    const other = await begin(west);
    await east.order("restart");
    await expect.poll(newest, eagerly).toBe(watched);
    await west.order("restart");
    await expect.poll(newest, eagerly).toBe(other);
    showResults();
    await expect(control(page, "Full result")).toHaveAttribute("href", `#/result?id=${watched}`);
  }).finally(() => Promise.all(hosts.map((host) => host.stopAll())));
});
