// Verifies files, away from the thread that draws.
import { NoAnswer } from "../transfer";
import type { Verdict } from "./calls";
import { Core } from "./core";

export interface VerifyJob {
  file: Uint8Array;
  trustedKey: string;
}

export type VerifyReport =
  | { kind: "loading" | "unloaded" }
  | { kind: "progress"; share: number }
  | { kind: "verdict"; verdict: Verdict }
  | { kind: "stopped"; reason: string };

const report = (message: VerifyReport): void => self.postMessage(message);

self.onmessage = async ({ data }: MessageEvent<VerifyJob>) => {
  report({ kind: "loading" });
  try {
    const core = await Core.load((share) => report({ kind: "progress", share }));
    report({ kind: "verdict", verdict: core.call("verify_file", data) });
  } catch (error) {
    const reason = String(error);
    report(error instanceof NoAnswer ? { kind: "unloaded" } : { kind: "stopped", reason });
  }
};
