// Checks an Ed25519 signature by libsodium's rules, so that the page accepts the same ones as the
// native programs. RFC 8032 leaves a choice of rules, and that of @noble/curves accepts more.
import { ed25519 } from "@noble/curves/ed25519";
import { bytesToNumberLE, concatBytes } from "@noble/curves/utils";
import { sha512 } from "@noble/hashes/sha2";

const { Point } = ed25519;
const pointBytes = 32;

/** Null unless the bytes are the canonical form of a point whose order is not small. */
function decodePoint(bytes: Uint8Array): typeof Point.BASE | null {
  try {
    const point = Point.fromBytes(bytes);
    return point.isSmallOrder() ? null : point;
  } catch {
    return null;
  }
}

/** Whether s·B = R + k·A holds as it stands, and not only after multiplying by the cofactor. */
export function isSignedBy(key: Uint8Array, text: Uint8Array, signature: Uint8Array): boolean {
  const commitment = signature.subarray(0, pointBytes);
  const [a, r] = [decodePoint(key), decodePoint(commitment)];
  const s = bytesToNumberLE(signature.subarray(pointBytes));
  if (!a || !r || s >= Point.Fn.ORDER) return false;
  const k = bytesToNumberLE(sha512(concatBytes(commitment, key, text))) % Point.Fn.ORDER;
  return Point.BASE.multiplyUnsafe(s).equals(r.add(a.multiplyUnsafe(k)));
}
