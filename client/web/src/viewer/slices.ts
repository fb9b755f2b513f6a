/** Long enough to get on, and short enough that the page still answers. */
const sliceMs = 50;

/** Repeats `step` until it says that it has done, and lets the page run in between. */
export async function inSlices(signal: AbortSignal, step: () => boolean): Promise<void> {
  for (;;) {
    signal.throwIfAborted();
    const untilMs = performance.now() + sliceMs;
    while (performance.now() < untilMs) if (step()) return;
    await new Promise((resolve) => setTimeout(resolve));
  }
}
