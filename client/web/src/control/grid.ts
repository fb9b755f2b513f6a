// Setting the front of the next race's grid.
import { exactName, type Room } from "../api";
import { leagueApi } from "../league/league_api";
import { actions, button, el, fill } from "../ui/dom";
import type { AdminApi, Person } from "./admin_api";
import type { Steward } from "./steward";

/**
 * Before its first session a house driver is listed without its key, so its name stands in. The
 * server looks for a name among its house drivers first.
 */
function houseDrivers(room: Room, known: Person[]): Person[] {
  const isUnknown = (name: string): boolean => known.every((driver) => driver.name !== name);
  return room.drivers
    .filter(({ name, bot }) => bot && /^House \d+$/.test(name) && isUnknown(name))
    .map(({ name }) => ({ name, key: name }));
}

async function candidatesFor(admin: AdminApi, room: Room): Promise<Person[]> {
  const { drivers } = await admin.list("drivers", { room: exactName(room) });
  const season =
    room.championship === null ? null : await leagueApi.championship(room.championship);
  const known: Person[] = [...room.standings, ...drivers, ...(season?.entries ?? [])];
  return [...new Map(known.map((one) => [one.key, one])).values(), ...houseDrivers(room, known)];
}

export async function askGrid(admin: AdminApi, steward: Steward, room: Room): Promise<void> {
  const candidates = await candidatesFor(admin, room);
  if (candidates.length === 0) throw new Error("there is no driver to put on the grid");
  const grid = new Set<Person>();
  const placed = el("ol", { className: "grid-order", ariaLabel: "Grid" });
  const choices = candidates.map((driver) => {
    const choice = button(
      driver.name,
      () => {
        if (!grid.delete(driver)) grid.add(driver);
        choice.ariaPressed = String(grid.has(driver));
        fill(placed, ...[...grid].map(({ name }) => el("li", {}, el("bdi", {}, name))));
      },
      "small",
    );
    choice.ariaPressed = "false";
    return choice;
  });
  const send = async (): Promise<void> => {
    if (grid.size === 0) throw new Error("choose at least one driver");
    await steward.checkStillAt(room, "round");
    const drivers = [...grid].map(({ key }) => key);
    await steward.order("grid", { room: exactName(room), drivers }, "The grid is set.");
  };
  const guide =
    "Choose the drivers in order, from pole. Choose one again to take it off. " +
    "The others start behind them.";
  steward.confirm(
    "Set the next grid",
    "Set",
    [el("p", "quiet", guide), actions(...choices), placed],
    send,
  );
}
