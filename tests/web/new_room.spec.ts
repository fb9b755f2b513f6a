// Making a room on the page.
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { awaitCar, control, unlock } from "./support/pages";
import { ringTrack } from "./support/programs";

test("a visitor makes a locked room and drives in it, and its invite works until it closes", async ({
  page,
  context,
  programs,
}) => {
  const offer = [
    "[new_rooms]",
    `tracks = ["oval", ${JSON.stringify(ringTrack)}]`,
    'cars = ["gt", "rally"]',
  ];
  const server = await programs.serveConfig([{}], offer);
  await page.goto(server.url);
  await page.getByLabel("Your name").fill("Ann");
  await control(page, "New room").click();

  const form = page.getByRole("dialog", { name: "New room" });
  await form.getByLabel("Track").selectOption("ring");
  await form.getByLabel("Laps").fill("7");
  await form.getByLabel("gt").uncheck();
  await form.getByLabel("Room name").fill("<b>");
  await form.getByLabel("Password").fill("open sesame");
  await control(form, "Make the room").click();
  await expect(form.getByRole("alert")).toHaveText("Choose at least one car.");
  await form.getByLabel("rally").check();
  await control(form, "Make the room").click();
  await expect(form.getByRole("alert")).toContainText("Name: expected up to 19");
  await form.getByLabel("Room name").fill("Friday");
  await form.getByLabel("Room name").press("Enter");

  const ready = page.getByRole("dialog", { name: "Your room is ready" });
  const invite = await ready.getByLabel("Link").inputValue();
  const name = /room=(friday-\w+)$/.exec(invite)![1]!;
  await expect(ready).toContainText(`${server.address}/${name}`);
  await control(ready, "Drive").click();
  await awaitCar(page);

  const friend = await context.newPage();
  await friend.goto(invite);
  const card = friend.getByRole("region", { name });
  await unlock(card, "open sesame");
  for (const text of ["ring", "Ann", "rally", /7/]) await expect(card).toContainText(text);

  await server.program.stop("SIGKILL");
  await page.close();
  const restarted = await programs.serve();
  await friend.goto(invite.replace(server.url, restarted.url));
  await expect(friend.getByRole("alert")).toContainText(`“${name}” has closed`);
  await expect(control(friend, "New room")).toBeHidden();
});

test("a half-typed password outlasts a change to the list of rooms", async ({ page, programs }) => {
  const den = { name: "den", password_file: programs.write("password", "open sesame") };
  const server = await programs.serveConfig([den], ["[new_rooms]"]);
  await page.goto(server.url);
  const password = page.getByRole("region", { name: "den" }).getByLabel("Password");
  await password.fill("open");
  const order = { method: "POST", headers: { "Content-Type": "application/json" }, body: "{}" };
  expect((await fetch(`${server.url}api/v1/rooms`, order)).ok).toBe(true);
  await expect(page.locator(".card.room")).toHaveCount(1);
  await page.keyboard.type(" sesame");
  await expect(password).toHaveValue("open sesame");
});
