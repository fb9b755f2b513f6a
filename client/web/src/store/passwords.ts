// The passwords of locked rooms. They last as long as the tab.
import { tabStorage } from "./storage";

interface KeptPassword {
  password: string;
  /** Those that it is known to open. A room that has left the server's config is in no list. */
  rooms: string[];
}

/** As many as one token can prove. */
const maxPasswords = 16;

/** One host may serve several servers, each under a path. */
const storageName = (): string => `passwords.${location.pathname}`;

const read = (): KeptPassword[] =>
  JSON.parse(tabStorage.get(storageName()) ?? "[]") as KeptPassword[];
const write = (kept: KeptPassword[]): void => tabStorage.set(storageName(), JSON.stringify(kept));

export const passwords = {
  all: (): string[] => read().map(({ password }) => password),

  ofRoom: (room: string): string | undefined =>
    read().find(({ rooms }) => rooms.includes(room))?.password,

  /** One too many pushes out the oldest. */
  keep(password: string, rooms: string[]): void {
    const known = read().find((kept) => kept.password === password)?.rooms ?? [];
    const others = read().filter((kept) => kept.password !== password);
    const newest = { password, rooms: [...new Set([...known, ...rooms])] };
    write([newest, ...others].slice(0, maxPasswords));
  },

  forget(password: string): void {
    write(read().filter((kept) => kept.password !== password));
  },

  /** The room has refused its password, which may still be another's. */
  forgetRoom(room: string): void {
    write(read().map((kept) => ({ ...kept, rooms: kept.rooms.filter((name) => name !== room) })));
  },
};
