// What a stored session is called, and how it ended.
import { capitalised, formatDate, words } from "../ui/text";
import type { ResultHeading } from "./results_api";

type Heading = Partial<ResultHeading> & { id: string };

export function sessionName(session: string): string {
  return capitalised(words(session));
}

/** An endless time trial has no end to fall short of. */
export function wasStopped({ complete, session, lap_limit }: Heading): boolean {
  return complete === false && (session !== "time-trial" || lap_limit !== null);
}

export function sessionTitle(result: Heading): string {
  const { id, session, track, ended_utc } = result;
  if (!session || !track || !ended_utc) return id;
  const title = `${sessionName(session)} at ${track.name}, ${formatDate(ended_utc)}`;
  return wasStopped(result) ? `${title}, stopped early` : title;
}
