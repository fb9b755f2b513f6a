// A room's chat. Shut, it shows each new line for a moment. Open, it has them all, and a field.
import type { ChatLine, RoomUpdate } from "../core/calls";
import { onKey } from "../input/keyboard";
import { button, el, fill, setText } from "../ui/dom";
import { attempt } from "../ui/toast";
import "./chat.css";

export interface ChatOptions {
  /** Null for a spectator. It throws if the line cannot be sent. */
  say: ((text: string) => void) | null;
  /** Whether the car needs the keys back once a line is sent. */
  isDriving: () => boolean;
}

const keptLines = 100;
/** How long a line shows while the panel is shut. */
const freshMs = { driver: 8000, server: 8000, "race-control": 20_000 };
/** A log that is scrolled to within this of its end follows the new lines. */
const followingPx = 24;

/** No driver's line has a speaker's class, so no name can pass for race control. */
function lineElement({ speaker, name, text }: ChatLine): HTMLElement {
  const who = { driver: name, "race-control": "Race control", server: "" }[speaker];
  return el("p", `chat-line ${speaker}`, who && el("bdi", "who", who), " ", el("bdi", {}, text));
}

export class ChatPanel {
  readonly toggle = button("Chat", () => this.setOpen(!this.isOpen), "small glass");
  readonly element = el("section", { className: "chat", ariaLabel: "Chat" });
  private readonly log = el("div", { className: "chat-log", role: "log" });
  private readonly field = el("input", {
    type: "text",
    ariaLabel: "Message",
    placeholder: "Message",
    autocomplete: "off",
    enterKeyHint: "send",
  });
  private readonly banner = el("p", "chat-banner");
  private lastSaid = "";
  private isConnected = false;
  private isOpen = false;
  private unread = 0;

  constructor(
    signal: AbortSignal,
    private readonly options: ChatOptions,
  ) {
    const close = button("Close", () => this.setOpen(false), "small");
    const send = el("button", "button small primary", "Send");
    const readOnly = el("span", "quiet", "Spectators can only read.");
    const form = el("form", {}, ...(options.say ? [this.field, send] : [readOnly]), close);
    form.onsubmit = (event) => {
      event.preventDefault();
      attempt(() => this.send());
    };
    form.onkeydown = ({ code, isComposing }) => {
      if (code === "Escape" && !isComposing) this.setOpen(false);
    };
    fill(this.element, this.banner, this.log, form);
    this.toggle.hidden = true;
    this.setOpen(false);
    onKey(signal, (code) => {
      const opens = code === "Enter" && !this.toggle.hidden;
      if (opens) this.setOpen(options.say !== null || !this.isOpen);
      return opens;
    });
  }

  update({ hasChat, chatLines }: RoomUpdate): void {
    if (hasChat && !this.isConnected) {
      // The server sends each connection the latest lines again.
      fill(this.log);
      this.toggle.hidden = false;
      this.countUnread(0);
    }
    this.isConnected = hasChat;
    for (const line of chatLines) this.add(line);
  }

  /** On a phone the open panel covers the display's own banner. */
  showBanner(text: string): void {
    setText(this.banner, text);
  }

  private add(line: ChatLine): void {
    const { log } = this;
    const follows = log.scrollHeight - log.scrollTop - log.clientHeight < followingPx;
    const element = log.appendChild(lineElement(line));
    setTimeout(() => element.classList.add("old"), freshMs[line.speaker]);
    if (log.childElementCount > keptLines) log.firstElementChild!.remove();
    if (follows) log.scrollTop = log.scrollHeight;
    if (!this.isOpen && line.text !== this.lastSaid) this.countUnread(this.unread + 1);
  }

  private countUnread(count: number): void {
    this.unread = Math.min(count, keptLines);
    setText(this.toggle, count > 0 ? `Chat ${this.unread}` : "Chat");
  }

  private send(): void {
    const text = this.field.value.trim();
    if (text) this.options.say?.(text);
    this.lastSaid = text;
    this.field.value = "";
    if (!text || this.options.isDriving()) this.setOpen(false);
  }

  private setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    this.element.classList.toggle("open", isOpen);
    this.toggle.ariaExpanded = String(isOpen);
    this.log.scrollTop = this.log.scrollHeight;
    this.countUnread(0);
    if (isOpen) this.field.focus();
    else this.element.querySelector<HTMLElement>(":focus")?.blur();
  }
}
