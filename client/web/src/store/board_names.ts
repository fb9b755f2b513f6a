// What the leaderboard knows of a ghost's driver. A file can hold any name, but the board gives
// each name to one key.
import { api, boardQuery, ifAnswered, type Board, type Entry } from "../api";
import type { Entrant, Proof } from "../core/calls";

export interface BoardNames {
  /** The name under which the board lists the driver's key. */
  listedAs?: string;
  /** The name in the file is another key's. That key is unknown if none of its laps was found. */
  taken?: { by?: string };
}

/** A name can be looked up only on one board at a time, and a server may have hundreds. */
const boardsSearched = 8;

/** As many digits of its key as the board puts after a name that is another's. */
const suffixDigits = 6;

/** The ghost's own boards, and then the busiest. */
async function likelyBoards({ track, cars }: Proof): Promise<Board[]> {
  const isOwn = (board: Board): number =>
    Number(board.track_id === track.id && board.car_id === cars[0]!.id);
  const boards = (await api.boards()).filter(({ entries }) => entries > 0);
  return boards
    .sort((a, b) => isOwn(b) - isOwn(a) || b.entries - a.entries)
    .slice(0, boardsSearched);
}

/** A lap of the key that owns the name. */
async function entryOfOwner(boards: Board[], name: string): Promise<Entry | undefined> {
  for (const board of boards) {
    const { entries } = await api.leaderboard({ ...boardQuery(board), name, limit: 1 });
    if (entries[0]) return entries[0];
  }
  return undefined;
}

/** `row` is the board's entry for this ghost, if it has one. */
export async function findBoardNames(
  proof: Proof,
  { name, key }: Entrant,
  row: Promise<Entry | undefined>,
): Promise<BoardNames> {
  const boards = (await ifAnswered(likelyBoards(proof))) ?? [];
  const suffixed = `${name} #${key.slice(0, suffixDigits)}`;
  const owner = await ifAnswered(entryOfOwner(boards, name));
  const listed =
    [await row, owner].find((entry) => entry?.key === key) ??
    (await ifAnswered(entryOfOwner(boards, suffixed)));
  const listedAs = listed?.key === key ? listed.name : undefined;
  const isTaken = owner ? owner.key !== key : listedAs?.startsWith(suffixed);
  return {
    // Anyone can put another's key in a file, and must not borrow that key's name by it.
    listedAs: proof.driverProved ? listedAs : undefined,
    taken: isTaken ? { by: owner?.key } : undefined,
  };
}
