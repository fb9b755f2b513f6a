// Saving and uploading a lap that was driven in this browser. It is signed as who the user is now.
import { ifAnswered } from "../api";
import type { PageContext } from "../app";
import { HttpError } from "../http";
import type { BestLap } from "../store/best_laps";
import { adoptListedName } from "../store/board_names";
import { ghostFileName, saveFile } from "../store/files";
import { el } from "../ui/dom";
import { sentence } from "../ui/text";
import { uploadGhost } from "../ui/upload";
import { askName } from "./name_prompts";

export type OwnLap = Pick<BestLap, "track" | "lapS" | "file">;

async function hasName(context: PageContext, yes: string): Promise<boolean> {
  return !context.driver.nameProblem || askName(context, "Choose a name", yes);
}

export async function saveOwnLap(context: PageContext, lap: OwnLap): Promise<void> {
  await ifAnswered(adoptListedName(context.driver));
  if (!(await hasName(context, "Save"))) return;
  saveFile(ghostFileName(lap.track, lap.lapS), context.driver.sign(lap.file));
}

export async function uploadOwnLap(context: PageContext, lap: OwnLap): Promise<void> {
  // A better lap under a stand-in name would rename the driver's row.
  await adoptListedName(context.driver);
  if (!(await hasName(context, "Upload"))) return;
  try {
    await uploadGhost(context.signal, context.driver.sign(lap.file));
  } catch (error) {
    // A copy and a removed lap have the same status.
    const isAboutName = error instanceof HttpError && error.message.includes("another name");
    if (!isAboutName) throw error;
    const reason = el("p", { role: "alert" }, sentence(error));
    if (await askName(context, "Not uploaded", "Upload", reason)) await uploadOwnLap(context, lap);
  }
}
