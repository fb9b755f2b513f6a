// A time trial with no room, on the track and in the car of a board or of a file.
import { api, boardQuery, damageModes, type BoardKey } from "../api";
import { goTo, linkTo, type PageContext } from "../app";
import type { TrialContent } from "../core/calls";
import { confirmName } from "../driver/name_prompts";
import { formatLapTime } from "../hud/format";
import { findFile } from "../store/files";
import { markNamesakes } from "../ui/content_report";
import type { Child } from "../ui/dom";
import { showLayout } from "../ui/layout";
import { attempt } from "../ui/toast";
import { unverifiedMark } from "../ui/verdict";
import { GhostCar } from "./ghost_car";
import { GhostPicker } from "./ghost_picker";
import { hudStateOf } from "./scoreboard";
import { Screen } from "./screen";
import { TrialLaps } from "./trial_laps";

async function hostedContent(query: URLSearchParams): Promise<TrialContent> {
  const [track, car] = await Promise.all([
    api.file("content", query.get("track") ?? ""),
    api.file("content", query.get("car") ?? ""),
  ]);
  return {
    track,
    car,
    damage: damageModes.indexOf(damageModes.find((mode) => mode === query.get("damage")) ?? "full"),
    absAllowed: query.get("abs_allowed") !== "false",
    tcsAllowed: query.get("tcs_allowed") !== "false",
  };
}

export async function trialPage(context: PageContext): Promise<void> {
  const { core, query } = context;
  showLayout(context, "trials");
  if (!(await confirmName(context))) return goTo("trials");
  const { name, secret } = context.driver;
  const file = await findFile(context);
  const content = file ? { file: file.bytes } : await hostedContent(query);
  context.signal.throwIfAborted();

  const { venue, isGhost, ...conditions } = core.call("trial_open", { ...content, name, secret });
  const board: BoardKey = {
    track_id: venue.id,
    car_id: venue.cars[0]!.id,
    damage: damageModes[conditions.damage]!,
    abs_allowed: conditions.absAllowed,
    tcs_allowed: conditions.tcsAllowed,
  };
  const laps = new TrialLaps(context, venue, board);
  await laps.findKept();
  context.signal.throwIfAborted();

  const menu = (): Child[] => [picker.field(), ...laps.menu()];
  const screen = new Screen(context, { drives: true, exit: linkTo("trials"), menu });
  screen.load(venue);
  const unverified = file?.local && unverifiedMark(context, file.bytes);
  if (unverified) screen.view.append(unverified);
  else if (file) markNamesakes(context, screen.view, venue);
  const ghostCar = new GhostCar(core, screen);
  const picker: GhostPicker = new GhostPicker(
    ghostCar,
    () => boardQuery(board),
    () => laps.bestGhost(),
    isGhost && !query.has("best") ? file!.bytes : null,
  );
  picker.refresh();
  attempt(async () => (await laps.findListed()) && picker.refresh());

  screen.run((elapsedS) => {
    const frameView = core.call("trial_frame", {
      ...screen.readInput(elapsedS, 0),
      elapsedS: screen.inDialog ? 0 : elapsedS,
      blend: screen.blend,
    });
    if (laps.follow(frameView.validLaps)) picker.refresh();
    screen.compose(frameView);
    const hud = hudStateOf(frameView, 0, () => name, ghostCar.compose(frameView));
    hud.bestLapS = laps.bestLapS;
    hud.standings = ghostCar.rank(
      { carId: 0, name, detail: formatLapTime(hud.bestLapS) },
      hud.bestLapS,
    );
    // The best lap of this run of the page is no news if the user has a better one.
    const lastLap = frameView.timing.focus?.lastLap;
    if (lastLap && lastLap.timeS !== hud.bestLapS) hud.banner = "";
    screen.draw(0, frameView.timeS, hud);
  });
}
