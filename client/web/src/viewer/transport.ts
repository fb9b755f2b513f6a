// The bar of the viewer's controls. Each button has a key that does the same.
import { onKey } from "../input/keyboard";
import { formatMoment } from "../play/moment";
import { button, el, select, setText, type Child } from "../ui/dom";
import type { Incidents } from "./incidents";
import type { Panels } from "./panels";
import type { Recording } from "./recording";
import { Scrubber } from "./scrubber";
import type { Timeline } from "./timeline";

const speeds = [0.05, 0.1, 0.25, 0.5, 1, 2, 4];
const skipS = 5;

/** Each is a `KeyboardEvent.code`, what is printed on that key, and what it does. */
const shortcuts = {
  play: ["Space", "Space", "Play or pause"],
  back: ["ArrowLeft", "←", `Back ${skipS} s`],
  forward: ["ArrowRight", "→", `Forward ${skipS} s`],
  previousFrame: ["Comma", "Comma", "Previous frame"],
  nextFrame: ["Period", "Full stop", "Next frame"],
  previousIncident: ["KeyP", "P", "Previous incident"],
  nextIncident: ["KeyN", "N", "Next incident"],
  slower: ["Minus", "-", "Slower"],
  faster: ["Equal", "=", "Faster"],
  incidents: ["KeyL", "L", "Incidents"],
  inputs: ["KeyU", "U", "Inputs"],
  telemetry: ["KeyT", "T", "Telemetry"],
  copyLink: ["KeyK", "K", "Copy link"],
} as const;
type Shortcut = keyof typeof shortcuts;

/** Pairs of an action and its key. */
export const keyHelp: (readonly [string, string])[] = [
  ...Object.values(shortcuts).map(([, key, label]) => [label, key] as const),
  ["Car ahead, car behind", "↑ ↓"],
  ["Camera", "C"],
];

export interface TransportParts {
  recording: Recording;
  timeline: Timeline;
  incidents: Incidents;
  panels: Panels;
  panelOf: Record<"incidents" | "inputs" | "telemetry", HTMLElement>;
  /** The choice of car and camera. */
  viewpoint: HTMLElement[];
  /** Null if no other browser could open the file. */
  copyLink: (() => unknown) | null;
  verdict: HTMLElement;
}

export class Transport {
  readonly element: HTMLElement;
  private readonly actions = new Map<string, () => unknown>();
  private readonly toggles = new Map<HTMLElement, HTMLElement>();
  private readonly scrubber: Scrubber;
  private readonly play: HTMLElement;
  private readonly now = el("span", { role: "timer", ariaLabel: "Clock" });
  private readonly end = el("span", "quiet");
  private readonly speed = select(
    speeds.map((speed) => [String(speed), `${speed}×`]),
    "1",
    (speed) => (this.parts.timeline.speed = Number(speed)),
  );

  constructor(
    signal: AbortSignal,
    private readonly parts: TransportParts,
  ) {
    const { recording, timeline, incidents, viewpoint } = parts;
    this.scrubber = new Scrubber(recording, timeline, incidents);
    this.play = this.control("play", () => timeline.togglePlay());
    this.play.classList.add("primary");
    this.speed.ariaLabel = "Speed";
    this.actions.set(shortcuts.slower[0], () => this.changeSpeed(-1));
    this.actions.set(shortcuts.faster[0], () => this.changeSpeed(1));
    this.element = el(
      "div",
      "transport",
      el("div", "playing", this.play, el("span", "clock", this.now, this.end)),
      this.scrubber.element,
      el("div", "viewpoint", this.speed, ...viewpoint),
      el("div", "steps", ...this.steps()),
      el("div", "extras", ...this.extras()),
    );
    onKey(signal, (code) => {
      this.actions.get(code)?.();
      return this.actions.has(code);
    });
  }

  /** Call every frame. */
  update(): void {
    const { timeS, endS, atEnd, playing } = this.parts.timeline;
    setText(this.play, atEnd ? "Again" : playing ? "Pause" : "Play");
    setText(this.now, formatMoment(timeS));
    setText(this.end, formatMoment(endS));
    this.scrubber.update();
    for (const [panel, toggle] of this.toggles) toggle.ariaExpanded = String(!panel.hidden);
  }

  private steps(): Child[] {
    const { recording, timeline, incidents } = this.parts;
    const isSession = !recording.header.isGhost;
    return [
      isSession && this.control("previousIncident", () => incidents.previous(), "‹ Incident"),
      this.control("back", () => timeline.skip(-skipS), `−${skipS} s`),
      this.control("previousFrame", () => timeline.step(-1), "‹ Frame"),
      this.control("nextFrame", () => timeline.step(1), "Frame ›"),
      this.control("forward", () => timeline.skip(skipS), `+${skipS} s`),
      isSession && this.control("nextIncident", () => incidents.next(), "Incident ›"),
    ];
  }

  private extras(): Child[] {
    const { recording, copyLink, verdict } = this.parts;
    return [
      !recording.header.isGhost && this.toggle("incidents"),
      this.toggle("inputs"),
      this.toggle("telemetry"),
      copyLink && this.control("copyLink", copyLink),
      verdict,
    ];
  }

  private control(name: Shortcut, action: () => unknown, shortText?: string): HTMLElement {
    const [code, key, label] = shortcuts[name];
    this.actions.set(code, action);
    const control = button(shortText ?? label, action, "small");
    return Object.assign(control, { title: `${label} (${key})`, ariaLabel: shortText && label });
  }

  private toggle(name: keyof TransportParts["panelOf"]): HTMLElement {
    const panel = this.parts.panelOf[name];
    const toggle = this.control(name, () => this.parts.panels.toggle(panel));
    this.toggles.set(panel, toggle);
    return toggle;
  }

  private changeSpeed(step: number): void {
    const { timeline } = this.parts;
    timeline.speed = speeds[speeds.indexOf(timeline.speed) + step] ?? timeline.speed;
    this.speed.value = String(timeline.speed);
  }
}
