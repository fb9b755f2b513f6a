import type { NamedKey } from "../core/calls";
import type { Core } from "../core/core";
import { persistentStorage } from "./storage";

export const maxNameBytes = 64;

/** The user's key and name. The key never leaves the browser unless the user exports it. */
export class Driver {
  constructor(private readonly core: Core) {
    this.keepKey();
  }

  get secret(): string {
    return this.keepKey();
  }

  /** Makes one at the first visit, and again if the browser's data is cleared under the page. */
  private keepKey(): string {
    const kept = persistentStorage.get("key");
    if (kept !== null) return kept;
    const { secret } = this.core.call("key_generate", {});
    persistentStorage.set("key", secret);
    return secret;
  }

  get publicKey(): string {
    return this.core.call("key_describe", { secret: this.secret }).publicKey;
  }

  /** As it was typed, so it may have a `nameProblem`. */
  get name(): string {
    return persistentStorage.get("name") ?? `Driver ${this.publicKey.slice(0, 4).toUpperCase()}`;
  }

  get nameProblem(): string | null {
    return this.problemWith(this.name);
  }

  /** The key was imported without a name, so the name is still that of the key before. */
  get hasInheritedName(): boolean {
    return persistentStorage.get("name-is-inherited") !== null;
  }

  /** Whether a name has been given to this very key. */
  get hasOwnName(): boolean {
    return persistentStorage.get("name") !== null && !this.hasInheritedName;
  }

  /** Why a server would refuse the name. */
  problemWith(name: string): string | null {
    if (name === "") return "type a name to drive under";
    if (new TextEncoder().encode(name).length > maxNameBytes) return "that name is too long";
    try {
      this.core.call("name_check", { name });
      return null;
    } catch (error) {
      return (error as Error).message;
    }
  }

  rename(text: string): void {
    persistentStorage.set("name", text.trim());
    persistentStorage.remove("name-is-inherited");
  }

  /** Keeps an inherited name, or else the stand-in that every key has. */
  keepName(): void {
    persistentStorage.remove("name-is-inherited");
  }

  /** A lap that was driven in this browser, as the lap of whoever drives in it now. */
  sign(file: Uint8Array): Uint8Array {
    if (this.nameProblem) throw new Error("your lap needs a name; give one on the Driver page");
    return this.core.call("kept_lap_sign", { file, name: this.name, secret: this.secret }).file;
  }

  /** The text of a key file. */
  exportKey(): string {
    const name = this.hasOwnName && !this.nameProblem ? this.name : "";
    return this.core.call("key_file_write", { secret: this.secret, name }).text;
  }

  /** Throws if the text is not a key file. */
  readKeyFile(text: string): NamedKey {
    return this.core.call("key_file_read", { text: text.trim() });
  }

  importKey({ secret, name }: NamedKey): void {
    if (name) this.rename(name);
    else if (secret !== this.secret) persistentStorage.set("name-is-inherited", "true");
    persistentStorage.set("key", secret);
  }
}
