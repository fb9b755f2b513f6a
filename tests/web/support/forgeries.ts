// Ghosts that no program of ours would write, made as docs/replay-format.md lays them out.
import { createHash } from "node:crypto";
import { compress, decompress, init } from "@bokuweb/zstd-wasm";
import { ed25519, ED25519_TORSION_SUBGROUP } from "@noble/curves/ed25519";
import { bytesToNumberLE, numberToBytesLE } from "@noble/curves/utils";
import { blake2b } from "@noble/hashes/blake2";

const preambleBytes = 16;
const recordHeadBytes = 9;
const keyBytes = 32;
const chunkKind = 4;
const trailerKind = 6;

const { Point } = ed25519;
const groupOrder = Point.Fn.ORDER;

let zstd: Promise<void> | undefined;
/** A second `init` would swap the library's memory while it is in use. */
const loadZstd = (): Promise<void> => (zstd ??= init());

function record(kind: number, stored: Uint8Array, plainBytes = 0): Buffer {
  const head = Buffer.alloc(recordHeadBytes, kind);
  head.writeUInt32LE(stored.length, 1);
  head.writeUInt32LE(plainBytes, 5);
  return Buffer.concat([head, stored]);
}

/** An honest ghost in pieces, which can be put together under another key or packing. */
export class Forger {
  private constructor(
    private readonly preamble: Buffer,
    /** Unpacked. */
    private readonly header: Buffer,
    /** The records between the header and the trailer. */
    private readonly rest: Buffer,
    private readonly signer: Buffer,
  ) {}

  static async open(ghost: Buffer, signer: string): Promise<Forger> {
    await loadZstd();
    const start = preambleBytes + recordHeadBytes;
    const stored = ghost.subarray(start, start + ghost.readUInt32LE(preambleBytes + 1));
    const isPacked = ghost.readUInt32LE(preambleBytes + 5) > 0;
    return new Forger(
      ghost.subarray(0, preambleBytes),
      Buffer.from(isPacked ? decompress(stored) : stored),
      ghost.subarray(start + stored.length, -(recordHeadBytes + 3 * keyBytes)),
      Buffer.from(signer, "hex"),
    );
  }

  /** `pack` makes a zstd frame of the header, which names `key` as signer and as driver. */
  forge(
    key: Uint8Array,
    sign: (text: Uint8Array) => Uint8Array,
    pack: (header: Buffer) => Uint8Array = (header) => compress(header, 3),
  ): Buffer {
    const header = Buffer.from(this.header);
    for (let at = -1; (at = this.header.indexOf(this.signer, at + 1)) >= 0;) header.set(key, at);
    const body = Buffer.concat([this.preamble, record(1, pack(header), header.length), this.rest]);
    const digest = blake2b(body, { dkLen: keyBytes });
    const signature = sign(Buffer.concat([Buffer.from("chicane replay\0"), digest]));
    return Buffer.concat([body, record(trailerKind, Buffer.concat([digest, signature]))]);
  }
}

/** A piece of a broadcast that is well formed, but has one bit of its chunk's hash changed. */
export async function withWrongHash(piece: Buffer): Promise<Buffer> {
  await loadZstd();
  let start = 0;
  while (piece[start] !== chunkKind) start += recordHeadBytes + piece.readUInt32LE(start + 1);
  const stored = piece.subarray(start + recordHeadBytes);
  const chunk = Buffer.from(piece.readUInt32LE(start + 5) > 0 ? decompress(stored) : stored);
  // `checkpoints` is the third field of the FlatBuffer's root table.
  const table = chunk.readUInt32LE(0);
  const field = table + chunk.readUInt16LE(table - chunk.readInt32LE(table) + 4 + 2 * 2);
  const hash = field + chunk.readUInt32LE(field) + 4;
  chunk.writeUInt8(chunk.readUInt8(hash) ^ 1, hash);
  return Buffer.concat([piece.subarray(0, start), record(chunkKind, chunk)]);
}

interface EdgePoint {
  name: string;
  bytes: Uint8Array;
  /** How many times it holds the base point, beside a part of small order. */
  scalar: bigint;
}

