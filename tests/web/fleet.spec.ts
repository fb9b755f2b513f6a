// A fleet from end to end: two game servers under Agones and a front, on one PostgreSQL.
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { adminToken } from "./support/league";
import { startTlsProxy, type Relay } from "./support/network";
import { awaitCar, control, keepLapping } from "./support/pages";
import {
  buildFolder,
  eagerly,
  ringTrack,
  sourceFolder,
  type Program,
  type Programs,
} from "./support/programs";

interface Cluster {
  database: string;
  /** Of `[new_rooms]`, which lead to the allocator. */
  keys: string;
  pods: { sidecar: number; game: number }[];
}

interface Raced {
  id: string;
  complete: boolean;
  final_hash: string;
  standings: { name: string; status: string }[];
}

interface Leader {
  laps: number;
  ticks: number;
}

const serverProgram = join(buildFolder, "bin", "chicane-server");

function startCluster(programs: Programs): Program {
  const path = `PYTHONPATH=${join(sourceFolder, "tests", "support")}`;
  const script = join(sourceFolder, "tests", "fleet", "cluster.py");
  return programs.start("env", path, "python3", "-B", script);
}

/** As in docker/kubernetes, all servers have one config and one key. */
function writeConfig(programs: Programs, { database, keys }: Cluster, url: string): string[] {
  programs.write("fleet.key", `chicane-secret-key-1 ${"2a".repeat(32)}\n`);
  programs.write("admin-token", adminToken);
  const config = `
    database = "${database}"
    key_file = "fleet.key"
    admin_token_file = "admin-token"
    public_url = "${url}"
    http_port = 0
    no_rooms = true
    [new_rooms]
    tracks = [${JSON.stringify(ringTrack)}]
    damage = "off"
    laps = 1
    wait_for = 2
    max_rooms = 1
    ${keys}`;
  return ["--json", "--config", programs.write("fleet.toml", config)];
}

async function startFleet(programs: Programs, cluster: Program, relay: Relay) {
  const places = await cluster.event<Cluster>("up");
  const flags = writeConfig(programs, places, `https://${relay.host}/league/`);
  const [drained, killed] = places.pods.map(({ sidecar, game }) =>
    programs.start(
      ...["env", `AGONES_SDK_HTTP_PORT=${sidecar}`, serverProgram],
      ...[...flags, "--agones", "--port", `${game}`, "--data-pool", "spool"],
    ),
  ) as [Program, Program];
  const front = await programs
    .start(serverProgram, ...flags, "--port", "0", "--data", "front")
    .event<{ port: number; http_port: number; url: string; key: string }>("listening");
  relay.target = await startTlsProxy(programs, front.http_port);
  await cluster.event("ready");
  return { flags, drained, killed, front };
}

/** Gives the room's name, and leaves the dialog that leads into it open. */
async function makeRoom(page: Page, url: string): Promise<string> {
  await page.goto(url);
  await page.getByLabel("Your name").fill("Ann");
  await control(page, "New room").click();
  await control(page, "Make the room").click();
  return /room=([\w-]+)/.exec(await madeRoom(page).getByLabel("Link").inputValue())![1]!;
}

function madeRoom(page: Page): Locator {
  return page.getByRole("dialog", { name: "Your room is ready" });
}

test("a fleet makes rooms, loses both its game servers, and keeps every result", async ({
  page,
  programs,
  relay,
}) => {
  const cluster = startCluster(programs);
  try {
    const { flags, drained, killed, front } = await startFleet(programs, cluster, relay);
    const direct = `http://127.0.0.1:${front.http_port}/`;
    const get = async <Answer>(path: string) =>
      (await (await fetch(`${direct}api/v1/${path}`)).json()) as Answer;
    const runningIn = async (room: string) =>
      (await get<{ session_id?: string }>(`rooms/${room}`)).session_id ?? null;
    const joinBots = (room: string, ...more: string[]) =>
      programs.chicane(
        "bot",
        `127.0.0.1:${front.port}/${room}`,
        "--server-key",
        front.key,
        ...more,
      );

    const room = await makeRoom(page, front.url);
    const answer = await fetch(`${direct}api/v1/rooms`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ laps: 2 }),
    });
    const otherRoom = ((await answer.json()) as { name: string }).name;
    joinBots(otherRoom, "--count", "2", "--name", "Team");
    const bot = joinBots(room, "--name", "Bob");
    await control(madeRoom(page), "Drive").click();
    await awaitCar(page);
    await keepLapping(page);

    await expect.poll(() => runningIn(room), eagerly).not.toBeNull();
    const stopped = drained.stop("SIGTERM");

    const other = await killed.event<Raced>("result");
    await expect.poll(async () => (await runningIn(otherRoom)) ?? other.id).not.toBe(other.id);
    const interrupted = (await runningIn(otherRoom))!;
    const leader = async () =>
      (await get<{ standings: Leader[] }>(`rooms/${otherRoom}`)).standings[0];
    await expect.poll(leader, eagerly).toMatchObject({ laps: 1 });
    // A session needs a lap to have results, and a kill takes its replay's last second.
    const { ticks } = (await leader())!;
    await expect
      .poll(async () => (await leader())?.ticks, eagerly)
      .toBeGreaterThan(ticks + 2 * 240);
    await killed.stop("SIGKILL");

    await stopped;
    expect(drained.status, drained.log).toBe(0);
    const race = await drained.event<Raced>("result");
    expect(race.complete).toBe(true);
    expect(race.standings.map(({ name, status }) => `${name} ${status}`).sort()).toEqual([
      "Ann finished",
      "Bob finished",
    ]);
    await bot.ended;
    expect(bot.lines()).toMatchObject([{ final_hash: race.final_hash, hash_mismatches: 0 }]);
    expect(await cluster.event("shutdown")).toMatchObject({
      allocated: ["drained", "killed"],
      states: ["Scheduled", "RequestReady", "Ready", "Allocated", "Shutdown"],
    });

    const listed = async () =>
      (await get<{ results: { id: string }[] }>("results")).results.map(({ id }) => id).sort();
    expect(await listed()).toEqual([race.id, other.id].sort());
    const courier = programs.start(serverProgram, ...flags, "--deliver", "--data-pool", "spool");
    await courier.ended;
    expect(courier.status, courier.log).toBe(0);
    expect(await listed()).toEqual([race.id, other.id, interrupted].sort());

    const winner = other.standings[0]!.name;
    await programs.ask(
      ...["admin", "disqualify", direct, winner],
      ...["--result", other.id, "--token-file", "admin-token"],
    );
    await page.goto(`${front.url}#/result?id=${other.id}`);
    await expect(page.getByRole("row").filter({ hasText: winner }).first()).toContainText(
      "disqualified",
    );

    const audit = programs.chicane("audit", direct, "--key", front.key);
    await audit.ended;
    expect(audit.status, audit.output).toBe(0);
    const checks = audit.lines<{ id: string; agrees: boolean | null }>();
    expect(checks.filter(({ agrees }) => !agrees)).toEqual([]);
    expect(checks.map(({ id }) => id)).toEqual(
      expect.arrayContaining([race.id, other.id, interrupted, otherRoom]),
    );
    await expect.poll(() => get("rooms")).toMatchObject({ rooms: [] });
  } finally {
    await cluster.stop();
  }
});
