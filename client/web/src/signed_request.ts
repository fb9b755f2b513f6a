// Requests in a driver's name. docs/ledger.md describes their signatures.
import { ed25519 } from "@noble/curves/ed25519";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils";
import { fetchChallenge, send } from "./http";
import type { Driver } from "./store/driver";

export async function sendSigned(
  driver: Driver,
  purpose: "chicane sign-up 1" | "chicane report 1",
  url: string,
  fields: Record<string, string | number | null>,
): Promise<Response> {
  const statement = JSON.stringify({ ...fields, challenge: await fetchChallenge() });
  const signature = ed25519.sign(
    utf8ToBytes(`${purpose}\0${statement}`),
    hexToBytes(driver.secret),
  );
  return send(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ statement, key: driver.publicKey, signature: bytesToHex(signature) }),
  });
}
