// The pit stops of a session, and the drive-throughs that were served.
import { dotted, el, type Child } from "../ui/dom";
import { compoundLabel } from "./compound";
import { eventColumns, rowsOf } from "./events";
import type { PagedContent } from "./paged_card";
import type { Stop } from "./results_api";
import type { StoredSession } from "./stored_session";

const seconds = (timeS: number): string => `${timeS.toFixed(1)} s`;

function workCell({ kind, tyres, fuel_kg, repaired }: Stop): Child {
  if (kind === "drive_through") return el("span", "penalty", "Drive-through");
  const work = [
    tyres && compoundLabel(tyres),
    fuel_kg > 0 && `${fuel_kg.toFixed(1)} kg of fuel`,
    repaired && "repairs",
  ];
  return el("span", "said", work.some(Boolean) ? dotted(...work) : "None");
}

export function stopsContent(session: StoredSession): PagedContent<Stop> {
  return {
    title: "Stops",
    columns: eventColumns<Stop>(
      session,
      { title: "Work", look: "extra text prose", cell: workCell },
      {
        title: "Stood",
        look: "extra",
        cell: (row) => row.kind === "stop" && seconds(row.standing_s),
      },
      { title: "In the lane", look: "extra", cell: (row) => seconds(row.lane_s) },
    ),
    rowsOf: rowsOf(session, session.result.stops),
  };
}
