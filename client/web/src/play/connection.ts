// The WebSocket under the lockstep client, which says when to close it and when to open another.
import { plainName } from "../api";
import type { JoinRequest, RoomUpdate } from "../core/calls";
import type { Core } from "../core/core";
import { apiUrl } from "../http";

/** The server gives the car up at once for the first, and keeps it for any other. */
const leavingCode = 1000;
const reconnectingCode = 4000;

/** The client needs the time even while no message comes and no frame is drawn. */
const pollMs = 250;

export function nowS(): number {
  return performance.now() / 1000;
}

export class Connection {
  /** Unless this is set, a driver who goes elsewhere may come back to its car. */
  isLeaving = false;
  private socket: WebSocket | null = null;

  constructor(
    private readonly core: Core,
    private readonly request: JoinRequest,
    private readonly onUpdate: (update: RoomUpdate) => void,
    signal: AbortSignal,
  ) {
    core.call("room_open", { ...request, origin: location.origin, nowS: nowS() });
    const timer = setInterval(() => this.handle(core.call("room_poll", { nowS: nowS() })), pollMs);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.close(this.isLeaving ? leavingCode : reconnectingCode);
    });
    this.open();
  }

  /** Takes what any call of the client returned. */
  handle(update: RoomUpdate): void {
    // First, so that the server hears that the track is loaded only once it has been built.
    this.onUpdate(update);
    if (this.socket?.readyState === WebSocket.OPEN) {
      for (const message of update.outgoing) this.socket.send(message);
    }
    if (update.socket === "close" || update.socket === "reopen") this.close(reconnectingCode);
    if (update.socket === "reopen") this.open();
  }

  private open(): void {
    const url = new URL(apiUrl("ws"), location.href);
    url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
    const { room } = this.request;
    if (room !== plainName(room)) url.searchParams.set("room", room);
    this.socket = new WebSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = () =>
      this.handle(this.core.call("room_poll", { closed: true, nowS: nowS() }));
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
      this.handle(this.core.call("room_receive", { message: new Uint8Array(data), nowS: nowS() }));
  }

  private close(code: number): void {
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close(code);
    this.socket = null;
  }
}
