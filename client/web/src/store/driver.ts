import type { Core } from "../core/core";
import { persistentStorage } from "./storage";

/** As in the files of `chicane key export`. */
const keyLabel = "chicane-secret-key-1 ";

/** The user's key and name. The key never leaves the browser unless the user exports it. */
export class Driver {
  constructor(private readonly core: Core) {
    if (persistentStorage.get("key") === null)
      persistentStorage.set("key", core.call("key_generate", {}).secret);
  }

  get secret(): string {
    return persistentStorage.get("key")!;
  }

  get publicKey(): string {
    return this.core.call("key_describe", { secret: this.secret }).publicKey;
  }

  get name(): string {
    return persistentStorage.get("name") ?? `Driver ${this.publicKey.slice(0, 4).toUpperCase()}`;
  }

  /** Throws for a name that a server would refuse. */
  rename(text: string): void {
    const name = text.trim();
    this.core.call("name_check", { name });
    persistentStorage.set("name", name);
  }

  exportKey(): string {
    return `${keyLabel}${this.secret}\n`;
  }

  /** The secret in a key file. Throws if the text is not one. */
  readKeyFile(text: string): string {
    const line = text.trim();
    const version = Number(/^chicane-secret-key-(\d+) /.exec(line)?.[1]);
    if (version > 1) {
      throw new Error(`the key is of format version ${version}; this Chicane reads version 1`);
    }
    if (!line.startsWith(keyLabel)) {
      throw new Error(`not a key file; expected '${keyLabel.trim()}' and 64 hex digits`);
    }
    const secret = line.slice(keyLabel.length);
    this.core.call("key_describe", { secret });
    return secret;
  }

  replaceKey(secret: string): void {
    persistentStorage.set("key", secret);
  }
}
