// Words that tell one board from another.
import type { Board, BoardKey } from "../api";

export type NamedBoard = BoardKey & Pick<Board, "track" | "car"> & Partial<Pick<Board, "hosted">>;

const shortIdDigits = 8;

/** With the start of its id, if another of the boards has a different one of that name. */
function distinctName(kind: "track" | "car", board: NamedBoard, among: NamedBoard[]): string {
  const id = board[`${kind}_id`];
  const hasNamesake = among.some(
    (other) => other[kind] === board[kind] && other[`${kind}_id`] !== id,
  );
  return hasNamesake ? `${board[kind]} [${id.slice(0, shortIdDigits)}]` : board[kind];
}

export function describeTrack(board: NamedBoard, among: NamedBoard[]): string {
  return distinctName("track", board, among);
}

/** With the settings that are not the usual ones. */
export function describeCar(board: NamedBoard, among: NamedBoard[]): string {
  const car = distinctName("car", board, among);
  const notes = [
    board.damage !== "full" && `damage ${board.damage}`,
    !board.abs_allowed && "no ABS",
    !board.tcs_allowed && "no TCS",
    board.hosted === false && "closed",
  ].filter(Boolean);
  return notes.length > 0 ? `${car} (${notes.join(", ")})` : car;
}
