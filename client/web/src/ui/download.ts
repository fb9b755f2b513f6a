import { send } from "../http";
import { saveFile } from "../store/files";
import { passwords } from "../store/passwords";
import { button, linkButton } from "./dom";

/** A link can be copied and shared, but it cannot carry a member's token. */
export function downloadButton(label: string, url: string, fileName: string): HTMLElement {
  const save = async (): Promise<void> => saveFile(fileName, await (await send(url)).blob());
  return passwords.all().length > 0
    ? button(label, save, "small")
    : Object.assign(linkButton(label, url, "small"), { download: fileName });
}
