// A whole season, as a league would run it.
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { adminToken, card, confirm, lineWith, signIn, tomlTable } from "./support/league";
import { awaitCar, control, keepLapping, ownCar } from "./support/pages";
import { buildFolder, eagerly, ringTrack, type Program, type Programs } from "./support/programs";
import { clockText } from "./support/viewer";

const points = [10, 6];
const fastestLapPoints = 1;
const person = "Ada";
const bots = [
  { name: "Bea", carClass: "GT", skill: "pro" },
  { name: "Cy", carClass: "Club", skill: "pro" },
  { name: "Di", carClass: "Club", skill: "novice" },
];
const classes = {
  GT: [person, "Bea"],
  Club: ["Cy", "Di"],
};

interface Listening {
  port: number;
  http_port: number;
  url: string;
  key: string;
}

interface Facts {
  classification: { name: string; laps: number; best_lap_s: number | null }[];
  resumes: { tick: number; time_s: number }[];
}

interface Room {
  round: number;
  hold: string;
  paused: boolean;
  session_id: string | null;
  standings: { ticks: number }[];
}

function startServer(programs: Programs, ports = { port: 0, http_port: 0 }): Program {
  const config = [
    `port = ${ports.port}`,
    `http_port = ${ports.http_port}`,
    'data = "data"',
    'admin_token_file = "admin-token"',
    tomlTable("room", { tracks: [ringTrack], cars: ["gt", "rally"], damage: "off", laps: 1 }),
    "wait_for = 4",
    "closed = true",
    tomlTable("championship", { name: "winter", points, fastest_lap_points: fastestLapPoints }),
    tomlTable("championship.class", { name: "GT", cars: ["gt"] }),
    tomlTable("championship.class", { name: "Club", cars: ["rally"] }),
    tomlTable("championship.round", {}),
    tomlTable("championship.round", { grid: "reversed-standings" }),
    tomlTable("championship.round", { grid: "standings" }),
  ];
  programs.write("admin-token", adminToken);
  const file = programs.write("server.toml", config.join("\n"));
  return programs.start(join(buildFolder, "bin", "chicane-server"), "--config", file, "--json");
}

/** The rules of docs/championships.md, from what the replays alone say. */
function expectedTable(races: Facts[], disqualified: (string | null)[]): object[] {
  return Object.entries(classes).flatMap(([name, drivers]) => {
    const rows = drivers.map((driver) => ({ driver, points: 0, places: [] as number[] }));
    races.forEach(({ classification }, round) => {
      const scorers = classification.filter(
        (row) => drivers.includes(row.name) && row.laps > 0 && row.name !== disqualified[round],
      );
      const fastestS = Math.min(...scorers.map((row) => row.best_lap_s ?? Infinity));
      for (const row of rows) {
        const place = scorers.findIndex((scorer) => scorer.name === row.driver);
        row.points += points[place] ?? 0;
        row.points += scorers[place]?.best_lap_s === fastestS ? fastestLapPoints : 0;
        row.places.push(place < 0 ? drivers.length : place);
      }
    });
    type Row = (typeof rows)[number];
    const count = (row: Row, place: number) => row.places.filter((one) => one === place).length;
    rows.sort(
      (a, b) =>
        b.points - a.points ||
        count(b, 0) - count(a, 0) ||
        count(b, 1) - count(a, 1) ||
        a.places.at(-1)! - b.places.at(-1)!,
    );
    return rows.map((row, index) => ({
      position: index + 1,
      name: row.driver,
      class: name,
      points: row.points,
    }));
  });
}

