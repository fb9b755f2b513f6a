// The admin token. It lasts as long as the tab.
import { tabStorage } from "./storage";

/** One host may serve several servers, each under a path. */
const storageName = (): string => `admin-token.${location.pathname}`;

export const adminToken = {
  get: (): string | null => tabStorage.get(storageName()),
  keep: (token: string): void => tabStorage.set(storageName(), token),
  forget: (): void => tabStorage.remove(storageName()),
};
