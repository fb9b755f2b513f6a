// What the native programs take from libsodium and libzstd. WebCrypto would not do, because a page
// on a plain-HTTP address of a LAN does not have it.
import { ed25519 } from "@noble/curves/ed25519";
import { blake2b } from "@noble/hashes/blake2";
import { Module, waitInitialized } from "@zstd/module";
import { compress } from "@zstd/simple/compress";
import { decompress } from "@zstd/simple/decompress";
import { isSignedBy } from "./ed25519";
import type { ModuleMemory } from "./memory";

const keyBytes = 32;
const signatureBytes = 64;

/** The package's own `init` works out an address, which throws in a worker made from a blob. */
export function startZstd(module: ArrayBuffer): Promise<void> {
  (Module as { init(module: ArrayBuffer): void }).init(module);
  return waitInitialized();
}

/** For wasm/sodium_imports.cpp. */
export function sodiumImports(memory: ModuleMemory): WebAssembly.ModuleImports {
  const digests = new Map<number, ReturnType<typeof blake2b.create>>();
  return {
    random_fill: (into: number, size: number) =>
      memory.write(into, crypto.getRandomValues(new Uint8Array(size))),
    ed25519_public_key: (seed: number, into: number) =>
      memory.write(into, ed25519.getPublicKey(memory.bytes(seed, keyBytes))),
    ed25519_sign: (seed: number, text: number, size: number, into: number) =>
      memory.write(into, ed25519.sign(memory.bytes(text, size), memory.bytes(seed, keyBytes))),
    ed25519_verify: (key: number, text: number, size: number, signature: number) =>
      isSignedBy(
        memory.bytes(key, keyBytes),
        memory.bytes(text, size),
        memory.bytes(signature, signatureBytes),
      ),
    blake2b_begin: (state: number, key: number, keySize: number, dkLen: number) => {
      const options = keySize > 0 ? { dkLen, key: memory.bytes(key, keySize) } : { dkLen };
      digests.set(state, blake2b.create(options));
    },
    blake2b_add: (state: number, text: number, size: number) =>
      void digests.get(state)!.update(memory.bytes(text, size)),
    blake2b_end: (state: number, into: number) => {
      memory.write(into, digests.get(state)!.digest());
      digests.delete(state);
    },
  };
}

/** For wasm/zstd_imports.cpp. */
export function zstdImports(memory: ModuleMemory): WebAssembly.ModuleImports {
  const failure = -1;
  const deliver = (into: number, capacity: number, make: () => Uint8Array): number => {
    try {
      const result = make();
      memory.bytes(into, capacity).set(result);
      return result.length;
    } catch {
      return failure;
    }
  };
  return {
    zstd_pack: (into: number, capacity: number, plain: number, size: number, level: number) =>
      deliver(into, capacity, () => compress(memory.bytes(plain, size), level)),
    zstd_unpack: (into: number, capacity: number, frame: number, size: number) =>
      deliver(into, capacity, () =>
        decompress(memory.bytes(frame, size), { defaultHeapSize: capacity }),
      ),
  };
}
