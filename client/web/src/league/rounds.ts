// A championship's rounds, wherever they are listed.
import { linkTo } from "../app";
import { resultAddress } from "../results/address";
import { dotted, el, item, link, linkButton, tag, type Child } from "../ui/dom";
import { capitalised, counted, formatClock, formatStart } from "../ui/text";
import type { Round, RoundSession, Season } from "./league_api";

export function championshipLink({ name, title }: Season): HTMLElement {
  return link(title, linkTo("championship", { name }));
}

export function isToCome({ state }: Round): boolean {
  return state === "upcoming" || state === "begun";
}

/** As `Round 2 at oval starts Thu, 7 Jan 2027, 19:00 GMT`. */
export function nextRoundText({ rounds }: Season): Child {
  const round = rounds.find(isToCome);
  if (!round) return "The season is over";
  const { name, track, state, starts_utc } = round;
  const start = starts_utc ? `starts ${formatStart(starts_utc)}` : "is next";
  const when = state === "begun" ? "has begun" : start;
  return el("span", {}, el("bdi", {}, name), " at ", el("bdi", {}, track.name), ` ${when}`);
}

function describeSession({ session, lap_limit, time_limit_s }: RoundSession): string {
  const limits = [
    lap_limit !== null && counted(lap_limit, "lap"),
    time_limit_s !== null && formatClock(time_limit_s),
  ];
  return `${capitalised(session)} ${limits.filter(Boolean).join(" or ")}`;
}

function startText(round: Round): Child {
  if (round.starts_utc)
    return el("time", { dateTime: round.starts_utc }, formatStart(round.starts_utc));
  return isToCome(round) && (round.round > 1 ? "After the round before" : "No set time");
}

/** A button for each of its sessions that counts. */
export function resultButtons({ sessions }: Round): Child[] {
  return sessions.map(
    ({ session, result_id }) =>
      result_id !== null && linkButton(capitalised(session), resultAddress(result_id), "small"),
  );
}

export function roundItem(round: Round, championship?: Child): HTMLElement {
  const { name, track, state, sessions } = round;
  const mark =
    state !== "upcoming" &&
    tag(state === "held" ? "raced" : state, state === "begun" ? "good" : "");
  return item(
    el("span", "tags", dotted(championship, name, track.name), mark),
    [dotted(startText(round), ...sessions.map(describeSession))],
    ...resultButtons(round),
  );
}
