// The field for the user's name, and what the leaderboard has against a name.
import { adoptListedName, findOwnership } from "../store/board_names";
import { maxNameBytes, type Driver } from "../store/driver";
import { persistentStorage } from "../store/storage";
import { el, field, fill } from "../ui/dom";
import { sentence } from "../ui/text";

/** A pause in typing, after which the leaderboard is asked. */
const typingPauseMs = 300;

const claimOf = (driver: Driver): string => `${driver.publicKey} ${driver.name}`;

/** Whether the name is known to be the user's, or the user keeps it whoever owns it. */
export function isNameSettled(driver: Driver): boolean {
  return persistentStorage.get("settled-name") === claimOf(driver);
}

export function settleName(driver: Driver): void {
  persistentStorage.set("settled-name", claimOf(driver));
}

/** Null if the leaderboard would list the user's laps under this name. */
export async function boardObjection(driver: Driver): Promise<string | null> {
  const claim = claimOf(driver);
  const { owner } = await findOwnership(driver.name, driver.publicKey);
  if (owner === "same" && claim === claimOf(driver)) settleName(driver);
  const advice = "Choose another, or import your key if you have driven here before.";
  if (owner === "other") return `This name belongs to another key on the leaderboard. ${advice}`;
  if (owner !== "hidden" || isNameSettled(driver)) return null;
  return "This name is taken in a locked room. Choose another, unless you are that driver.";
}

/** Keeps the name as it is typed, and says what is wrong with it. A form waits for a valid one. */
export function nameField(driver: Driver): HTMLElement {
  const input = el("input", { value: driver.name, spellcheck: false, maxLength: maxNameBytes });
  const remark = el("small", { ariaLive: "polite" });
  let pause: ReturnType<typeof setTimeout> | undefined;

  const say = (text: string | null, look: "bad" | "warn"): void => {
    remark.className = look;
    fill(remark, text);
  };
  // Driving asks the leaderboard again, so the field says nothing if it is away.
  const askBoard = async (): Promise<void> => {
    const { name } = driver;
    const objection = await boardObjection(driver).catch(() => null);
    if (name === driver.name) say(objection, "warn");
  };
  const review = (waitMs: number): void => {
    const problem = driver.nameProblem && sentence(driver.nameProblem);
    input.setCustomValidity(problem ?? "");
    say(problem, "bad");
    clearTimeout(pause);
    if (!problem) pause = setTimeout(() => void askBoard(), waitMs);
  };
  const showListedName = (): void => {
    if (input.value.trim() === driver.name) return;
    input.value = driver.name;
    review(0);
  };

  input.oninput = () => {
    driver.rename(input.value);
    review(typingPauseMs);
  };
  review(0);
  adoptListedName(driver).then(showListedName, () => {});
  return el("div", "name-field", field("Your name", input), remark);
}
