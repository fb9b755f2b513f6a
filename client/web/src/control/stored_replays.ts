// Which sessions' replays the server still has, so that no report leads to one that is gone.
import type { ListedResult } from "../results/results_api";
import type { AdminApi } from "./admin_api";

/** An address may ask for 240 replays a minute, and the steward needs some to watch. */
const maxQuestionsPerPoll = 3;

export class StoredReplays {
  private readonly answers = new Map<string, { isStored: boolean; askedMs: number }>();

  constructor(private readonly admin: AdminApi) {}

  /**
   * By id, for each session of which that is known. It asks in turn about those that `listed` lacks,
   * which are older or have no results.
   */
  async among(ids: string[], listed: ListedResult[]): Promise<Record<string, boolean>> {
    const known = new Map(listed.map(({ id, has_replay }) => [id, has_replay]));
    const unlisted = [...new Set(ids)].filter((id) => !known.has(id));
    const askedMs = (id: string): number => this.answers.get(id)?.askedMs ?? 0;
    unlisted.sort((a, b) => askedMs(a) - askedMs(b));
    for (const id of unlisted.slice(0, maxQuestionsPerPoll)) {
      this.answers.set(id, { isStored: await this.admin.hasReplay(id), askedMs: Date.now() });
    }
    for (const [id, { isStored }] of this.answers) if (!known.has(id)) known.set(id, isStored);
    return Object.fromEntries(known);
  }
}
