// A driver's record in every championship.
import { linkTo, type PageContext } from "../app";
import { leagueApi, type DriverSeason, type Round, type Score } from "../league/league_api";
import { describeScore } from "../league/points_tables";
import { championshipLink, isToCome, resultButtons } from "../league/rounds";
import { describeEntry } from "../league/sign_up";
import { dotted, el, fill, item, items, linkButton, tag } from "../ui/dom";
import { heading, showLayout } from "../ui/layout";
import { counted } from "../ui/text";

function careerText(seasons: DriverSeason[]): HTMLElement {
  const scores = seasons.flatMap(({ standing }) => standing.rounds).filter((score) => !!score);
  const places = scores
    .filter(({ status }) => status === "finished")
    .map((score) => score.position);
  return dotted(
    counted(scores.length, "start"),
    counted(places.filter((place) => place === 1).length, "win"),
    counted(places.filter((place) => place <= 3).length, "podium"),
    counted(scores.filter(({ pole }) => pole).length, "pole"),
    counted(scores.filter(({ fastest_lap }) => fastest_lap).length, "fastest lap"),
  );
}

function scoreItem(round: Round, score?: Score | null): HTMLElement {
  const absence = round.state === "skipped" ? "The round was skipped" : "Did not start";
  const outcome = score ? dotted(counted(score.points, "point"), describeScore(score)) : absence;
  return item(dotted(round.name, round.track.name), [outcome], ...resultButtons(round));
}

function seasonCard(season: DriverSeason): HTMLElement {
  const { title, finished, rounds, standing } = season;
  const scores = rounds
    .filter((round) => !isToCome(round))
    .map((round) => scoreItem(round, standing.rounds[round.round - 1]));
  return el(
    "section",
    { className: "card", ariaLabel: title },
    el("div", "tags", el("h2", {}, championshipLink(season)), finished && tag("final", "accent")),
    el("strong", "time", `P${standing.position} with ${counted(standing.points, "point")}`),
    el("p", {}, describeEntry(standing)),
    items(scores, "No round has been held yet."),
  );
}

export async function profilePage(context: PageContext): Promise<void> {
  const main = showLayout(context, "championships");
  const asked = context.query.get("key");
  if (!asked) throw new Error("this address names no driver");
  const { key, name, championships } = await leagueApi.driver(asked);
  fill(
    main,
    heading(
      name,
      careerText(championships),
      key === context.driver.publicKey && tag("you", "accent"),
      linkButton("All sessions", linkTo("results", { driver: key }), "small"),
    ),
    ...championships.map(seasonCard),
    el("p", "quiet", "Public key ", el("code", {}, key)),
  );
}
