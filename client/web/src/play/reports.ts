// A driver's reports of moments that the stewards should look at.
import { api, isLocked, ticksPerSecond } from "../api";
import type { PageContext } from "../app";
import type { FrameView } from "../core/calls";
import { apiUrl } from "../http";
import { sendSigned } from "../signed_request";
import { askAndSend } from "../ui/dialog";
import { button, el, field } from "../ui/dom";
import { toast } from "../ui/toast";
import { formatMoment } from "./moment";

const maxNoteBytes = 500;

export interface Moment {
  sessionId: string;
  tick: number;
  /** On the session's clock. */
  timeS: number;
}

/** The times of a picture. */
export type FrameTimes = Pick<FrameView, "timeS" | "startS">;

function momentOf(sessionId: string, { timeS, startS }: FrameTimes): Moment {
  const tick = Math.max(Math.round(timeS * ticksPerSecond), 0);
  return { sessionId, tick, timeS: (tick - startS * ticksPerSecond) / ticksPerSecond };
}

const clockOf = ({ timeS }: Moment): string => formatMoment(timeS);

async function sendReport({ driver }: PageContext, moment: Moment, text: string): Promise<void> {
  const { sessionId: id, tick } = moment;
  const bytes = new TextEncoder().encode(text).length;
  if (bytes > maxNoteBytes) {
    throw new Error(`the note has ${bytes} bytes; expected at most ${maxNoteBytes}`);
  }
  await sendSigned(driver, "chicane report 1", apiUrl("reports", id), { id, tick, text });
}

export function openReportDialog(context: PageContext, moment: Moment, onSent?: () => void): void {
  const note = el("input", { type: "text", autocomplete: "off" });
  const content = [
    el("p", {}, "Only this session's drivers can report, and only race control sees it."),
    field("What happened", note),
  ];
  const title = `Report the moment at ${clockOf(moment)}`;
  askAndSend(context.signal, title, "Send", content, async () => {
    await sendReport(context, moment, note.value.trim());
    onSent?.();
    // Later, or it would go with the dialog.
    setTimeout(() => toast(`Race control has your report of ${clockOf(moment)}.`));
  });
}

/** A driver has no hand free to type, so one press sends the moment, and a note can follow. */
export class LiveReports {
  private readonly withoutNote = new Set<Moment>();

  constructor(
    private readonly context: PageContext,
    private readonly room: string,
  ) {}

  async mark(shown: FrameTimes): Promise<void> {
    const room = await api.room(this.room);
    const sessionId = !isLocked(room) && room.session_id;
    if (!sessionId) throw new Error("the session has ended; report the moment from its replay");
    const moment = momentOf(sessionId, shown);
    // First, so that the menu can send it if this fails.
    this.withoutNote.add(moment);
    await sendReport(this.context, moment, "");
    toast(`Reported the moment at ${clockOf(moment)}. You can add a note from the menu.`);
  }

  noteButtons(): HTMLElement[] {
    return [...this.withoutNote].map((moment) =>
      button(`Add a note to the report of ${clockOf(moment)}`, () =>
        openReportDialog(this.context, moment, () => this.withoutNote.delete(moment)),
      ),
    );
  }
}
