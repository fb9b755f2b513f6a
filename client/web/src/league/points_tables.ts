// The tables of drivers and of teams. The server works out every number in them.
import { linkTo } from "../app";
import { resultAddress } from "../results/address";
import { el, link, table, tag, type Child, type Column } from "../ui/dom";
import { card } from "../ui/layout";
import { words } from "../ui/text";
import type { Championship, DriverRow, Entrant, PointsRow, Round, Score } from "./league_api";

export function entrantLink({ name, key }: Entrant, ownKey: string, bot = false): HTMLElement {
  const profile = link(name, linkTo("profile", { key }));
  return el("span", "name", profile, bot && tag("bot"), key === ownKey && tag("you", "accent"));
}

export function describeScore(score: Score): string {
  const { status, position, pole, fastest_lap, dropped } = score;
  const notes = [
    status !== "disqualified" && `P${position}`,
    status !== "finished" && words(status),
    pole && "pole",
    fastest_lap && "fastest lap",
    dropped && "dropped",
  ];
  return notes.filter(Boolean).join(", ");
}

function scoreCell(score: Score | null | undefined, round: Round): Child {
  if (!score) return round.state === "held" && el("span", "quiet", "–");
  const isDisqualified = score.status === "disqualified";
  const points = isDisqualified && score.points === 0 ? "DSQ" : String(score.points);
  const marks = (score.pole ? "P" : "") + (score.fastest_lap ? "F" : "");
  return el(
    "span",
    { title: describeScore(score), className: isDisqualified ? "bad" : "" },
    score.dropped ? el("s", {}, `(${points})`) : points,
    marks && el("sup", {}, marks),
  );
}

function roundColumn(round: Round, index: number): Column<PointsRow> {
  const id = round.sessions.at(-1)?.result_id;
  const label = `R${round.round}`;
  const title = id ? link(label, resultAddress(id)) : el("span", {}, label);
  title.title = `${round.name}, ${round.track.name}`;
  return { title, look: "score", cell: (row) => scoreCell(row.rounds[index], round) };
}

/** The total comes before the rounds, which a narrow screen has to scroll to. */
function pointsTable<Row extends PointsRow>(
  rounds: Round[],
  rows: Row[],
  ...names: Column<Row>[]
): HTMLElement {
  const columns: Column<Row>[] = [
    { title: "#", look: "rank", cell: (row) => String(row.position) },
    ...names,
    { title: "Points", look: "time", cell: (row) => String(row.points) },
    ...rounds.map(roundColumn),
  ];
  return el("div", "points", table(columns, rows));
}

const legend =
  "P is pole, F the fastest lap and DSQ a disqualification. A score in brackets is dropped.";

function classCards(season: Championship, name: string, ownKey: string): Child[] {
  const inClass = (row: PointsRow): boolean => row.class === name;
  const teams = season.teams.filter(inClass);
  const label = name || (season.classes.length > 0 ? "Other" : "");
  const ballast: Column<DriverRow> = {
    title: "Ballast",
    look: "text quiet",
    cell: (row) => row.ballast_kg > 0 && `${row.ballast_kg} kg`,
  };
  const showsBallast = !season.finished && season.standings.some((row) => row.ballast_kg > 0);
  const drivers = pointsTable<DriverRow>(
    season.rounds,
    season.standings.filter(inClass),
    { title: "Driver", look: "wide", cell: (row) => entrantLink(row, ownKey, row.bot) },
    { title: "Team", look: "text quiet", cell: (row) => el("bdi", {}, row.team) },
    ...(showsBallast ? [ballast] : []),
  );
  const team: Column<PointsRow> = {
    title: "Team",
    look: "wide",
    cell: (row) => el("bdi", {}, row.name),
  };
  return [
    card(label ? `${label} drivers` : "Drivers", drivers),
    teams.length > 0 &&
      card(label ? `${label} teams` : "Teams", pointsTable(season.rounds, teams, team)),
  ];
}

export function pointsCards(season: Championship, ownKey: string): Child[] {
  const classes = [...new Set(season.standings.map((row) => row.class))];
  return [
    ...classes.flatMap((name) => classCards(season, name, ownKey)),
    season.rounds.some(({ state }) => state === "held") && el("p", "quiet", legend),
  ];
}
