// The standings of a time-trial room. Each driver has a world of its own, so only the roster has
// them all. Each car has a board of its own, and a lap is ranked only against those on its board.
import type { RosterLine } from "../core/calls";
import { formatLapTime } from "../hud/format";
import { noCar, type HudStanding } from "../hud/hud_state";

const byLap = (a: RosterLine, b: RosterLine): number =>
  (a.bestLapS ?? Number.MAX_VALUE) - (b.bestLapS ?? Number.MAX_VALUE);

/** The board of the driver in the picture comes first. `cars` are the room's, by name. */
export function trialStandings(
  lines: readonly RosterLine[],
  cars: readonly string[],
  shownName: string,
): HudStanding[] {
  const own = lines.filter(({ name }) => name === shownName);
  const shown = own.find(({ here }) => here) ?? own[0];
  const listed = lines.filter((line) => line.here || line.bestLapS || line === shown);
  const boards = new Set([shown?.car ?? 0, ...cars.keys()]);
  return [...boards].flatMap((car) =>
    listed
      .filter((line) => line.car === car)
      .sort(byLap)
      .map((line, place, rivals) => ({
        carId: line === shown ? 0 : noCar,
        name: line.name,
        detail: formatLapTime(line.bestLapS ?? null),
        ...(cars.length > 1 && { board: { car: cars[car]!, place, size: rivals.length } }),
      })),
  );
}
