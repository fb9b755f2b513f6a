// A time trial with no room, on the track and in the car of a board or of a file.
import { api, boardQuery, damageModes, type BoardKey } from "../api";
import { linkTo, type PageContext } from "../app";
import type { TrialContent } from "../core/calls";
import { formatLapTime } from "../hud/format";
import { bestLapId, bestLaps, type BestLap } from "../store/best_laps";
import { findFile, ghostFileName, saveFile } from "../store/files";
import { markNamesakes } from "../ui/content_report";
import { button, type Child } from "../ui/dom";
import { showLayout } from "../ui/layout";
import { attempt } from "../ui/toast";
import { uploadGhost } from "../ui/upload";
import { GhostCar } from "./ghost_car";
import { GhostPicker } from "./ghost_picker";
import { hudStateOf } from "./scoreboard";
import { Screen } from "./screen";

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

function lapButtons(signal: AbortSignal, lap: BestLap | undefined): Child[] {
  if (!lap) return [];
  const time = formatLapTime(lap.lapS);
  return [
    button(`Save your ${time}`, () => saveFile(ghostFileName(lap.track, lap.lapS), lap.file)),
    button(`Upload your ${time}`, () => uploadGhost(signal, lap.file)),
  ];
}

export async function trialPage(context: PageContext): Promise<void> {
  const { core, query } = context;
  const { name, secret } = context.driver;
  showLayout(context, "trials");
  const file = await findFile(query);
  const content = file ? { file: file.bytes } : await hostedContent(query);
  context.signal.throwIfAborted();

  const { venue, isGhost, ...conditions } = core.call("trial_open", { ...content, name, secret });
  const car = venue.cars[0]!;
  const board: BoardKey = {
    track_id: venue.id,
    car_id: car.id,
    damage: damageModes[conditions.damage]!,
    abs_allowed: conditions.absAllowed,
    tcs_allowed: conditions.tcsAllowed,
  };
  const id = bestLapId(board);
  let best = await bestLaps.find(id).catch(() => undefined);
  context.signal.throwIfAborted();

  const menu = (): Child[] => [picker.field(), ...lapButtons(context.signal, best)];
  const screen = new Screen(context, { drives: true, exit: linkTo("trials"), menu });
  screen.load(venue);
  if (file) markNamesakes(context, screen.view, venue);
  const ghostCar = new GhostCar(core, screen);
  const picker: GhostPicker = new GhostPicker(
    ghostCar,
    () => boardQuery(board),
    () => Promise.resolve(best?.file ?? null),
    isGhost && !query.has("best") ? file!.bytes : null,
  );
  attempt(() => picker.refresh());

  const keep = (lapS: number): void => {
    const lap = {
      id,
      track: venue.name,
      car: car.name,
      lapS,
      ...core.call("trial_ghost", { secret }),
    };
    best = lap;
    attempt(() => picker.refresh());
    attempt(() =>
      bestLaps.offer(lap).catch(() => {
        throw new Error("this browser will not keep your lap; save it from the menu");
      }),
    );
  };

  screen.run((elapsedS) => {
    const frameView = core.call("trial_frame", {
      ...screen.readInput(elapsedS, 0),
      elapsedS: screen.inDialog ? 0 : elapsedS,
      blend: screen.blend,
    });
    if ((frameView.ghostLapS ?? Infinity) < (best?.lapS ?? Infinity)) keep(frameView.ghostLapS!);
    screen.compose(frameView);
    const hud = hudStateOf(frameView, 0, () => name, ghostCar.compose(frameView));
    hud.bestLapS = best?.lapS ?? null;
    hud.standings = ghostCar.rank(
      { carId: 0, name, detail: formatLapTime(hud.bestLapS) },
      hud.bestLapS,
    );
    // The best lap of this run of the page is no news if the browser has kept a better one.
    const lastLap = frameView.timing.focus?.lastLap;
    if (lastLap && lastLap.timeS !== hud.bestLapS) hud.banner = "";
    screen.draw(0, frameView.timeS, hud);
  });
}
