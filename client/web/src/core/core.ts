// The C++ client, player and verifier. Nothing in TypeScript simulates, or reads a replay.
import { Bridge } from "./bridge";
import type { Calls } from "./calls";
import { sodiumImports, startZstd, zstdImports } from "./libraries";
import { ModuleMemory } from "./memory";
import type { Modules } from "./modules";

/** The C library links its streams, but nothing writes to one unless it is about to abort. */
function wasiImports(module: WebAssembly.Module): WebAssembly.ModuleImports {
  const stop = (): never => {
    throw new Error("the simulation has stopped");
  };
  return Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, stop]));
}

export class Core {
  private constructor(
    readonly modules: Modules,
    private readonly bridge: Bridge,
    private readonly entries: Record<keyof Calls, () => void>,
  ) {}

  /** `onProgress` is told what share of a file has been verified. */
  static async load(
    modules: Modules,
    onProgress: (share: number) => void = () => {},
  ): Promise<Core> {
    await startZstd(modules.zstd);
    const memory = new ModuleMemory();
    const bridge = new Bridge(memory);
    const { exports } = await WebAssembly.instantiate(modules.core, {
      page: {
        ...bridge.imports,
        ...sodiumImports(memory),
        ...zstdImports(memory),
        report_progress: onProgress,
      },
      wasi_snapshot_preview1: wasiImports(modules.core),
    });
    memory.exported = exports.memory as WebAssembly.Memory;
    (exports._initialize as () => void)();
    return new Core(modules, bridge, exports as Record<keyof Calls, () => void>);
  }

  call<Name extends keyof Calls>(
    name: Name,
    request: Parameters<Calls[Name]>[0],
  ): ReturnType<Calls[Name]> {
    return this.bridge.call(this.entries[name], request) as ReturnType<Calls[Name]>;
  }
}
