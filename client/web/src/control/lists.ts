// Race control's lists, with the orders on each of their items.
import { formatMoment, linkToMoment } from "../play/moment";
import { resultAddress } from "../results/address";
import { decisionItem, describeDecision } from "../ui/decisions";
import {
  button,
  dotted,
  driverName,
  el,
  item,
  items,
  link,
  linkButton,
  tag,
  type Child,
} from "../ui/dom";
import { formatDate } from "../ui/text";
import type { Ban, Person, Report, RoomDecision } from "./admin_api";
import { conductButtons } from "./driver_orders";
import { reasonField, type Steward } from "./steward";

export interface ListedDriver extends Person {
  bot: boolean;
  /** Null for one who has a car in the session, but is not connected. */
  address: string | null;
  isMuted: boolean;
}

/** What the page knows of the room's sessions. */
export interface KnownSessions {
  liveId: string | null;
  byId: Record<string, string>;
  hasReplay: Record<string, boolean>;
}

function sessionMention(id: string, { liveId, byId }: KnownSessions): Child {
  return id === liveId ? "This session" : link(byId[id] ?? id, resultAddress(id));
}

export function driverList(steward: Steward, drivers: ListedDriver[]): HTMLElement {
  const driverItem = (driver: ListedDriver): HTMLElement =>
    item(
      el(
        "span",
        "tags",
        driverName(driver.name, driver.bot),
        driver.isMuted && tag("muted", "warn"),
      ),
      [driver.address ?? "Not connected"],
      ...conductButtons(steward, driver, driver.isMuted),
    );
  return items(drivers.map(driverItem), "No remote driver is here.");
}

function askToClose(steward: Steward, { report, name, text }: Report): void {
  const content = [
    el("p", {}, dotted(name, text)),
    el("p", "quiet", "It leaves the list for good."),
  ];
  steward.confirm(`Close report ${report}?`, "Close", content, () =>
    steward.order("close-report", { report }),
  );
}

export function reportList(
  steward: Steward,
  reports: Report[],
  sessions: KnownSessions,
): HTMLElement {
  const reportItem = (report: Report): HTMLElement => {
    const { id, time_s: timeS, name, text, received_utc } = report;
    const isLive = id === sessions.liveId;
    const session = isLive
      ? "This session, which can be watched once it ends"
      : sessionMention(id, sessions);
    return item(
      dotted(name, `at ${formatMoment(timeS)}`),
      [
        text && el("bdi", "said", text),
        dotted(`Report ${report.report}`, formatDate(received_utc), session),
        sessions.hasReplay[id] === false && "The server does not have this session's replay.",
      ],
      sessions.hasReplay[id] &&
        linkButton("Watch", linkToMoment(id, { timeS, car: name }), "small"),
      button("Close", () => askToClose(steward, report), "small"),
    );
  };
  return items(reports.map(reportItem), "No report is open.");
}

function askToWithdraw(steward: Steward, earlier: RoomDecision): void {
  const { decision, id: result, name } = earlier;
  const [reasonBox, reason] = reasonField();
  const content = [
    el("p", {}, dotted(el("strong", {}, name), describeDecision(earlier))),
    el("p", "quiet", "A withdrawal stays on record. To undo it, you must decide afresh."),
    reasonBox,
  ];
  steward.confirm(`Withdraw decision ${decision}?`, "Withdraw", content, () =>
    steward.order("withdraw", { room: steward.room, result, decision, reason: reason() }),
  );
}

export function decisionList(
  steward: Steward,
  decisions: RoomDecision[],
  sessions: KnownSessions,
): HTMLElement {
  const itemOf = (decision: RoomDecision): HTMLElement => {
    const stands = decision.kind !== "withdrawal" && !decision.withdrawn;
    const withdraw = stands && button("Withdraw", () => askToWithdraw(steward, decision), "small");
    return decisionItem(decision, sessionMention(decision.id, sessions), withdraw);
  };
  return items(decisions.map(itemOf).reverse(), "The stewards have decided nothing.");
}

export function banList(steward: Steward, bans: Ban[]): HTMLElement {
  const banItem = ({ target, comment }: Ban): HTMLElement => {
    const content = [el("p", {}, dotted(comment, el("code", {}, target)))];
    const lift = (): Promise<void> => steward.order("unban", { target }, "The ban is lifted.");
    return item(
      dotted(comment),
      [el("code", {}, target)],
      button("Lift", () => steward.confirm("Lift the ban?", "Lift", content, lift), "small"),
    );
  };
  return items(bans.map(banItem), "Nobody is banned.");
}
