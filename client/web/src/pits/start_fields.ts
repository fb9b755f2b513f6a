// The lists for what to start with, since the countdown is too short to think in.
import type { Room } from "../api";
import { compounds } from "../core/endurance";
import { field, select } from "../ui/dom";
import { capitalised, counted } from "../ui/text";
import type { PitPlan } from "./pit_plan";

/** A choice of more than the tank holds gives a full tank. */
const mostLaps = 99;

function tyresField(plan: PitPlan): HTMLElement {
  const named = compounds.slice(1).map((name) => [name, capitalised(name)] as const);
  const choose = (value: string): void =>
    plan.changeStart({ tyres: compounds.find((name) => name === value) ?? null });
  const list = select([["", "To suit the road"], ...named], plan.start.tyres ?? "", choose);
  return field("Starting tyres", list);
}

function fuelField(plan: PitPlan): HTMLElement {
  const laps = Array.from({ length: mostLaps }, (_, index) => index + 1);
  const loads = [
    ["full", "Full tank"],
    ["finish", "To the finish"],
    ...laps.map((count) => [String(count), counted(count, "lap")] as const),
  ] as const;
  const choose = (value: string): void =>
    plan.changeStart({ fuel: value === "full" || value === "finish" ? value : Number(value) });
  return field("Starting fuel", select(loads, String(plan.start.fuel), choose));
}

/** None in a room that has no such choice. */
export function startFields(plan: PitPlan, { endurance }: Room): HTMLElement[] {
  if (!endurance) return [];
  return [
    ...(endurance.wear_rate > 0 || endurance.rain ? [tyresField(plan)] : []),
    ...(endurance.fuel_rate > 0 ? [fuelField(plan)] : []),
  ];
}
