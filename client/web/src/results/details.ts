// The cards of a session that can be narrowed to one driver.
import { el, field, select, type Child } from "../ui/dom";
import type { Address } from "./address";
import { causedPenalties, contactsContent, incidentsContent, penaltiesContent } from "./events";
import { LapChart } from "./lap_chart";
import { lapsContent } from "./laps";
import { PagedCard, type DriverCard } from "./paged_card";
import { hasStints, StintChart } from "./stint_chart";
import { stopsContent } from "./stops";
import type { StoredSession } from "./stored_session";

export function detailCards(session: StoredSession, address: Address): Child[] {
  const { classification, laps, contacts, incidents, stops, truncated } = session.result;
  const names = new Map(classification.map(({ key, name }) => [key, name]));
  if (!names.has(address.get("driver"))) address.query.delete("driver");

  const choose = (driver: string): void => {
    address.set({ driver });
    picker.value = driver;
    for (const card of cards) card.show();
  };
  const picker = select([["", "All drivers"], ...names], address.get("driver"), choose);
  const events = {
    contacts: contacts.length > 0 && new PagedCard(address, contactsContent(session)),
    penalties:
      causedPenalties(session).length > 0 && new PagedCard(address, penaltiesContent(session)),
    incidents: incidents.length > 0 && new PagedCard(address, incidentsContent(session)),
  };
  const cards: DriverCard[] = [
    session.isRace && laps.length > 0 && new LapChart(session, address, choose),
    hasStints(session) && new StintChart(session, address),
    stops.length > 0 && new PagedCard(address, stopsContent(session)),
    laps.length > 0 && new PagedCard(address, lapsContent(session)),
    ...Object.values(events),
  ].filter((card) => card !== false);
  for (const card of cards) card.show();

  const absent = Object.entries(events).flatMap(([name, card]) => (card ? [] : name));
  const none = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(absent);
  const full =
    "This session was so long that some of its tables are full, and lack their last rows.";
  // The choice stays in sight for as long as its cards do.
  const choice = names.size > 1 && el("div", "driver-choice", field("Driver", picker));
  return [
    truncated && el("p", "caution", full),
    cards.length > 0 && el("div", "stack", choice, ...cards.map(({ element }) => element)),
    absent.length > 0 &&
      session.result.session !== "time-trial" &&
      el("p", "quiet", `There were no ${none}.`),
  ];
}
