// One of the two laps that telemetry compares. Its list names the lap shown, or the one on its way.
import { el, field, fill, select } from "../ui/dom";
import { failure, waiting } from "../ui/waiting";
import { LapList } from "./lap_list";
import type { LapTrace } from "./lap_trace";
import type { Recording } from "./recording";

export interface LapChoiceOptions {
  label: string;
  look: string;
  /** The options that come before the recording's laps. */
  leading(): HTMLElement[];
  /** `signal` fires if another is chosen meanwhile. */
  load(value: string, signal: AbortSignal): Promise<LapTrace | null>;
  onLoad(byUser: boolean): void;
}

export class LapChoice {
  readonly element: HTMLElement;
  /** The wait, or why it failed. */
  readonly status = el("div");
  trace: LapTrace | null = null;
  /** Of the lap that `trace` is of. */
  value = "none";
  /** Whether a lap has ever been asked of it. */
  isTouched = false;
  /** It differs from `value` while a lap is on its way. */
  wanted = "none";
  private laps: LapList;
  private loading = new AbortController();

  constructor(
    private readonly recording: Recording,
    signal: AbortSignal,
    private readonly options: LapChoiceOptions,
  ) {
    this.laps = this.makeList();
    this.element = field(options.label, this.laps.element);
    this.element.classList.add(options.look);
    signal.addEventListener("abort", () => this.loading.abort());
  }

  /** Call every frame. */
  update(): void {
    this.laps.update();
  }

  /** Starts again without the options that others have added, and gives the new list. */
  renewList(): HTMLSelectElement {
    const old = this.laps.element;
    this.laps = this.makeList();
    const list = this.laps.element;
    old.replaceWith(list);
    this.laps.update();
    list.value = this.wanted;
    if (list.value !== this.wanted) void this.choose("none");
    return list;
  }

  async choose(value: string, byUser = false): Promise<void> {
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    this.isTouched = true;
    this.laps.update();
    this.laps.element.value = this.wanted = value;
    fill(this.status, waiting("Loading the lap"));
    try {
      const trace = await this.options.load(value, signal);
      signal.throwIfAborted();
      this.trace = trace;
      this.value = value;
      fill(this.status);
      this.options.onLoad(byUser);
    } catch (error) {
      if (signal.aborted) return;
      this.laps.element.value = this.wanted = this.value;
      const again = (): Promise<void> => this.choose(value, byUser);
      fill(this.status, failure("That lap is not loaded.", error, again));
    }
  }

  private makeList(): LapList {
    const list = select([], "", (value) => this.choose(value, true));
    list.append(...this.options.leading());
    return new LapList(list, this.recording);
  }
}
