// What strangers and members see of rooms with a password.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { awaitCar, control, download, dropFile, setTrialLap, unlock } from "./support/pages";
import {
  ringTrack,
  type NativeVerdict,
  type Programs,
  type SessionResult,
} from "./support/programs";

function lockedRoom(programs: Programs, name: string, password = `${name} sesame`) {
  return { name, password_file: programs.write(`${name}.password`, `${password}\n`) };
}

const card = (page: Page, room: string) => page.getByRole("region", { name: room, exact: true });
const driveLink = (page: Page, room: string) =>
  card(page, room).getByRole("link", { name: "Drive" });

async function open(page: Page, room: string): Promise<void> {
  await unlock(card(page, room), `${room} sesame`);
  await expect(driveLink(page, room)).toBeVisible();
}

async function givePassword(page: Page, password: string): Promise<void> {
  await control(page, "Give a password").click();
  await unlock(page, password);
}

test("with every room locked, each page works, and a password opens only its own room", async ({
  page,
  context,
  programs,
}) => {
  const server = await programs.serveRooms([
    lockedRoom(programs, "cup"),
    lockedRoom(programs, "club"),
  ]);
  const sent: string[] = [];
  page.on("request", (request) => sent.push(request.url(), JSON.stringify(request.headers())));
  await page.goto(server.url);
  for (const [tab, text] of [
    ["Time trial", "shows no track without a room's password"],
    ["Leaderboard", "shows no board without a room's password"],
    ["Results", "No session has ended yet"],
    ["Rooms", "Give its password"],
  ] as const) {
    await control(page, tab).click();
    await expect(page.getByRole("main")).toContainText(text);
  }

  await unlock(card(page, "cup"), "club sesame");
  await expect(card(page, "cup").getByRole("alert")).toHaveText(
    "That password is wrong; try again.",
  );
  await open(page, "club");
  await unlock(card(page, "cup"), "barley");
  await expect(card(page, "cup").getByRole("alert")).toContainText("wrong");
  await page.reload();
  await expect(card(page, "club")).toContainText("ring");
  await control(page, "Leaderboard").click();
  await expect(page.getByRole("main")).toContainText("Nobody has set a lap here yet");
  expect(sent.join()).toContain("Bearer");
  expect(sent.join()).not.toContain("sesame");

  const other = await context.newPage();
  await other.goto(`${server.url}#/spectate?room=club`);
  await control(other, "Cancel").click();
  await expect(card(other, "club")).toContainText("locked");
  await other.goto(`${server.url}#/drive?room=club`);
  await unlock(other.getByRole("dialog"), "club sesame");
  await expect(other.getByRole("region", { name: "Paddock" })).toContainText("club · ring");
});

test("an expired token is renewed, and only a password that has changed is forgotten", async ({
  page,
  programs,
  relay,
}) => {
  const club = lockedRoom(programs, "club");
  const first = await programs.serveRooms([lockedRoom(programs, "cup"), club]);
  relay.target = first.httpPort;
  await page.goto(`http://${relay.host}/`);
  await open(page, "cup");
  await open(page, "club");

  // The page asks once as it starts, and once for its first challenge. The server sees one that it
  // does not know as expired.
  const expired = { json: { name: "", version: "", key: "", challenge: "0".repeat(32) } };
  await page.route("**/api/v1/server", (route) => route.fulfill(expired), { times: 2 });
  const refusal = page.waitForResponse((response) => response.status() === 401);
  await page.reload();
  // The browser does not always keep a response's body, so the same request is made again.
  const repeated = await page.request.fetch((await refusal).request());
  expect(await repeated.text()).toContain("expired");
  await expect(control(page, "Drive")).toHaveCount(2);

  await first.program.stop();
  relay.target = (await programs.serveRooms([lockedRoom(programs, "cup", "new"), club])).httpPort;
  await expect(card(page, "cup")).toContainText("locked");
  await expect(driveLink(page, "club")).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("cup sesame");
});

