// The rows of the pit menu: when each is offered, what it says, and what left and right do to it.
import { MathUtils } from "three";
import { type CarStatus, compounds } from "../core/endurance";
import { capitalised } from "../ui/text";
import { describeLoad, stepLoad } from "./fuel_load";
import type { PitPlan, Service } from "./pit_plan";

export interface PitRow {
  name: string;
  /** A held control goes on stepping it. */
  repeats?: boolean;
  isOffered(car: CarStatus, isOnGrid: boolean): boolean;
  describe(plan: PitPlan, car: CarStatus): string;
  step(plan: PitPlan, car: CarStatus, step: 1 | -1): Partial<Service>;
}

const yesOrNo = (isSo: boolean): string => (isSo ? "Yes" : "No");

/** A car on the grid has no old tyres to keep. */
function tyresShown({ tyres, isOnGrid }: PitPlan, car: CarStatus) {
  return tyres === "none" && isOnGrid ? car.tyres!.compound : tyres;
}

/** To change what the crew will do is also to ask for the stop. */
export const pitRows: readonly PitRow[] = [
  {
    name: "Stop",
    isOffered: (car, isOnGrid) => !isOnGrid && car.pits !== undefined,
    describe: ({ service }) => yesOrNo(service.stop),
    step: ({ service }) => ({ stop: !service.stop }),
  },
  {
    name: "Tyres",
    isOffered: (car, isOnGrid) => car.tyres !== undefined && (isOnGrid || car.pits !== undefined),
    describe: (plan, car) => capitalised(tyresShown(plan, car).replace("none", "keep")),
    step: (plan, car, step) => {
      const choices = compounds.slice(plan.isOnGrid ? 1 : 0);
      const place = choices.indexOf(tyresShown(plan, car)) + step;
      return { stop: true, tyres: choices[MathUtils.euclideanModulo(place, choices.length)] };
    },
  },
  {
    name: "Fuel",
    repeats: true,
    isOffered: (car, isOnGrid) => car.fuel !== undefined && (isOnGrid || car.pits !== undefined),
    describe: ({ service, isOnGrid }, car) => describeLoad(service.fuel, car.fuel!, isOnGrid),
    step: ({ service, isOnGrid }, car, step) => ({
      stop: true,
      fuel: stepLoad(service.fuel, step, car.fuel!, isOnGrid),
    }),
  },
  {
    name: "Repair",
    isOffered: (car, isOnGrid) => !isOnGrid && car.pits?.canRepair === true,
    describe: ({ service }) => yesOrNo(service.repair),
    step: ({ service }) => ({ stop: true, repair: !service.repair }),
  },
];