/** The point of this scalar plus each of small order, those alone, and what decodes to no point. */
function edgePoints(scalar: bigint): EdgePoint[] {
  const small = ED25519_TORSION_SUBGROUP.map((hex) => Point.fromHex(hex));
  const [prime, signBit] = [Point.Fp.ORDER, 1n << 255n];
  const zeroXWithSign = [1n, prime - 1n].map((y) => y + signBit);
  const unreducedY = [0n, 1n, 3n].flatMap((y) => [prime + y, prime + y + signBit]);
  const offCurve = 2n;
  return [
    ...small.map((part, index) => ({
      name: `mixed ${index}`,
      bytes: Point.BASE.multiply(scalar).add(part).toBytes(),
      scalar,
    })),
    ...small.map((part, index) => ({ name: `small ${index}`, bytes: part.toBytes(), scalar: 0n })),
    ...[...zeroXWithSign, ...unreducedY, offCurve].map((code, index) => ({
      name: `malformed ${index}`,
      bytes: numberToBytesLE(code, keyBytes),
      scalar: 0n,
    })),
  ];
}

/** Every pair of such points as key and as R, and the mixed ones also with too large an s. */
export function edgeSignatures(forger: Forger): Map<string, Buffer> {
  const ghosts = new Map<string, Buffer>();
  for (const a of edgePoints(7n ** 80n)) {
    for (const r of edgePoints(11n ** 70n)) {
      for (const excess of a.scalar && r.scalar ? [0n, 1n] : [0n]) {
        const sign = (text: Uint8Array): Uint8Array => {
          const hash = createHash("sha512").update(Buffer.concat([r.bytes, a.bytes, text]));
          const s = (r.scalar + bytesToNumberLE(hash.digest()) * a.scalar) % groupOrder;
          return Buffer.concat([r.bytes, numberToBytesLE(s + excess * groupOrder, keyBytes)]);
        };
        ghosts.set(`A ${a.name}, R ${r.name}, s + ${excess} L`, forger.forge(a.bytes, sign));
      }
    }
  }
  return ghosts;
}

/** A frame that stores `plain` as one raw block, after this descriptor and its fields. */
function rawFrame(plain: Buffer, ...frameHeader: number[]): Buffer {
  const lastRawBlock = numberToBytesLE((plain.length << 3) | 1, 3);
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...frameHeader, ...lastRawBlock, ...plain]);
}

/** Well-signed ghosts whose header is packed in odd ways. */
export function edgeFrames(forger: Forger): Map<string, Buffer> {
  const secret = new Uint8Array(keyBytes).fill(1);
  const key = ed25519.getPublicKey(secret);
  const packed = (plain: Buffer): Buffer => Buffer.from(compress(plain, 3));
  const wide = (size: number): Uint8Array => numberToBytesLE(size, 8);
  const skippable = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 0, 0, 0, 0]);
  const packings: Record<string, (plain: Buffer) => Uint8Array> = {
    "no size": (plain) => rawFrame(plain, 0, 0),
    "a size of 8 bytes": (plain) => rawFrame(plain, 0xe0, ...wide(plain.length)),
    "a size 4 GiB too large": (plain) => rawFrame(plain, 0xe0, ...wide(plain.length + 2 ** 32)),
    "a window of 2 GiB": (plain) => rawFrame(plain, 0, 21 << 3),
    "a window of 4 GiB": (plain) => rawFrame(plain, 0, 22 << 3),
    "a dictionary": (plain) => rawFrame(plain, 1, 0, 7),
    "a byte too many": (plain) => Buffer.from([...packed(plain), 0]),
    "two frames": (plain) => Buffer.concat([plain.subarray(0, 9), plain.subarray(9)].map(packed)),
    "a skippable frame": (plain) => Buffer.concat([skippable, packed(plain)]),
  };
  const sign = (text: Uint8Array): Uint8Array => ed25519.sign(text, secret);
  return new Map(
    Object.entries(packings).map(([name, pack]) => [name, forger.forge(key, sign, pack)]),
  );
}
