// The page as a follower of a room's broadcast.
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { withWrongHash } from "./support/forgeries";
import { LeagueServer } from "./support/league";
import { awaitCar, control, ownCar, unlock } from "./support/pages";
import { eagerly } from "./support/programs";

interface Index {
  session_id: string;
  tick: number;
}

const race = { laps: 1000, bots: 3 };
const broadcastOf = (url: string): string => `${url}#/broadcast?room=main`;
const shownS = async (page: Page): Promise<number> => (await ownCar(page))?.timeS ?? 0;

async function awaitTime(page: Page, timeS: number): Promise<void> {
  await expect.poll(() => shownS(page), eagerly).toBeGreaterThan(timeS);
}

function setHidden(page: Page, hidden: boolean): Promise<void> {
  return page.evaluate(
    (value) => void Object.defineProperty(document, "hidden", { value, configurable: true }),
    hidden,
  );
}

test("a spectator who finds no place follows the broadcast, through all that may happen", async ({
  page,
  programs,
  relay,
}) => {
  const league = await LeagueServer.start(programs, [race]);
  const index = (): Promise<Index> => league.ask<Index>("rooms/main/live");
  const spectators = async (): Promise<number> =>
    (await league.ask<{ spectators: number }>("rooms/main")).spectators;
  const crowd = programs.chicane("bot", league.server.address, "--spectate", "--count", "64");
  await expect.poll(spectators, eagerly).toBe(64);
  relay.target = league.server.httpPort;
  await page.goto(`http://${relay.host}/#/spectate?room=main`);
  await expect(page).toHaveURL(broadcastOf(`http://${relay.host}/`));
  await expect(page.getByText("Every place for a spectator is taken")).toBeVisible();
  await crowd.stop();

  const caching = new Set<string | undefined>();
  await expect(page.getByRole("timer")).toHaveText(/^Live · [345] s behind$/);
  page.on("response", (response) => {
    if (response.url().includes("/api/")) caching.add(response.headers()["cache-control"]);
  });
  await page.getByLabel("Car to follow").selectOption({ index: 2 });
  await expect.poll(async () => (await ownCar(page))?.id, eagerly).toBe(2);

  relay.cut();
  await expect(page.getByText("The server cannot be reached")).toBeVisible();
  const stoppedS = await shownS(page);
  relay.mend();
  await awaitTime(page, stoppedS);

  await league.order("pause");
  await expect(page.getByText("Session paused")).toBeVisible();
  const paused = await index();
  await expect.poll(() => shownS(page), eagerly).toBe(Math.floor(paused.tick / 240));
  const nextHead = page.waitForResponse(/\/head-/);
  await league.order("restart");
  expect((await nextHead).url()).not.toContain(paused.session_id);
  await expect(page.getByRole("timer")).toContainText("Live");
  expect(caching).toEqual(new Set(["max-age=1", "max-age=31536000, immutable"]));
});

test("a latecomer, and a tab that was hidden, start at a keyframe with the standings", async ({
  page,
  programs,
}) => {
  const stepped = { laps: 40, bots: 3, pace: "stepped", start: "admin" };
  const league = await LeagueServer.start(programs, [stepped]);
  const pieces: string[] = [];
  page.on("request", (request) => request.url().includes("/live/") && pieces.push(request.url()));
  await page.goto(broadcastOf(league.server.url));
  await expect(page.getByText("No session is under way")).toBeVisible();

  await setHidden(page, true);
  await league.order("go");
  const result = await league.server.program.event<{
    id: string;
    ticks: number;
    standings: { name: string }[];
  }>("result");
  pieces.length = 0;
  await setHidden(page, false);
  await expect(page.getByText("The session has ended")).toBeVisible();
  expect(await shownS(page)).toBeCloseTo(result.ticks / 240, 3);
  const { standings, lap } = await page.evaluate(() => window.chicane!.hud);
  expect(standings.map(({ name }) => name)).toEqual(result.standings.map(({ name }) => name));
  expect(lap).toBeGreaterThan(30);
  expect(pieces.length).toBeLessThan(2 * 18);
  await expect(control(page, "Result")).toHaveAttribute("href", `#/result?id=${result.id}`);
});

test("a locked room's broadcast needs the password, and a forged piece is called wrong", async ({
  page,
  programs,
}) => {
  const password_file = programs.write("password", "open sesame");
  const server = await programs.serveRooms([
    { ...race, password_file },
    { name: "trial", mode: "time-trial" },
  ]);
  await page.goto(`${server.url}#/broadcast?room=trial`);
  await expect(page.getByText("This room has no broadcast")).toBeVisible();

  await page.goto(broadcastOf(server.url));
  await control(page, "Give a password").click();
  await unlock(page, "open sesame");
  await awaitCar(page);

  await page.route(/\/live\/[^/]+\/\d+-/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: await withWrongHash(await response.body()) });
  });
  await expect(page.getByText("A piece of the broadcast is wrong")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("the simulation differs");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
