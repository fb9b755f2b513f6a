// Orders about one driver. Each names the driver's key, and a decision names its session's id.
import { actions, button, dotted, el, field, type Child } from "../ui/dom";
import type { Person } from "./admin_api";
import { reasonField, type Steward } from "./steward";

export interface JudgedSession {
  id: string;
  /** As `Race at oval`. */
  title: string;
  /** It is a race with a pit lane, and is still running. */
  hasDriveThroughs?: boolean;
}

/** Two keys may have had one name, so it shows the key's start too. */
export function subjectLine({ name, key }: Person, ...more: Child[]): HTMLElement {
  return el("p", {}, dotted(el("strong", {}, name), el("code", {}, key.slice(0, 6)), ...more));
}

function askPenalty(steward: Steward, driver: Person, session: JudgedSession): void {
  const seconds = el("input", { type: "number", step: "any", required: true });
  const [reasonBox, reason] = reasonField();
  const content = [
    subjectLine(driver, session.title),
    field("Seconds", seconds),
    el("small", "quiet", "It may have a fraction. Below zero, it takes back a penalty."),
    reasonBox,
  ];
  steward.confirm("Give a penalty", "Penalise", content, () =>
    steward.order("penalise", {
      room: steward.room,
      result: session.id,
      driver: driver.key,
      penalty_s: seconds.valueAsNumber,
      reason: reason(),
    }),
  );
}

function askDisqualification(steward: Steward, driver: Person, session: JudgedSession): void {
  const [reasonBox, reason] = reasonField();
  const note = el(
    "p",
    "quiet",
    "The driver goes last. You can withdraw it, but it stays on record.",
  );
  const content = [subjectLine(driver, session.title), note, reasonBox];
  steward.confirm("Disqualify?", "Disqualify", content, () =>
    steward.order("disqualify", {
      room: steward.room,
      result: session.id,
      driver: driver.key,
      reason: reason(),
    }),
  );
}

function askDriveThrough(steward: Steward, driver: Person, session: JudgedSession): void {
  const [reasonBox, reason] = reasonField();
  const note = el("p", "quiet", "It turns into time unless it is served. You cannot withdraw it.");
  const content = [subjectLine(driver, session.title), note, reasonBox];
  steward.confirm("Order a drive-through?", "Drive-through", content, async () => {
    await steward.checkStillIn(session.id);
    await steward.order(
      "drive-through",
      { room: steward.room, driver: driver.key, reason: reason() },
      `${driver.name} has a drive-through to serve.`,
    );
  });
}

export function rulingButtons(
  steward: Steward,
  driver: Person & { status: string },
  session: JudgedSession,
): HTMLElement {
  const disqualify = button(
    "Disqualify",
    () => askDisqualification(steward, driver, session),
    "small",
  );
  disqualify.disabled = driver.status === "disqualified";
  const driveThrough = button(
    "Drive-through",
    () => askDriveThrough(steward, driver, session),
    "small",
  );
  driveThrough.disabled = driver.status !== "racing";
  return actions(
    button("Penalise", () => askPenalty(steward, driver, session), "small"),
    session.hasDriveThroughs && driveThrough,
    disqualify,
  );
}

function askKick(steward: Steward, driver: Person): void {
  const [reasonBox, reason] = reasonField();
  const note = el("p", "quiet", "The driver loses the car for good, but may join again.");
  steward.confirm("Kick?", "Kick", [subjectLine(driver), note, reasonBox], () =>
    steward.order(
      "kick",
      { room: steward.room, driver: driver.key, reason: reason() },
      `Kicked ${driver.name}.`,
    ),
  );
}

function askBan(steward: Steward, driver: Person): void {
  const [reasonBox, reason] = reasonField();
  const note = el("p", "quiet", "The key is put out of every room, until you lift the ban.");
  // `chicane admin unban NAME` looks for the name at the start of the comment.
  const comment = (): string => [driver.name, reason()].filter(Boolean).join(": ");
  steward.confirm("Ban?", "Ban", [subjectLine(driver), note, reasonBox], () =>
    steward.order("ban", { target: driver.key, reason: comment() }, `Banned ${driver.name}.`),
  );
}

export function conductButtons(steward: Steward, driver: Person, isMuted: boolean): Child[] {
  const toggleMute = (): Promise<void> =>
    steward.order(
      isMuted ? "unmute" : "mute",
      { room: steward.room, driver: driver.key },
      `${isMuted ? "Unmuted" : "Muted"} ${driver.name}.`,
    );
  return [
    button(isMuted ? "Unmute" : "Mute", toggleMute, "small"),
    button("Kick", () => askKick(steward, driver), "small"),
    button("Ban", () => askBan(steward, driver), "small bad"),
  ];
}
