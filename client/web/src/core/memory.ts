/** The module's memory. A view of it holds only until the module next allocates. */
export class ModuleMemory {
  /** Set once the module has been instantiated. */
  exported!: WebAssembly.Memory;

  /** Without a size, the view runs to the end. */
  bytes(address: number, size?: number): Uint8Array {
    // WebAssembly hands over its unsigned numbers as signed ones.
    return new Uint8Array(this.exported.buffer, address >>> 0, size);
  }

  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.exported.buffer, address >>> 0, count);
  }

  write(address: number, bytes: Uint8Array): void {
    this.bytes(address, bytes.length).set(bytes);
  }
}
