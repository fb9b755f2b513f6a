// Choosing the ghost to race or compare with.
import { api, type Entry, type Query } from "../api";
import { formatLapTime } from "../hud/format";
import { explained, hasStatus, httpStatus } from "../http";
import { el, field, fill, select } from "../ui/dom";
import { attempt } from "../ui/toast";
import { waiting } from "../ui/waiting";
import type { GhostCar } from "./ghost_car";

const ghostsOffered = 30;

async function bestEntries(board: Query): Promise<Entry[]> {
  try {
    return (await api.leaderboard({ ...board, limit: ghostsOffered })).entries;
  } catch (error) {
    // A file's track need not have a board here.
    if (hasStatus(error, httpStatus.notFound)) return [];
    throw error;
  }
}

function ghostOption({
  ghost_id,
  lap_s,
  name,
  provenance,
  touched_wall,
}: Entry): HTMLOptionElement {
  const remarks = touched_wall ? `${provenance}, touched a wall` : provenance;
  return el("option", { value: ghost_id }, `${formatLapTime(lap_s)}  ${name} (${remarks})`);
}

/** Adds the best of a board to a list, once they have come. Each one's value is its id. */
export function offerGhosts(list: HTMLSelectElement, board: Query): void {
  attempt(async () => {
    const entries = await explained("the leaderboard's ghosts are not listed", bestEntries(board));
    const offered = new Set([...list.options].map(({ value }) => value));
    const options = entries.filter(({ ghost_id }) => !offered.has(ghost_id)).map(ghostOption);
    if (options.length > 0) list.append(el("optgroup", { label: "Leaderboard" }, ...options));
  });
}

/** `value` is `best`, `none`, `file`, or the id of a ghost on the board. */
interface Choice {
  value: string;
  label: string;
}

const ownBest: Choice = { value: "best", label: "Your best lap" };
const none: Choice = { value: "none", label: "None" };
const fromFile: Choice = { value: "file", label: "The one you chose" };

/** Which ghost a time trial is against. Its list shows the one on the track, or on its way. */
export class GhostPicker {
  private readonly progress = el("div");
  private list: HTMLSelectElement | null = null;
  /** It differs from `shown` only until the first ghost on a board has loaded. */
  private chosen: Choice;
  private shown = none;
  private loading: Choice | null = null;
  private loads = 0;

  constructor(
    private readonly ghostCar: GhostCar,
    private readonly board: () => Query,
    private readonly fetchOwnBest: () => Promise<Uint8Array | null>,
    /** The ghost that the page was opened with. */
    private readonly file: Uint8Array | null = null,
  ) {
    this.chosen = file ? fromFile : ownBest;
  }

  /** Call it at the start, and whenever the user's best lap has changed. */
  refresh(): void {
    const wanted = this.loading ?? this.chosen;
    if (wanted === ownBest || this.loads === 0) this.choose(wanted);
  }

  /** For another track or car. */
  reset(): void {
    this.ghostCar.load(null, "");
    this.shown = none;
    this.chosen = this.chosen === none ? none : ownBest;
    this.choose(this.chosen);
  }

  field(): HTMLElement {
    const choices = [...(this.file ? [fromFile] : []), ownBest, none];
    for (const choice of [this.shown, this.loading]) {
      if (choice && !choices.some(({ value }) => value === choice.value)) choices.push(choice);
    }
    const pick = (value: string): void => {
      const known = choices.find((choice) => choice.value === value);
      this.choose(known ?? { value, label: list.selectedOptions[0]!.text });
    };
    const options = choices.map(({ value, label }) => [value, label] as const);
    const list = select(options, (this.loading ?? this.shown).value, pick);
    this.list = list;
    offerGhosts(list, this.board());
    return el("div", {}, field("Ghost", list), this.progress);
  }

  private choose(choice: Choice): void {
    attempt(async () => {
      const load = ++this.loads;
      this.showLoading(choice);
      try {
        const file = await explained("the ghost is not loaded", this.fetch(choice));
        if (load !== this.loads) return;
        this.ghostCar.load(file, String(this.board().track));
        this.shown = this.chosen = choice;
      } catch (error) {
        if (load === this.loads) throw error;
      } finally {
        if (load === this.loads) this.showLoading(null);
      }
    });
  }

  private showLoading(choice: Choice | null): void {
    this.loading = choice;
    if (this.list) this.list.value = (choice ?? this.shown).value;
    fill(this.progress, choice && waiting("Loading the ghost"));
  }

  private async fetch(choice: Choice): Promise<Uint8Array | null> {
    if (choice === none) return null;
    if (choice === fromFile) return this.file;
    return choice === ownBest ? this.fetchOwnBest() : api.file("ghosts", choice.value);
  }
}
