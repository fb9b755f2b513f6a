// The WebSocket under the lockstep client. When it is lost, it comes back by itself.
import type { JoinRequest, RoomNews } from "../core/calls";
import type { Core } from "../core/core";
import { apiUrl } from "../http";

export type Link =
  | "connecting"
  | "connected"
  /** Frames are overdue. */
  | "stalled"
  | "reconnecting"
  /** The server said goodbye. It may be restarted. */
  | "stopped";

export interface ConnectionEvents {
  news(news: RoomNews): void;
  /** The server refused or dropped this driver, for good. */
  failed(reason: string): void;
}

/** The server gives the car up at once for the first, and keeps it for any other. */
const leavingCode = 1000;
const givingUpCode = 4000;

const retriesMs = [250, 500, 1000, 2000, 3000];
/** The server may refuse a return until it has noticed that the last connection is dead. */
const maxRefusedReturns = 20;

// Silence is counted in beats, and not in time, so that a page that was busy is not misled.
const beatMs = 500;
const stalledBeats = 2;
const deadBeats = 12;

export function nowS(): number {
  return performance.now() / 1000;
}

export class Connection {
  link: Link = "connecting";
  /** Whether the server should be sending frames. */
  expectsFrames = false;

  private socket: WebSocket | null = null;
  private everJoined = false;
  private joined = false;
  private retries = 0;
  private refusedReturns = 0;
  private silentBeats = 0;
  private retry = 0;

  constructor(
    private readonly core: Core,
    request: JoinRequest,
    private readonly events: ConnectionEvents,
    signal: AbortSignal,
  ) {
    core.call("room_open", { ...request, origin: location.origin });
    const heart = setInterval(() => this.beat(), beatMs);
    signal.addEventListener("abort", () => {
      clearInterval(heart);
      clearTimeout(this.retry);
      this.hangUp(leavingCode);
    });
    this.dial();
  }

  /** Takes what any call of the client returned. */
  handle(news: RoomNews): void {
    if (news.state === "failed") {
      const isReturning = this.everJoined && !this.joined;
      if (isReturning && ++this.refusedReturns <= maxRefusedReturns) this.redial("reconnecting");
      else this.events.failed(news.error);
      return;
    }
    if (news.state !== "joining") {
      this.everJoined = this.joined = true;
      this.retries = this.refusedReturns = 0;
    }
    // First, so that the server hears that the track is loaded only once it has been built.
    this.events.news(news);
    if (this.socket?.readyState === WebSocket.OPEN) {
      for (const message of news.outgoing) this.socket.send(message);
    }
    if (news.state === "done") this.redial("stopped");
  }

  private dial(): void {
    const url = new URL(apiUrl("ws"), location.href);
    url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
    this.silentBeats = 0;
    this.socket = new WebSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = () => this.redial(this.link === "stopped" ? "stopped" : "reconnecting");
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      this.silentBeats = 0;
      const news = this.core.call("room_receive", { message: new Uint8Array(data), nowS: nowS() });
      if (news.state !== "joining" && news.state !== "failed") this.link = "connected";
      this.handle(news);
    };
  }

  private hangUp(code: number): void {
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close(code);
    this.socket = null;
  }

  private redial(link: Link): void {
    this.hangUp(givingUpCode);
    this.link = link;
    this.joined = this.expectsFrames = false;
    this.core.call("room_rejoin", {});
    const waitMs = retriesMs[Math.min(this.retries++, retriesMs.length - 1)]!;
    this.retry = window.setTimeout(() => this.dial(), waitMs);
  }

  private beat(): void {
    const isDialling = this.socket?.readyState === WebSocket.CONNECTING;
    if (!this.expectsFrames && !isDialling) return;
    if (++this.silentBeats >= deadBeats) this.redial("reconnecting");
    else if (this.silentBeats >= stalledBeats && !isDialling) this.link = "stalled";
  }
}
