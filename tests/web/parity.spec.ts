// The page's verifier against `chicane verify`, which has the real libsodium, on crafted files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { edgeFrames, edgeSignatures, Forger } from "./support/forgeries";
import { dropFile } from "./support/pages";
import { ringTrack, type Programs } from "./support/programs";

type Ghosts = Map<string, Buffer>;

/** Each verdict is `verified`, or else the reason. */
async function nativeVerdicts(programs: Programs, ghosts: Ghosts): Promise<string[]> {
  const paths = [...ghosts].map(([name, bytes]) => programs.write(`${name}.ghost`, bytes));
  const program = programs.chicane("verify", ...paths);
  await program.ended;
  return program.lines<{ reason?: string }>().map(({ reason }) => reason ?? "verified");
}

/** Hundreds of drops would be slow, so this takes over the worker that a drop starts. */
async function pageVerdicts(page: Page, anyFile: string, ghosts: Ghosts): Promise<string[]> {
  const started = await page.evaluateHandle(() => {
    const first = new Promise<{ worker: Worker; job: object }>((resolve) => {
      window.Worker = class extends Worker {
        override postMessage(job: object): void {
          this.postMessage = super.postMessage.bind(this);
          resolve({ worker: this, job });
        }
      };
    });
    return { first };
  });
  await dropFile(page, anyFile);
  const files = [...ghosts.values()].map((bytes) => bytes.toString("base64"));
  return page.evaluate(
    async ({ started, files }) => {
      type Report = { verdict?: { refusal?: { reason: string } }; reason?: string };
      const { worker, job } = await started.first;
      const verify = (file: Uint8Array): Promise<string> =>
        new Promise((resolve) => {
          worker.onmessage = ({ data: { verdict, reason } }: MessageEvent<Report>) => {
            if (verdict ?? reason) resolve(reason ?? verdict?.refusal?.reason ?? "verified");
          };
          worker.postMessage({ ...job, file, trustedKey: "" });
        });
      const verdicts: string[] = [];
      for (const text of files) {
        verdicts.push(await verify(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))));
      }
      return verdicts;
    },
    { started, files },
  );
}

for (const [what, craft, atLeast] of [
  ["signatures", edgeSignatures, 600],
  ["zstd frames", edgeFrames, 8],
] as const) {
  test(`the page and the command line agree on edge-case ${what}`, async ({ page, programs }) => {
    const server = await programs.serve();
    const honest = join(programs.folder, "honest.ghost");
    await programs.ask("lap", "--track", ringTrack, "--name", "Ada", "--out", honest);
    const { signer } = await programs.ask<{ signer: string }>("verify", honest);
    const ghosts = craft(await Forger.open(readFileSync(honest), signer));
    expect(ghosts.size).toBeGreaterThan(atLeast);

    const native = await nativeVerdicts(programs, ghosts);
    await page.goto(server.url);
    const inPage = await pageVerdicts(page, programs.write("empty", ""), ghosts);
    const differences = [...ghosts.keys()].flatMap((name, at) =>
      native[at] === inPage[at] ? [] : [`${name}: ${native[at]}; in the page, ${inPage[at]}`],
    );
    const verified = native.filter((verdict) => verdict === "verified").length;
    console.log(`${ghosts.size} ${what}: ${verified} verify, ${differences.length} differ`);
    expect(differences).toEqual([]);
    expect(verified).toBeGreaterThan(0);
    expect(verified).toBeLessThan(ghosts.size / 2);
  });
}
