// The contacts, penalties and incidents of a session.
import type { PenaltyCause } from "../core/calls";
import { dotted, driverName, el, tag, type Child, type Column } from "../ui/dom";
import { formatPenalty } from "../ui/text";
import type { PagedContent } from "./paged_card";
import type { Contact, DriverRow, Incident, Occasion, ResultDecision } from "./results_api";
import type { StoredSession } from "./stored_session";

/** A penalty that is not in the replay has no time and no place. */
type Event = DriverRow & Partial<Occasion> & Followed;

interface Followed {
  /** The driver whom the row's link follows, if that is not the one that it names first. */
  followed?: string | null;
}

export function eventColumns<Row extends Event>(
  session: StoredSession,
  ...details: Column<Row>[]
): Column<Row>[] {
  return [
    {
      title: "Time",
      cell: ({ time_s, name, followed }) =>
        time_s === undefined ? "–" : session.moment(time_s, followed ?? name),
    },
    { title: "Driver", look: "wide", cell: ({ name }) => driverName(name) },
    ...details,
    { title: "Lap", look: "extra", cell: ({ lap }) => lap?.toString() },
    {
      title: "At",
      look: "extra",
      cell: ({ station_m }) => station_m !== undefined && `${Math.round(station_m)} m`,
    },
  ];
}

export function rowsOf<Row extends Event>(session: StoredSession, rows: Row[]) {
  return (key: string): Row[] => rows.filter((row) => !key || session.keyAt(row.position) === key);
}

export function contactsContent(session: StoredSession): PagedContent<Contact> {
  const isBetweenCars = (contact: Contact): boolean => contact.other_position !== null;
  const contactsOf = (key: string): (Contact & Followed)[] =>
    session.result.contacts.flatMap((contact): (Contact & Followed)[] => {
      if (!key || session.keyAt(contact.position) === key) return [contact];
      const isOther = session.keyAt(contact.other_position) === key;
      return isOther ? [{ ...contact, followed: contact.other_name }] : [];
    });
  const byHardness = (a: Contact, b: Contact): number => b.closing_speed_mps - a.closing_speed_mps;
  return {
    title: "Contacts",
    columns: eventColumns<Contact>(
      session,
      {
        title: "With",
        look: "extra text",
        cell: ({ other_name }) =>
          other_name === null ? "a barrier" : el("bdi", "said", other_name),
      },
      {
        title: "Closing speed",
        look: "extra",
        cell: (contact) => `${contact.closing_speed_mps.toFixed(1)} m/s`,
      },
      { title: "Lasted", look: "extra", cell: (contact) => `${contact.duration_s.toFixed(2)} s` },
    ),
    rowsOf: contactsOf,
    views: [
      { name: "", label: "All, in order", arrange: (rows) => rows },
      { name: "hardest", label: "Hardest first", arrange: (rows) => [...rows].sort(byHardness) },
      { name: "cars", label: "Between cars", arrange: (rows) => rows.filter(isBetweenCars) },
      {
        name: "barriers",
        label: "With barriers",
        arrange: (rows) => rows.filter((contact) => !isBetweenCars(contact)),
      },
    ],
    note: "The order of two drivers does not say who was to blame.",
  };
}

interface CausedPenalty extends Event {
  cause: PenaltyCause;
  penalty_s: number;
  decision?: ResultDecision | undefined;
}

/** Those of the replay, each with the decision that gave it, and then the stewards' others. */
export function causedPenalties({ result }: StoredSession): CausedPenalty[] {
  const decided = result.decisions.filter(({ kind }) => kind === "penalty");
  const unmatched = decided.filter(({ in_replay }) => in_replay);
  const inReplay = result.penalties.map((penalty) => {
    const place = unmatched.findIndex(
      ({ position, penalty_s }) =>
        penalty.cause === "steward" &&
        position === penalty.position &&
        Math.sign(penalty_s!) === Math.sign(penalty.penalty_s),
    );
    return { ...penalty, decision: place < 0 ? undefined : unmatched.splice(place, 1)[0] };
  });
  const others = decided
    .filter(({ in_replay }) => !in_replay)
    .map((decision): CausedPenalty => {
      const { position, name, penalty_s } = decision;
      return { position: position ?? 0, name, cause: "steward", penalty_s: penalty_s!, decision };
    });
  return [...inReplay, ...others];
}

const causes: Record<PenaltyCause, string> = {
  shortcut: "A shortcut",
  steward: "The stewards",
  missed_stop: "A missed stop",
  unserved_drive_through: "An unserved drive-through",
  pit_speeding: "Speeding in the pit lane",
  safety_car_speeding: "Speeding under the safety car",
  steward_drive_through: "The stewards",
};

function causeCell({ cause, decision }: CausedPenalty): Child {
  const who = decision ? `Stewards' decision ${decision.decision}` : causes[cause];
  return el("span", "said", dotted(who, decision?.reason));
}

function addedTimeCell({ penalty_s, decision }: CausedPenalty): Child {
  if (penalty_s === 0) return el("span", "penalty", "Drive-through");
  const time = (penalty_s < 0 ? "−" : "+") + formatPenalty(Math.abs(penalty_s));
  if (!decision?.withdrawn) return el("span", "penalty", time);
  return el("span", "name", el("s", {}, time), tag("withdrawn", "warn"));
}

export function penaltiesContent(session: StoredSession): PagedContent<CausedPenalty> {
  return {
    title: "Penalties",
    columns: eventColumns<CausedPenalty>(
      session,
      { title: "Penalty", cell: addedTimeCell },
      { title: "Cause", look: "extra text prose", cell: causeCell },
    ),
    rowsOf: rowsOf(session, causedPenalties(session)),
  };
}

function describeIncident({ kind, duration_s }: Incident): string {
  if (kind === "wrong_way") return `Drove the wrong way for ${duration_s.toFixed(1)} s`;
  return kind === "reset" ? "Reset to the track" : "Retired";
}

export function incidentsContent(session: StoredSession): PagedContent<Incident> {
  return {
    title: "Incidents",
    columns: eventColumns<Incident>(session, {
      title: "What",
      look: "extra text prose",
      cell: (incident) => el("span", "said", describeIncident(incident)),
    }),
    rowsOf: rowsOf(session, session.result.incidents),
  };
}
