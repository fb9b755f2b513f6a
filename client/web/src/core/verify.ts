import type { Verdict } from "./calls";
import type { VerifyJob, VerifyReport } from "./verify_worker";
// Its script is part of the page's, so that a file can be verified while the server is away.
import VerifyWorker from "./verify_worker?worker&inline";

/** Re-simulates a file on a thread of its own, which `signal` stops. */
export function verifyFile(
  job: VerifyJob,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Verdict> {
  signal.throwIfAborted();
  const worker = new VerifyWorker();
  return new Promise<Verdict>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason as Error));
    worker.onerror = () => reject(new Error("this browser could not start the verifier"));
    worker.onmessage = ({ data }: MessageEvent<VerifyReport>) => {
      if (data.kind === "progress") onProgress(data.share);
      else if (data.kind === "verdict") resolve(data.verdict);
      else reject(new Error(`the verifier stopped: ${data.reason}`));
    };
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}
