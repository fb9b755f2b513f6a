// What the leaderboard knows of a driver's name. A file or a room can hold any name, but the board
// gives each name to one key.
import { api, ifAnswered, type Entry } from "../api";
import type { Entrant, Proof } from "../core/calls";
import type { Driver } from "./driver";

/** `hidden`: the owner has no lap that this user may see, and may be the key in question. */
export type Ownership = { owner: "nobody" | "same" | "hidden" } | { owner: "other"; key?: string };

export async function findOwnership(name: string, key: string): Promise<Ownership> {
  const found = await api.nameOwner(name);
  if (!found.taken) return { owner: "nobody" };
  if (found.key) return found.key === key ? { owner: "same" } : { owner: "other", key: found.key };
  const { laps } = await api.lapsOf(key);
  return { owner: laps.length > 0 ? "other" : "hidden" };
}

/** Gives a key that came without a name the one under which its laps are listed. */
export async function adoptListedName(driver: Driver): Promise<void> {
  const needsName = (): boolean => !driver.hasOwnName;
  if (!needsName()) return;
  const key = driver.publicKey;
  const { name } = await api.lapsOf(key);
  if (!needsName() || key !== driver.publicKey) return;
  if (name === null) return driver.keepName();
  // The board puts the start of the key after a name that is another's, and that may not fit.
  driver.rename(driver.problemWith(name) ? name.replace(/ #[\da-f]+$/, "") : name);
}

export interface BoardNames {
  /** The name under which the board lists the driver's key. */
  listedAs?: string;
  /** The name in the file is another key's. That key is unknown if none of its laps may be seen. */
  taken?: { by?: string };
}

/** Of a ghost's driver. `row` is the board's entry for this ghost, if it has one. */
export async function findBoardNames(
  proof: Proof,
  { name, key }: Entrant,
  row: Promise<Entry | undefined>,
): Promise<BoardNames> {
  const [ownership, driver, entry] = await Promise.all([
    ifAnswered(findOwnership(name, key)),
    ifAnswered(api.lapsOf(key)),
    row,
  ]);
  return {
    // Anyone can put another's key in a file, and must not borrow that key's name by it.
    listedAs: proof.driverProved ? (entry?.name ?? driver?.name ?? undefined) : undefined,
    taken: ownership?.owner === "other" ? { by: ownership.key } : undefined,
  };
}
