import { linkTo, type PageContext } from "../app";
import { apiUrl } from "../http";
import { leagueApi, type Championship, type ListedChampionship } from "../league/league_api";
import { entrantLink, pointsCards } from "../league/points_tables";
import { championshipLink, nextRoundText, roundItem } from "../league/rounds";
import { describeEntry, SignUpCard } from "../league/sign_up";
import { actions, el, facts, fill, item, items, linkButton, tag, type Child } from "../ui/dom";
import { downloadButton } from "../ui/download";
import { card, heading, showLayout } from "../ui/layout";
import { passwordButton } from "../ui/password";
import { Poller, redrawing } from "../ui/polling";
import { counted } from "../ui/text";

/** A whole field may have the page open at one address. */
const pollMs = 10_000;

function summaryCard(season: ListedChampionship): HTMLElement {
  const { name, title, rounds, finished } = season;
  const held = rounds.filter(({ state }) => state === "held").length;
  return el(
    "section",
    { className: "card", ariaLabel: title },
    el("h2", {}, championshipLink(season)),
    el(
      "div",
      "tags",
      finished && tag("final", "accent"),
      tag(`${held} of ${counted(rounds.length, "round")} held`),
      season.hosted && season.sign_up && tag("sign-up open", "good"),
    ),
    el("p", {}, season.hosted || finished ? nextRoundText(season) : "It is no longer run here"),
    actions(linkButton("Standings", linkTo("championship", { name }), "primary")),
  );
}

export async function championshipsPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "championships");
  const seasons = await leagueApi.championships();
  seasons.sort((a, b) => Number(a.finished) - Number(b.finished));
  const none = el("p", {}, "This server runs no championship, unless in a locked room.");
  fill(
    main,
    heading(
      "Championships",
      "Seasons of several rounds, with points for drivers and teams.",
      linkButton("Calendar", linkTo("calendar")),
      passwordButton(context.signal),
    ),
    seasons.length > 0
      ? el("div", "cards", ...seasons.map(summaryCard))
      : el("section", "card empty", none),
  );
}

function seasonHeading(season: Championship): HTMLElement {
  const { name, title, room, finished } = season;
  return heading(
    title,
    el("span", "tags", finished && tag("final", "accent"), nextRoundText(season)),
    !finished && linkButton("Room", linkTo("rooms", { room }), "small"),
    linkButton("Calendar", linkTo("calendar"), "small"),
    downloadButton("iCalendar feed", apiUrl("championships", name, "calendar.ics"), `${name}.ics`),
  );
}

function rulesCard(season: Championship): HTMLElement {
  const { points, pole_points, fastest_lap_points, dropped_scores, classes } = season;
  const dropped = dropped_scores > 1 ? `${dropped_scores} scores` : "score";
  return card(
    "Points",
    facts(
      [classes.length > 0 ? "By place in class" : "By place", points.join(", ")],
      ["Pole", pole_points > 0 && counted(pole_points, "point")],
      ["Fastest lap", fastest_lap_points > 0 && counted(fastest_lap_points, "point")],
      ["Dropped", dropped_scores > 0 && `Each driver's worst ${dropped}, unless disqualified`],
      ["Ties", "Most wins, then most second places and so on, then the latest round"],
    ),
  );
}

function seasonCards(season: Championship, ownKey: string): Child[] {
  const entries = season.entries.map((entry) =>
    item(entrantLink(entry, ownKey), [describeEntry(entry)]),
  );
  return [
    ...pointsCards(season, ownKey),
    card("Rounds", items(season.rounds.map((round) => roundItem(round)))),
    el(
      "div",
      "cards",
      card("Entry list", items(entries, "Nobody has been entered yet.")),
      rulesCard(season),
    ),
  ];
}

export async function championshipPage(context: PageContext): Promise<void> {
  const main = showLayout(context, "championships");
  const name = context.query.get("name");
  if (!name) throw new Error("this address names no championship");
  const ownKey = context.driver.publicKey;
  const top = el("div");
  const body = el("div", "contents");
  const showTop = redrawing(top, (season: Championship) => [seasonHeading(season)]);
  const showBody = redrawing(body, (season: Championship) => seasonCards(season, ownKey));
  const update = async (): Promise<void> => {
    const state = await leagueApi.signUpState(name, ownKey);
    const season = await leagueApi.championship(name);
    showTop(season);
    showBody(season);
    signUp.show(season, state);
  };
  const poller = new Poller(update);
  const signUp = new SignUpCard(context.driver, () => poller.poll());

  await update();
  fill(main, top, poller.trouble, signUp.element, body);
  await poller.repeat(context.signal, pollMs);
}
