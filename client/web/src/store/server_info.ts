import { api, type ServerInfo } from "../api";

let known: Promise<ServerInfo> | undefined;

/** Who served the page. The server is asked again until it has answered once. */
export function serverInfo(): Promise<ServerInfo> {
  known ??= api.server().catch((error: unknown) => {
    known = undefined;
    throw error;
  });
  return known;
}
