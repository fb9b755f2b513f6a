import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test as base, type BrowserContext } from "@playwright/test";
import { Relay } from "./network";
import { Programs } from "./programs";

interface Fixtures {
  programs: Programs;
  relay: Relay;
  /** Without a graphics card, filling pixels costs more than all else, so few tests ask for it. */
  paints: boolean;
}

function drawCheaply(): void {
  if (location.hostname) localStorage.setItem("chicane.quality", "low");
}

function skipPainting(): void {
  const draws = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];
  for (const draw of draws) Object.assign(WebGL2RenderingContext.prototype, { [draw]: () => {} });
}

/** What no page may ever do: throw, break its content security policy, or load from elsewhere. */
function watchForFaults(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.on("weberror", (fault) => {
    const { message, stack } = fault.error();
    // Firefox reports a WebSocket that finds no server as if the page had thrown.
    if (!message.startsWith("Firefox can’t establish a connection")) faults.push(stack ?? message);
  });
  context.on("console", (message) => {
    if (/Content Security Policy|WebGLProgram/i.test(message.text())) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!/^(blob:)?https?:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
  });
  return faults;
}

export const test = base.extend<Fixtures>({
  paints: [false, { option: true }],

  context: async ({ context, paints }, use) => {
    const faults = watchForFaults(context);
    await context.addInitScript(drawCheaply);
    if (!paints) await context.addInitScript(skipPainting);
    await use(context);
    expect(faults).toEqual([]);
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it.
  programs: async ({}, use) => {
    const programs = new Programs(mkdtempSync(join(tmpdir(), "chicane-web-")));
    await use(programs);
    await programs.stopAll();
    rmSync(programs.folder, { recursive: true });
  },

  // eslint-disable-next-line no-empty-pattern -- As above.
  relay: async ({}, use) => {
    const relay = new Relay();
    await relay.listen();
    await use(relay);
    relay.close();
  },
});
