// Asks the module whether a file's track and cars are the ones that their names suggest.
import { api, ifAnswered, isLocked, type Named } from "../api";
import type { ContentName, Recognition } from "./calls";
import type { Core } from "./core";

export interface RecognisedContent {
  /** The track, and then each car. */
  items: (ContentName & Recognition)[];
  /** False if the server did not say what it hosts, so that only the built-in ones were known. */
  comparedWithServer: boolean;
}

function contentNames(tracks: Named[], cars: Named[]): ContentName[] {
  return [
    ...tracks.map(({ name, id }) => ({ kind: "track", name, id }) as const),
    ...cars.map(({ name, id }) => ({ kind: "car", name, id }) as const),
  ];
}

async function ofRooms(): Promise<ContentName[]> {
  const rooms = await api.rooms();
  return rooms.flatMap((room) => (isLocked(room) ? [] : contentNames(room.tracks, room.cars)));
}

async function ofBoards(): Promise<ContentName[]> {
  const boards = (await api.boards()).filter(({ hosted }) => hosted);
  return contentNames(
    boards.map((board) => ({ name: board.track, id: board.track_id })),
    boards.map((board) => ({ name: board.car, id: board.car_id })),
  );
}

export async function recogniseContent(
  core: Core,
  track: Named,
  cars: Named[],
): Promise<RecognisedContent> {
  const [rooms, boards] = await Promise.all([ifAnswered(ofRooms()), ifAnswered(ofBoards())]);
  // There is a board for each pair of a track and a car, so most come many times.
  const hosted = new Map(
    [...(rooms ?? []), ...(boards ?? [])].map((item) => [item.id + item.name, item]),
  );
  core.call("hosted_clear", {});
  for (const item of hosted.values()) core.call("hosted_add", item);
  const items = contentNames([track], cars).map((item) => ({
    ...item,
    ...core.call("content_recognise", item),
  }));
  return { items, comparedWithServer: rooms !== null };
}
