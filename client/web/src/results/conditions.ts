// What changed for every car at once: the safety car, and the weather.
import { dotted, el, table, type Child } from "../ui/dom";
import { card } from "../ui/layout";
import { capitalised, formatClock, words } from "../ui/text";
import type { SafetyCarPeriod, WeatherChange } from "./results_api";
import type { StoredSession } from "./stored_session";

type Change = SafetyCarPeriod | WeatherChange;

function describeChange(change: Change): Child {
  if ("weather" in change) return capitalised(words(change.weather));
  const caller =
    change.name === null
      ? "called by race control"
      : el("span", {}, el("bdi", {}, change.name), " had stopped");
  return dotted(`Virtual safety car for ${formatClock(change.duration_s)}`, caller);
}

export function conditionsCard(session: StoredSession): Child {
  const { safety_cars, weather } = session.result;
  const changes = [...weather, ...safety_cars].sort((a, b) => a.time_s - b.time_s);
  const followed = (change: Change) => ("name" in change && change.name) || undefined;
  const content = table<Change>(
    [
      { title: "Time", cell: (change) => session.moment(change.time_s, followed(change)) },
      { title: "What", look: "wide sentence", cell: describeChange },
      { title: "Leader's lap", look: "extra", cell: ({ lap }) => String(lap) },
    ],
    changes,
  );
  return changes.length > 0 && card("Safety car and weather", content);
}
