// The settings that are switched during a race, each of which has two values.
import { persistentStorage } from "./storage";

interface Switch {
  label: string;
  /** Its name in the browser's storage. */
  key: string;
  /** For false and for true. */
  words: [string, string];
  initially?: boolean;
}

const table = {
  mute: { label: "Sound", key: "muted", words: ["on", "off"] },
  manual: { label: "Gears", key: "manual", words: ["automatic", "manual"] },
  absOff: { label: "ABS", key: "absOff", words: ["on", "off"] },
  tcsOff: { label: "TCS", key: "tcsOff", words: ["on", "off"] },
  line: { label: "Racing line", key: "racingLine", words: ["off", "on"] },
  mirror: { label: "Mirror", key: "mirror", words: ["off", "on"], initially: true },
  rumble: { label: "Rumble", key: "rumble", words: ["off", "on"], initially: true },
} satisfies Record<string, Switch>;

export type SwitchName = keyof typeof table;
export const switchNames = Object.keys(table) as SwitchName[];

function isStoredOn({ key, initially = false }: Switch): boolean {
  return (persistentStorage.get(key) ?? String(initially)) === "true";
}

/** They are read once, so that a change in another tab does not reach a race in this one. */
export class Switches {
  private readonly set = new Set(switchNames.filter((name) => isStoredOn(table[name])));

  is(name: SwitchName): boolean {
    return this.set.has(name);
  }

  flip(name: SwitchName): void {
    if (!this.set.delete(name)) this.set.add(name);
    persistentStorage.set(table[name].key, String(this.is(name)));
  }

  /** Such as `ABS: off`. */
  describe(name: SwitchName): string {
    const { label, words } = table[name];
    return `${label}: ${words[this.is(name) ? 1 : 0]}`;
  }
}
