// A browser may drop what it keeps for a site: Safari does after seven days without a visit. So the
// page asks it not to, and offers the export once the key has a lap to lose.
import type { Driver } from "../store/driver";
import { saveFile } from "../store/files";
import { persistentStorage } from "../store/storage";
import { actions, button, el, type Child } from "../ui/dom";

let hasAskedBrowser = false;

/** Some browsers ask the user, so it waits until the key is put to use. */
export function askBrowserToKeepKey(): void {
  if (hasAskedBrowser) return;
  hasAskedBrowser = true;
  // Only a page that came over HTTPS, or from this machine, has `navigator.storage`.
  if (isSecureContext) navigator.storage.persist().catch(() => {});
}

/** The user has a copy of the key, or wants no reminder. */
export function stopReminding(): void {
  persistentStorage.set("key-reminder", "off");
}

export function exportKey(driver: Driver): void {
  saveFile("driver.key", driver.exportKey());
  stopReminding();
}

/** Call it for any valid lap. Only menus make the offer, as a driver has no time for it. */
export function startReminding(): void {
  if (persistentStorage.get("key-reminder") === null) persistentStorage.set("key-reminder", "on");
}

const isReminding = (): boolean => persistentStorage.get("key-reminder") === "on";

/** For the menu over a race. */
export function exportOffer(driver: Driver): Child {
  return isReminding() && button("Export key to keep your laps", () => exportKey(driver));
}

export function exportReminder(driver: Driver): Child {
  if (!isReminding()) return null;
  const answer = (label: string, action: () => void): HTMLElement =>
    button(
      label,
      () => {
        action();
        banner.remove();
      },
      "small",
    );
  const banner = el(
    "aside",
    { className: "reminder", ariaLabel: "Your key" },
    el("p", {}, "Your laps belong to a key that only this browser has. Export it to keep them."),
    actions(
      answer("Export key", () => exportKey(driver)),
      answer("No thanks", stopReminding),
    ),
  );
  return banner;
}