test("a password opens a private result and its files, after the room has gone", async ({
  page,
  context,
  programs,
}) => {
  const cup = lockedRoom(programs, "cup");
  const host = await programs.serve({ ...cup, laps: 1, pace: "stepped" }, "--once");
  programs.chicane("bot", host.address, "--password-file", cup.password_file);
  const { final_hash } = await host.program.event<SessionResult>("result");
  await host.program.ended;

  const server = await programs.serve();
  await page.goto(`${server.url}#/results`);
  await expect(page.getByRole("main")).toContainText("No session has ended yet");
  await givePassword(page, "cup sesame");
  await control(page, "Standings").click();
  await expect(page.getByRole("main")).toContainText(final_hash);
  expect(readFileSync(await download(page, "CSV"), "utf8")).toMatch(/^position,name.*\n1,Bot,/);
  const verdict = await programs.ask<NativeVerdict>("verify", await download(page, "Download"));
  expect(verdict.final_hash).toBe(final_hash);

  const result = page.url();
  await control(page, "Watch").click();
  await awaitCar(page);
  for (const [link, proof] of [
    [result, "CSV"],
    [page.url(), "Telemetry"],
  ] as const) {
    const other = await context.newPage();
    await other.goto(link);
    await expect(other.getByRole("alert")).toContainText("need its password");
    await givePassword(other, "cup sesame");
    await expect(control(other, proof)).toBeVisible();
    await other.close();
  }
});

for (const isPublic of [false, true]) {
  test(`an upload to a ${isPublic ? "public" : "private"} room asks for its password`, async ({
    page,
    context,
    programs,
  }) => {
    const server = await programs.serve({
      ...lockedRoom(programs, "cup"),
      damage: "full",
      public: isPublic,
    });
    const ghost = join(programs.folder, "ada.ghost");
    await programs.ask("lap", "--track", ringTrack, "--name", "Ada", "--out", ghost);
    await page.goto(server.url);
    await dropFile(page, ghost);
    await control(page, "Menu").click();
    await control(page, "Upload").click();
    await page.getByRole("dialog", { name: "Not uploaded" }).waitFor();
    await unlock(page.getByRole("dialog", { name: "Not uploaded" }), "cup sesame");
    await expect(page.getByText(/^Uploaded/)).toContainText("number 1");
    await page.goto(`${server.url}#/leaderboard`);
    expect(readFileSync(await download(page, "Download"))).toEqual(readFileSync(ghost));
    await control(page, "Watch").click();
    await awaitCar(page);

    const other = await context.newPage();
    await other.goto(page.url());
    if (!isPublic) await givePassword(other, "cup sesame");
    await awaitCar(other);
  });
}

test("a public room is shown to all, and turns away the password of another", async ({
  page,
  programs,
}) => {
  const cup = { ...lockedRoom(programs, "cup"), public: true };
  const server = await programs.serveRooms([cup, lockedRoom(programs, "club")]);
  await page.goto(server.url);
  await open(page, "club");
  await driveLink(page, "cup").click();
  await page.getByRole("dialog").waitFor();
  await unlock(page.getByRole("dialog"), "club sesame");
  await expect(page.getByRole("alert")).toContainText("The password is wrong");
  await control(page, "Try again").click();
  await unlock(page.getByRole("dialog"), "cup sesame");
  await expect(page.getByRole("region", { name: "Paddock" })).toContainText("cup · ring");
  await page.goto(`${server.url}#/drive?room=club`);
  await expect(page.getByRole("region", { name: "Paddock" })).toContainText("club · ring");
});

test("a best lap on a private track outlasts the password", async ({ page, context, programs }) => {
  const server = await programs.serve(lockedRoom(programs, "cup"));
  await page.goto(`${server.url}#/trials`);
  await givePassword(page, "cup sesame");
  await control(page, "Drive").click();
  await setTrialLap(page);
  const trial = page.url();

  const other = await context.newPage();
  await other.goto(`${server.url}#/trials`);
  await control(other, "Verify").click();
  await expect(other.getByRole("dialog")).toContainText(/Verified.*ring/);
  await other.goto(trial);
  await expect(other.getByRole("alert")).toContainText("need its password");
});
