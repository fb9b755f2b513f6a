// What simulation and rollback cost in each frame, with 24 cars and 100 ms of round trip.
import { test } from "./support/fixtures";
import { driveOff, enterRoom } from "./support/pages";

declare global {
  interface Window {
    /** Inside the module, for each frame: the messages since the last, and then the frame. */
    moduleMs: number[];
  }
}

const durationMs = 20_000;

function timeTheModule(): void {
  const instantiate = WebAssembly.instantiate.bind(WebAssembly);
  let spentMs = 0;
  window.moduleMs = [];
  const timed = (call: () => void, endsFrame: boolean) => (): void => {
    const startMs = performance.now();
    call();
    spentMs += performance.now() - startMs;
    if (!endsFrame) return;
    window.moduleMs.push(spentMs);
    spentMs = 0;
  };
  const wrap = async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
    // The other module is zstd's.
    if (!("page" in imports)) return instantiate(module, imports);
    const { exports } = await instantiate(module, imports);
    const room_receive = timed(exports.room_receive as () => void, false);
    const room_frame = timed(exports.room_frame as () => void, true);
    return { exports: { ...exports, room_receive, room_frame } };
  };
  Object.assign(WebAssembly, { instantiate: wrap });
}

test("24 cars at 100 ms", async ({ page, programs, relay }) => {
  const server = await programs.serve({
    tracks: ["circuit"],
    bots: 23,
    wait_for: 1,
    damage: "full",
  });
  relay.target = server.httpPort;
  relay.oneWayMs = 50;
  await page.addInitScript(timeTheModule);
  await enterRoom(page, `http://${relay.host}/`, "Bench");
  await driveOff(page);
  await page.keyboard.down("ArrowUp");

  const { times, seconds, leadMs, cars } = await page.evaluate(async (lengthMs) => {
    const startMs = performance.now();
    window.moduleMs = [];
    while (performance.now() < startMs + lengthMs) await new Promise(requestAnimationFrame);
    return {
      times: window.moduleMs.sort((a, b) => a - b),
      seconds: (performance.now() - startMs) / 1000,
      leadMs: window.chicane!.hud.connection!.leadMs,
      cars: window.chicane!.picture.cars.length,
    };
  }, durationMs);
  const at = (share: number): string => times[Math.floor(share * (times.length - 1))]!.toFixed(1);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  console.log(
    `${cars} cars, ${leadMs.toFixed(0)} ms of prediction, ${(times.length / seconds).toFixed(0)} FPS\n` +
      `simulation and rollback, ms a frame: mean ${mean.toFixed(2)}, median ${at(0.5)}, ` +
      `95th percentile ${at(0.95)}, 99th ${at(0.99)}`,
  );
});
