import { inTime, NoAnswer } from "../transfer";
import type { Verdict } from "./calls";
import type { VerifyJob, VerifyReport } from "./verify_worker";

/** Re-simulates a file on a thread of its own, which `signal` stops. */
export function verifyFile(
  job: VerifyJob,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Verdict> {
  signal.throwIfAborted();
  const worker = new Worker(new URL("./verify_worker.ts", import.meta.url), { type: "module" });
  const firstWord = new Promise((resolve) => worker.addEventListener("message", resolve));
  return new Promise<Verdict>((resolve, reject) => {
    const unloaded = (): void =>
      reject(new NoAnswer("the verifier could not be loaded from the server"));
    signal.addEventListener("abort", () => reject(signal.reason as Error));
    inTime(firstWord).catch(unloaded);
    worker.onerror = unloaded;
    worker.onmessage = ({ data }: MessageEvent<VerifyReport>) => {
      if (data.kind === "progress") onProgress(data.share);
      else if (data.kind === "verdict") resolve(data.verdict);
      else if (data.kind === "unloaded") unloaded();
      else if (data.kind === "stopped") reject(new Error(`the verifier stopped: ${data.reason}`));
    };
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}
