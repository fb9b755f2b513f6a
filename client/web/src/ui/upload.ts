// Entering a ghost on the leaderboard.
import { api, type Entry } from "../api";
import { HttpError } from "../http";
import { askPassword } from "./password";
import { sentence } from "./text";
import { toast } from "./toast";
import { wallRule } from "./walls";

function describeUpload({ rank, touched_wall }: Entry): string {
  const place = rank === null ? "" : ` It is number ${rank} among the offline laps.`;
  return `Uploaded.${place}${touched_wall ? ` It touched a wall. ${wallRule}` : ""}`;
}

export async function uploadGhost(signal: AbortSignal, ghost: Uint8Array): Promise<void> {
  try {
    toast(describeUpload(await api.upload(ghost)));
  } catch (error) {
    // No status is kept for this: a ban is 403 too, and a false lap 422.
    if (!(error instanceof HttpError && error.message.includes("password"))) throw error;
    signal.throwIfAborted();
    if (await askPassword(signal, "Not uploaded", sentence(error))) {
      await uploadGhost(signal, ghost);
    }
  }
}
