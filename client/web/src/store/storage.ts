/** Text that the browser keeps. Where it refuses to, the text lasts until the page is closed. */
export class BrowserStorage {
  private readonly known = new Map<string, string>();

  constructor(private readonly storage: () => Storage) {}

  get(name: string): string | null {
    try {
      return this.storage().getItem(`chicane.${name}`) ?? this.known.get(name) ?? null;
    } catch {
      return this.known.get(name) ?? null;
    }
  }

  set(name: string, value: string): void {
    try {
      this.storage().setItem(`chicane.${name}`, value);
    } catch {
      this.known.set(name, value);
    }
  }

  remove(name: string): void {
    this.known.delete(name);
    try {
      this.storage().removeItem(`chicane.${name}`);
    } catch {
      // A browser that refuses has kept nothing.
    }
  }
}

export const persistentStorage = new BrowserStorage(() => localStorage);
/** Outlives a reload, but not the tab. */
export const tabStorage = new BrowserStorage(() => sessionStorage);
