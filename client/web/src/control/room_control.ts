// Race control for one room: its cards, and the polls that keep them up to date.
import { plainName, type Room } from "../api";
import { refresh, type PageContext } from "../app";
import { leagueApi } from "../league/league_api";
import { resultsApi } from "../results/results_api";
import { sessionTitle } from "../results/session_text";
import { adminToken } from "../store/admin_token";
import { el, type Child } from "../ui/dom";
import { card, pageSize } from "../ui/layout";
import { Poller, redrawing } from "../ui/polling";
import { isRefusal, type AdminApi, type Ban, type Report, type RoomDecision } from "./admin_api";
import { ChatCard } from "./chat";
import { entryCards, type SeasonEntries } from "./entries";
import {
  banList,
  decisionList,
  driverList,
  reportList,
  type ListedDriver,
  type KnownSessions,
} from "./lists";
import { PastSessionsCard } from "./past_sessions";
import { Steward } from "./steward";
import { StoredReplays } from "./stored_replays";
import { TimingCard } from "./timing";

const timingPollMs = 1000;
/** An admin's route takes 120 requests a minute from an address, so several stewards fit. */
const listsPollMs = 3000;

function listCard<Data>(title: string, draw: (data: Data) => Child) {
  const list = el("div", "control-list");
  return { element: card(title, list), show: redrawing(list, (data: Data) => [draw(data)]) };
}

export class RoomControl {
  readonly content: Child[];
  private readonly steward: Steward;
  private readonly timing: TimingCard;
  private readonly chat: ChatCard;
  private readonly pastSessions: PastSessionsCard;
  private readonly replays: StoredReplays;
  private readonly timingPoller = new Poller(() => this.updateTiming());
  private readonly listsPoller = new Poller(() => this.updateLists());
  private room: Room | null = null;

  private readonly drivers = listCard("Drivers", (drivers: ListedDriver[]) =>
    driverList(this.steward, drivers),
  );
  private readonly reports = listCard("Reports", (data: [Report[], KnownSessions]) =>
    reportList(this.steward, ...data),
  );
  private readonly decisions = listCard("Decisions", (data: [RoomDecision[], KnownSessions]) =>
    decisionList(this.steward, ...data),
  );
  private readonly bans = listCard("Bans", (bans: Ban[]) => banList(this.steward, bans));
  private readonly entries = el("div", "contents");
  private readonly showEntries = redrawing(this.entries, (seasons: SeasonEntries[]) =>
    seasons.map((season) => entryCards(this.steward, season)),
  );

  constructor(
    private readonly context: PageContext,
    private readonly admin: AdminApi,
    room: string,
  ) {
    this.steward = new Steward(admin, room, context.signal, () => void this.poll());
    this.timing = new TimingCard(admin, this.steward);
    this.replays = new StoredReplays(admin);
    this.chat = new ChatCard(this.steward);
    const chosenResult = context.query.get("result") ?? "";
    this.pastSessions = new PastSessionsCard(context.core, this.steward, chosenResult);
    this.content = [
      el("div", "control-trouble", this.timingPoller.trouble, this.listsPoller.trouble),
      this.timing.element,
      el("div", "cards", this.drivers.element, this.chat.element),
      el("div", "cards", this.reports.element, this.decisions.element),
      this.pastSessions.element,
      this.entries,
      this.bans.element,
    ];
  }

  /** Until the steward goes elsewhere. */
  async run(): Promise<void> {
    const { signal, query } = this.context;
    await this.poll();
    if (query.has("result")) this.pastSessions.element.scrollIntoView();
    await Promise.all([
      this.timingPoller.repeat(signal, timingPollMs),
      this.listsPoller.repeat(signal, listsPollMs),
    ]);
  }

  private async poll(): Promise<void> {
    await this.timingPoller.poll();
    await this.listsPoller.poll();
  }

  private async updateTiming(): Promise<void> {
    this.room = await this.steward.readRoom();
    this.timing.show(this.room);
  }

  /** Each part is shown even if another cannot be read. */
  private async updateLists(): Promise<void> {
    const outcomes = await Promise.allSettled([
      this.updateDrivers(),
      this.updateStewarding(),
      this.updateEntries(),
      this.admin.list("bans").then(({ bans }) => this.bans.show(bans)),
    ]);
    const errors = outcomes.flatMap((one) =>
      one.status === "rejected" ? [one.reason as Error] : [],
    );
    if (errors.some(isRefusal) && !this.context.signal.aborted) {
      adminToken.forget();
      refresh();
    }
    if (errors[0]) throw errors[0];
  }

  private async updateDrivers(): Promise<void> {
    const { room } = this.steward;
    const [{ drivers }, { chat, muted }] = await Promise.all([
      this.admin.list("drivers", { room }),
      this.admin.list("chat", { room }),
    ]);
    // One who causes a crash and leaves can still be banned.
    const absent = (this.room?.standings ?? [])
      .filter(({ key, bot }) => !bot && drivers.every((driver) => driver.key !== key))
      .map(({ key, name, bot }) => ({ key, name, bot, address: null }));
    this.drivers.show(
      [...drivers, ...absent]
        .map((driver) => ({ ...driver, isMuted: muted.includes(driver.key) }))
        .sort((a, b) => a.name.localeCompare(b.name)),
    );
    this.chat.show(chat);
  }

  private async updateStewarding(): Promise<void> {
    const { room } = this.steward;
    const [{ reports }, { decisions }, { results }] = await Promise.all([
      this.admin.list("reports", { room }),
      this.admin.list("decisions", { room }),
      resultsApi.list({ room: plainName(room), limit: pageSize }),
    ]);
    const liveId = this.room?.session_id ?? null;
    const reportedIds = reports.map(({ id }) => id).filter((id) => id !== liveId);
    const sessions = {
      liveId,
      hasReplay: await this.replays.among(reportedIds, results),
      byId: Object.fromEntries(results.map((result) => [result.id, sessionTitle(result)])),
    };
    this.reports.show([reports, sessions]);
    this.decisions.show([decisions, sessions]);
    const judged = results.filter(({ session }) => session !== "time-trial");
    await this.pastSessions.show(judged, decisions);
  }

  /** Of the room's championships that are not over, or that still have a sign-up to clear. */
  private async updateEntries(): Promise<void> {
    const [listed, { sign_ups }] = await Promise.all([
      leagueApi.championships(),
      this.admin.list("sign-ups"),
    ]);
    const seasons: SeasonEntries[] = [];
    for (const { name, room, hosted, finished } of listed) {
      const signUps = sign_ups.filter(({ championship }) => championship === name);
      if (room === plainName(this.steward.room) && ((hosted && !finished) || signUps.length > 0)) {
        const { title, cars, classes, entries } = await leagueApi.championship(name);
        seasons.push({ name, title, cars, classes, entries, signUps });
      }
    }
    this.showEntries(seasons);
  }
}