async function signUpEverybody(page: Page, steward: Page, programs: Programs, url: string) {
  await page.goto(`${url}#/championship?name=winter`);
  await card(page, "Sign up").getByLabel("Name").fill(person);
  await card(page, "Sign up").getByLabel("Class").selectOption("GT");
  await control(card(page, "Sign up"), "Sign up").click();
  for (const { name, carClass } of bots) {
    await programs.ask("sign-up", url, "winter", "--name", name, "--class", carClass);
  }
  await steward.goto(`${url}#/control`);
  await signIn(steward);
  for (const name of Object.values(classes).flat()) {
    await confirm(lineWith(card(steward, "Sign-ups for winter"), name), "Approve");
  }
}

test("a season survives a kill and a disqualification, and its table and its audit are right", async ({
  page,
  context,
  programs,
}) => {
  const first = startServer(programs);
  const server = await first.event<Listening>("listening");
  const { url } = server;
  const room = async () => (await (await fetch(`${url}api/v1/rooms/main`)).json()) as Room;
  const ticks = async () => (await room()).standings[0]?.ticks ?? 0;
  const ids: string[] = [];
  const awaitRound = async (round: number): Promise<void> => {
    await expect.poll(room, eagerly).toMatchObject({ round, session_id: expect.any(String) });
    ids.push((await room()).session_id!);
  };
  const factsOf = (id: string) =>
    programs.ask<Facts>("results", join("data", "replays", `${id}.replay`));

  const steward = await context.newPage();
  await signUpEverybody(page, steward, programs, url);
  const remote = bots.map(({ name, skill }) =>
    programs.chicane("bot", `127.0.0.1:${server.port}`, "--name", name, "--skill", skill),
  );
  await page.bringToFront();
  await page.goto(url);
  await control(page, "Drive").click();
  await awaitCar(page);
  await keepLapping(page);
  await awaitRound(1);

  await awaitRound(2);
  await expect.poll(ticks, eagerly).toBeGreaterThan(6 * 240);
  const [killedAt, car] = [await ticks(), (await ownCar(page))!.id];
  await first.stop("SIGKILL");
  await startServer(programs, server).event("listening");
  await expect.poll(ticks, eagerly).toBeGreaterThan(killedAt + 240);
  expect((await room()).session_id).toBe(ids[1]);
  expect((await ownCar(page))!.id).toBe(car);

  await awaitRound(3);
  const resumed = await factsOf(ids[1]!);
  expect(resumed.resumes).toHaveLength(1);
  expect(resumed.resumes[0]!.tick).toBeGreaterThanOrEqual(killedAt - 2 * 240);
  const winner = resumed.classification[0]!.name;
  await programs.ask(
    ...["admin", "disqualify", url, winner, "--result", ids[1]!],
    ...["--reason", "Underweight", "--token-file", "admin-token"],
  );
  await expect.poll(room, eagerly).toMatchObject({ hold: "finished" });
  for (const bot of remote) {
    await bot.ended;
    expect(bot.status, bot.log).toBe(0);
  }

  const expected = expectedTable(await Promise.all(ids.map(factsOf)), [null, winner, null]);
  const standings = programs.chicane("standings", url, "winter");
  await standings.ended;
  expect(standings.lines()).toMatchObject(expected);
  await steward.goto(`${url}#/championship?name=winter`);
  await expect(steward.getByText("final", { exact: true })).toBeVisible();
  await expect(steward.getByRole("row").filter({ hasText: winner }).first()).toContainText("DSQ");
  const resumedS = resumed.resumes[0]!.time_s;
  await steward.goto(`${url}#/watch?replay=${ids[1]}&t=${resumedS}`);
  await control(steward, "Incidents").click();
  await expect(control(steward, /Resumed after/)).toContainText(clockText(resumedS));

  const audit = programs.chicane("audit", url, "--key", server.key);
  await audit.ended;
  expect(audit.status, audit.output).toBe(0);
  const checks = audit.lines<{ kind: string; id: string; agrees: boolean | null }>();
  expect(checks.filter(({ agrees }) => !agrees)).toEqual([]);
  expect(checks.map(({ id }) => id)).toEqual(expect.arrayContaining([...ids, "main", "winter"]));
});
