// The C++ client, player and verifier. Nothing in TypeScript simulates, or reads a replay.
import moduleUrl from "@wasm/chicane.wasm?url";
import { fetchWhole, inTime, NoAnswer } from "../transfer";
import { Bridge } from "./bridge";
import type { Calls } from "./calls";
import { sodiumImports, startLibraries, zstdImports } from "./libraries";
import { ModuleMemory } from "./memory";

/** The C library links its streams, but nothing writes to one unless it is about to abort. */
function wasiImports(module: WebAssembly.Module): WebAssembly.ModuleImports {
  const stop = (): never => {
    throw new Error("the simulation has stopped");
  };
  return Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, stop]));
}

async function fetchModules(): Promise<WebAssembly.Module> {
  // zstd fetches its own module, which is the smaller, and never says if that fails.
  const libraries = startLibraries();
  const response = await fetchWhole(moduleUrl);
  if (!response.ok) throw new NoAnswer(`the server answered with status ${response.status}`);
  await inTime(libraries);
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Core {
  private constructor(
    private readonly bridge: Bridge,
    private readonly entries: Record<keyof Calls, () => void>,
  ) {}

  /** `onProgress` is told what share of a file has been verified. */
  static async load(onProgress: (share: number) => void = () => {}): Promise<Core> {
    const module = await fetchModules();
    const memory = new ModuleMemory();
    const bridge = new Bridge(memory);
    const { exports } = await WebAssembly.instantiate(module, {
      page: {
        ...bridge.imports,
        ...sodiumImports(memory),
        ...zstdImports(memory),
        report_progress: onProgress,
      },
      wasi_snapshot_preview1: wasiImports(module),
    });
    memory.exported = exports.memory as WebAssembly.Memory;
    (exports._initialize as () => void)();
    return new Core(bridge, exports as Record<keyof Calls, () => void>);
  }

  call<Name extends keyof Calls>(
    name: Name,
    request: Parameters<Calls[Name]>[0],
  ): ReturnType<Calls[Name]> {
    return this.bridge.call(this.entries[name], request) as ReturnType<Calls[Name]>;
  }
}
