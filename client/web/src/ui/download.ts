// The buttons for a file that the server keeps.
import { api } from "../api";
import { linkTo, type PageContext } from "../app";
import { apiUrl, hasCredentials, send } from "../http";
import { saveFile } from "../store/files";
import { button, linkButton } from "./dom";
import { verifyInDialog } from "./verdict";

/**
 * A link can be copied and shared, but it cannot carry a token. `fileName` is for a file that the
 * server does not name.
 */
export function downloadButton(label: string, url: string, fileName = ""): HTMLElement {
  const save = async (): Promise<void> => {
    const response = await send(url);
    const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
    saveFile(name ?? fileName, await response.blob());
  };
  return hasCredentials()
    ? button(label, save, "small")
    : Object.assign(linkButton(label, url, "small"), { download: fileName });
}

export function storedFileButtons(
  context: PageContext,
  kind: "ghost" | "replay",
  id: string,
): HTMLElement[] {
  return [
    linkButton("Watch", linkTo("watch", { [kind]: id }), "small"),
    button("Verify", () => verifyInDialog(context, () => api.file(`${kind}s`, id)), "small"),
    downloadButton("Download", apiUrl(`${kind}s`, id)),
  ];
}
