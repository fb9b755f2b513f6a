import type { Decision } from "../api";
import { dotted, el, item, tag, type Child } from "./dom";
import { formatDate, formatPenalty } from "./text";

export function describeDecision({ kind, penalty_s, withdraws }: Decision): string {
  if (kind === "withdrawal") return `Decision ${withdraws} is withdrawn`;
  if (penalty_s === null) return "Disqualified";
  return `${formatPenalty(Math.abs(penalty_s))} ${penalty_s > 0 ? "penalty" : "taken back"}`;
}

export function decisionItem(
  decision: Decision,
  session?: Child,
  ...buttons: Child[]
): HTMLElement {
  const { name, withdrawn, reason, decided_utc } = decision;
  const ruling = el(withdrawn ? "s" : "span", {}, dotted(name, describeDecision(decision)));
  return item(
    el("span", "tags", ruling, withdrawn && tag("withdrawn", "warn")),
    [
      reason && el("bdi", "said", reason),
      dotted(`Decision ${decision.decision}`, formatDate(decided_utc), session),
    ],
    ...buttons,
  );
}
