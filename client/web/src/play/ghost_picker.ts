// Choosing the ghost to race or compare with.
import { api, type Query } from "../api";
import { formatLapTime } from "../hud/format";
import { el, field, select } from "../ui/dom";
import type { GhostCar } from "./ghost_car";

const ghostsOffered = 30;

/** Adds the best of a board to a list, once they have come. Each one's value is its id. */
export function offerGhosts(list: HTMLSelectElement, board: Query, chosen = ""): void {
  api.leaderboard({ ...board, limit: ghostsOffered }).then(
    ({ entries }) => {
      const options = entries.map(({ ghost_id: value, lap_s, name, provenance, touched_wall }) => {
        const remarks = touched_wall ? `${provenance}, touched a wall` : provenance;
        const label = `${formatLapTime(lap_s)}  ${name} (${remarks})`;
        return el("option", { value, selected: value === chosen }, label);
      });
      if (options.length > 0) list.append(el("optgroup", { label: "Leaderboard" }, ...options));
    },
    // A file's track need not have a board here.
    () => {},
  );
}

/** Which ghost a time trial is against: `best`, `none`, `file`, or the id of one on the board. */
export class GhostPicker {
  private loads = 0;

  constructor(
    private readonly ghostCar: GhostCar,
    private readonly board: () => Query,
    private readonly ownBest: () => Promise<Uint8Array | null>,
    /** The ghost that the page was opened with. */
    private readonly file: Uint8Array | null = null,
    private chosen: string = file ? "file" : "best",
  ) {}

  /** Call it at the start, and whenever the user's best lap or the board has changed. */
  async refresh(): Promise<void> {
    if (this.chosen === "best" || this.loads === 0) await this.choose(this.chosen);
  }

  /** For another track or car. */
  async reset(): Promise<void> {
    this.ghostCar.load(null, "");
    await this.choose(this.chosen === "none" ? "none" : "best");
  }

  field(): HTMLElement {
    const options: [string, string][] = [
      ["best", "Your best lap"],
      ["none", "None"],
    ];
    if (this.file) options.unshift(["file", "The one you chose"]);
    const list = select(options, this.chosen, (choice) => this.choose(choice));
    offerGhosts(list, this.board(), this.chosen);
    return field("Ghost", list);
  }

  private async choose(choice: string): Promise<void> {
    this.chosen = choice;
    const load = ++this.loads;
    const file = await this.fetch(choice);
    if (load === this.loads) this.ghostCar.load(file, String(this.board().track));
  }

  private async fetch(choice: string): Promise<Uint8Array | null> {
    if (choice === "none") return null;
    if (choice === "file") return this.file;
    return choice === "best" ? this.ownBest() : api.file("ghosts", choice);
  }
}
