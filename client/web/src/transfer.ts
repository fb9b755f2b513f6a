// Fetching with a time limit. It limits silence, so a long file still comes over a slow link.

/** The server gives up on its own threads after 10 s, so a longer silence is the link's. */
const silenceLimitMs = 15_000;

/** A browser does not say how much of a request has gone, so the slowest link is assumed. */
const slowestUploadBytesPerMs = 20;

/** Nothing is wrong with what was asked, so another try may work. */
export class NoAnswer extends Error {}

export interface Download {
  bytes: number;
  /** Null if the server does not say. */
  totalBytes: number | null;
}

let onDownload: (download: Download) => void = () => {};

export function watchDownloads(listener: typeof onDownload): void {
  onDownload = listener;
}

export function inTime<Answer>(wait: Promise<Answer>, limitMs = silenceLimitMs): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new NoAnswer("the server does not answer")), limitMs);
    void wait.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function readBody({ body, headers }: Response): Promise<Blob | null> {
  if (!body) return null;
  // The length of a compressed body is not that of what is read.
  const length = headers.has("Content-Encoding") ? null : headers.get("Content-Length");
  const download = { bytes: 0, totalBytes: length === null ? null : Number(length) };
  const reader = body.getReader();
  const parts: BlobPart[] = [];
  for (;;) {
    const { done, value } = await inTime(reader.read());
    if (done) return download.bytes > 0 ? new Blob(parts) : null;
    parts.push(value);
    download.bytes += value.length;
    onDownload(download);
  }
}

/** The response's body has all come, so reading it cannot wait or fail. */
export async function fetchWhole(url: string, options: RequestInit = {}): Promise<Response> {
  const cancel = new AbortController();
  const sentBytes = options.body instanceof Blob ? options.body.size : 0;
  const limitMs = silenceLimitMs + sentBytes / slowestUploadBytesPerMs;
  try {
    const response = await inTime(fetch(url, { ...options, signal: cancel.signal }), limitMs);
    return new Response(await readBody(response), response);
  } catch (error) {
    cancel.abort();
    throw error instanceof NoAnswer ? error : new NoAnswer("the server cannot be reached");
  }
}
