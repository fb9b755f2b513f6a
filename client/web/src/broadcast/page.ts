// Follows a room's broadcast, with the display, the cameras and the choice of car of a spectator.
import { linkTo, type PageContext } from "../app";
import { hasStatus, httpStatus } from "../http";
import { nowS } from "../play/connection";
import { FocusPicker } from "../play/focus_picker";
import { hudStateOf, sessionClock } from "../play/scoreboard";
import { Screen } from "../play/screen";
import { strip } from "../play/strip";
import { el, linkButton, setText } from "../ui/dom";
import { showFailure, showNotice } from "../ui/layout";
import { passwordButton } from "../ui/password";
import { waiting } from "../ui/waiting";
import "./broadcast.css";
import { broadcastLinkButton } from "./link";
import { LiveMark } from "./live_mark";
import { Receiver } from "./receiver";
import { WrongPiece, type FollowedSession } from "./session";
import { BroadcastSource } from "./source";

class BroadcastView {
  private readonly screen: Screen;
  private readonly picker: FocusPicker;
  private readonly liveMark = new LiveMark();
  private readonly clock = el("span");
  private loaded: FollowedSession | null = null;
  private lastFrameS = 0;

  constructor(
    private readonly context: PageContext,
    room: string,
    private readonly receiver: Receiver,
  ) {
    this.screen = new Screen(context, {
      drives: false,
      exit: linkTo("rooms"),
      menu: () => [broadcastLinkButton(this.screen.signal, room)],
    });
    const { screen, liveMark } = this;
    this.picker = new FocusPicker(screen.signal);
    screen.view.classList.add("broadcast");
    screen.view.append(strip(screen, ...liveMark.elements, this.clock, this.picker.element));
    screen.run((_, frameS) => this.frame(frameS));
    receiver.run(screen.signal).catch((error: unknown) => this.fail(error));
  }

  private frame(frameS: number): void {
    const { session } = this.receiver;
    // Not the screen's own measure, which is cut short: the session goes on through a slow frame.
    const elapsedS = frameS - this.lastFrameS;
    this.lastFrameS = frameS;
    this.screen.view.classList.toggle("resting", !session);
    try {
      if (session) this.draw(session, Math.min(elapsedS, 1));
    } catch (error) {
      this.fail(error);
    }
    this.liveMark.show(this.receiver);
  }

  private draw(session: FollowedSession, elapsedS: number): void {
    const { screen, picker } = this;
    if (session !== this.loaded) screen.load(session.venue);
    this.loaded = session;
    session.playhead.advance(elapsedS, session.receivedS, nowS());
    const frameView = session.frame(picker.seat, screen.blend);
    screen.compose(frameView);
    const hud = hudStateOf(frameView, picker.seat, session.nameOf);
    picker.update(hud.standings.filter(({ carId }) => screen.picture.find(carId)));
    setText(this.clock, session.isPlayedOut ? "" : sessionClock(frameView.timing));
    screen.draw(picker.seat, frameView.timeS, hud);
  }

  private fail(error: unknown): void {
    const { screen, context } = this;
    const { session } = this.receiver;
    if (screen.signal.aborted) return;
    if (error instanceof WrongPiece) {
      const cause = `the page has checked what it was sent, and will not show it: ${error.message}`;
      screen.fail("A piece of the broadcast is wrong", cause);
    } else if (session?.isPlayedOut) {
      const result = linkButton("Result", linkTo("result", { id: session.id }));
      screen.fail("The broadcast has ended", error, result);
    } else {
      const remedy = hasStatus(error, httpStatus.notFound) && passwordButton(context.signal);
      screen.fail("The broadcast has stopped", error, remedy);
    }
  }
}

export async function broadcastPage(context: PageContext): Promise<void> {
  const { core, query, root, signal } = context;
  const room = query.get("room");
  if (!room) throw new Error("this address names no room");
  showNotice(root, waiting("Looking for the broadcast"));
  const source = new BroadcastSource(room);
  const index = await source.index();
  signal.throwIfAborted();
  if (index.state !== "off") {
    new BroadcastView(context, room, new Receiver(core, source, index));
    return;
  }
  const cause =
    "each driver of a time trial has a run of its own, so only a spectator can watch it";
  const watch = linkButton("Watch", linkTo("spectate", { room }));
  showFailure(root, "This room has no broadcast", cause, watch);
}
