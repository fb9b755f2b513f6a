// The requests of a follower, as docs/broadcast.md describes them.
import { apiUrl, hasCredentials, hasStatus, httpStatus, send, sendAs } from "../http";

/** The latest pieces of one session. Each is a second after the one before. */
export interface Listing {
  session_id: string | null;
  /** How far the session has run, which is a little beyond the last piece. */
  tick: number;
  first_tick: number;
  chunks: string[];
}

export interface BroadcastIndex extends Listing {
  version: number;
  state: "running" | "paused" | "ended" | "waiting" | "off";
  head: string | null;
  keyframe: { tick: number; path: string } | null;
  previous: Listing | null;
}

const indexVersion = 1;

/** The browser's own cache would add a second to the delay. The header lets the others answer. */
const pastOwnCache: RequestInit = { cache: "no-cache", headers: { "Cache-Control": "max-age=1" } };

export class BroadcastSource {
  /** No cache answers a request with a token, so one is sent only where a stranger is refused. */
  private needsToken = false;

  constructor(private readonly room: string) {}

  async index(): Promise<BroadcastIndex> {
    const url = apiUrl("rooms", this.room, "live");
    const response = await this.get(url, pastOwnCache).catch((error: unknown) => {
      if (!hasStatus(error, httpStatus.notFound) || this.needsToken || !hasCredentials())
        throw error;
      this.needsToken = true;
      return this.get(url, pastOwnCache);
    });
    const index = (await response.json()) as BroadcastIndex;
    if (index.version !== indexVersion) {
      throw new Error("the server's broadcast is of another version than this page; reload it");
    }
    return index;
  }

  /** The path is made relative, because a proxy may serve the page under one. */
  async piece(path: string): Promise<Uint8Array> {
    return new Uint8Array(await (await this.get(`.${path}`)).arrayBuffer());
  }

  private get(url: string, options: RequestInit = {}): Promise<Response> {
    return this.needsToken ? send(url, options) : sendAs([], url, options);
  }
}
