import type { PageContext } from "../app";
import { apiUrl } from "../http";
import { leagueApi, type ListedChampionship, type Round } from "../league/league_api";
import { championshipLink, isToCome, roundItem } from "../league/rounds";
import { dotted, el, fill, item, items } from "../ui/dom";
import { downloadButton } from "../ui/download";
import { card, heading, showLayout } from "../ui/layout";
import { passwordButton } from "../ui/password";

interface CalendarRound {
  season: ListedChampionship;
  round: Round;
  /** A round with no time of its own has that of the round before. */
  startsMs: number;
}

function roundsOf(season: ListedChampionship): CalendarRound[] {
  let startsMs = 0;
  return season.rounds.map((round) => {
    if (round.starts_utc) startsMs = Date.parse(round.starts_utc);
    return { season, round, startsMs };
  });
}

function roundList(rounds: CalendarRound[], ifNone = ""): HTMLElement {
  return items(
    rounds.map(({ season, round }) => roundItem(round, championshipLink(season))),
    ifNone,
  );
}

function feedItem(title: string, url: string, fileName: string): HTMLElement {
  const address = el("code", {}, new URL(url, location.href).href);
  return item(dotted(title), [address], downloadButton("iCalendar feed", url, fileName));
}

function feedsCard(seasons: ListedChampionship[]): HTMLElement {
  const feedOf = ({ name, title }: ListedChampionship): HTMLElement =>
    feedItem(title, apiUrl("championships", name, "calendar.ics"), `${name}.ics`);
  return card(
    "Feeds",
    el(
      "p",
      {},
      "Subscribe to an address in your calendar, and it follows changes. A calendar has no " +
        "password, so for a private championship download the file instead.",
    ),
    items([
      feedItem("Every championship", apiUrl("calendar.ics"), "calendar.ics"),
      ...seasons.filter(({ hosted, finished }) => hosted && !finished).map(feedOf),
    ]),
  );
}

export async function calendarPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "championships");
  const seasons = await leagueApi.championships();
  const rounds = seasons.flatMap(roundsOf).sort((a, b) => a.startsMs - b.startsMs);
  const coming = rounds.filter(({ season, round }) => season.hosted && isToCome(round));
  const past = rounds.filter(({ round }) => !isToCome(round)).reverse();
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  fill(
    main,
    heading(
      "Calendar",
      `Times are in your time zone, ${timeZone}.`,
      passwordButton(context.signal),
    ),
    card("To come", roundList(coming, "No round is planned, unless in a locked room.")),
    past.length > 0 && card("Past rounds", roundList(past)),
    feedsCard(seasons),
  );
}
