// The WebAssembly modules. The page fetches them once, and hands them to each verifier's thread.
import coreUrl from "@wasm/chicane.wasm?url";
import zstdUrl from "@zstd/zstd.wasm?url";
import { fetchWhole, NoAnswer } from "../transfer";

export interface Modules {
  core: WebAssembly.Module;
  /** Its library compiles it. */
  zstd: ArrayBuffer;
}

async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const response = await fetchWhole(url);
  if (!response.ok) throw new NoAnswer(`the server answered with status ${response.status}`);
  return response.arrayBuffer();
}

export async function fetchModules(): Promise<Modules> {
  const [core, zstd] = await Promise.all([fetchBytes(coreUrl), fetchBytes(zstdUrl)]);
  return { core: await WebAssembly.compile(core), zstd };
}
