// Verifies files, away from the thread that draws.
import type { Verdict } from "./calls";
import { Core } from "./core";

export interface VerifyJob {
  file: Uint8Array;
  trustedKey: string;
}

export type VerifyReport = { share: number } | { verdict: Verdict } | { failure: string };

const report = (message: VerifyReport): void => self.postMessage(message);

let loading: Promise<Core> | undefined;

self.onmessage = async ({ data }: MessageEvent<VerifyJob>) => {
  try {
    const core = await (loading ??= Core.load((share) => report({ share })));
    report({ verdict: core.call("verify_file", data) });
  } catch (error) {
    report({ failure: String(error) });
  }
};
