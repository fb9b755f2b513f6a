// Verifies files, away from the thread that draws.
import type { Verdict } from "./calls";
import { Core } from "./core";
import type { Modules } from "./modules";

export interface VerifyJob {
  modules: Modules;
  file: Uint8Array;
  trustedKey: string;
}

export type VerifyReport =
  | { kind: "progress"; share: number }
  | { kind: "verdict"; verdict: Verdict }
  | { kind: "stopped"; reason: string };

const report = (message: VerifyReport): void => self.postMessage(message);

let core: Core | undefined;

self.onmessage = async ({ data }: MessageEvent<VerifyJob>) => {
  try {
    core ??= await Core.load(data.modules, (share) => report({ kind: "progress", share }));
    report({ kind: "verdict", verdict: core.call("verify_file", data) });
  } catch (error) {
    report({ kind: "stopped", reason: String(error) });
  }
};
