import { el, field, tag } from "../ui/dom";
import { requestForm } from "../ui/form";
import { card } from "../ui/layout";
import { redrawing } from "../ui/polling";
import { words } from "../ui/text";
import type { ChatLine } from "./admin_api";
import { maxOrderText, type Steward } from "./steward";

/** A tag marks race control and the server, so that no driver's name can pass for either. */
function chatLine({ speaker, name, text }: ChatLine): HTMLElement {
  const who =
    speaker === "driver"
      ? el("strong", {}, el("bdi", {}, name))
      : tag(words(speaker), speaker === "server" ? "" : "warn");
  return el("p", {}, who, " ", el("bdi", {}, text));
}

export class ChatCard {
  readonly element: HTMLElement;
  private readonly log = el("div", { className: "control-chat", role: "log" });
  private readonly draw = redrawing(this.log, (lines: ChatLine[]) =>
    lines.length > 0 ? lines.map(chatLine) : [el("p", "quiet", "Nobody has said anything.")],
  );

  constructor(steward: Steward) {
    const input = el("input", { required: true, maxLength: maxOrderText, autocomplete: "off" });
    const send = async (): Promise<void> => {
      const text = input.value;
      await steward.order("say", { room: steward.room, text }, "Sent.");
      if (input.value === text) input.value = "";
    };
    const form = requestForm("Send", [field("Message from race control", input)], send);
    this.element = card("Chat", this.log, form);
  }

  /** It follows new lines, unless the steward has scrolled back. */
  show(lines: ChatLine[]): void {
    const { log } = this;
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 2;
    this.draw(lines);
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  }
}
