// Requests to the server. Each proves the tab's passwords with a token, and none holds a password.
import type { Calls } from "./core/calls";
import { adminToken } from "./store/admin_token";
import { passwords } from "./store/passwords";
import { fetchWhole, NoAnswer } from "./transfer";

export const httpStatus = { unauthorised: 401, forbidden: 403, notFound: 404 };

/** The server's refusal, in its own words. */
export class HttpError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof HttpError && error.status === status;
}

/** Whether the same request may work a little later. */
export function isTemporary(error: unknown): boolean {
  const busy = [429, 502, 503, 504];
  return error instanceof NoAnswer || busy.some((status) => hasStatus(error, status));
}

/** If the request fails, its error starts by saying `what` did not happen. */
export function explained<Answer>(what: string, request: Promise<Answer>): Promise<Answer> {
  return request.catch((error: Error) => {
    throw Object.assign(error, { message: `${what}: ${error.message}` });
  });
}

/** It is relative, because a proxy may serve the page under a path. */
export function apiUrl(...path: string[]): string {
  return `api/v1/${path.map(encodeURIComponent).join("/")}`;
}

let makeToken: Calls["member_token"];
/** Null until one is needed. */
let challenge: string | null = null;
let lastToken = { subject: "", token: "" };
let review: Promise<void> | null = null;

/** Call it before the first request that proves a password. */
export function makeTokensWith(call: Calls["member_token"]): void {
  makeToken = call;
}

async function fetchOk(url: string, options: RequestInit = {}): Promise<Response> {
  const response = await fetchWhole(url, options);
  if (response.ok) return response;
  const { status } = response;
  const body = (await response.json().catch(() => ({}))) as { error?: string };
  throw new HttpError(body.error ?? `the server answered with status ${status}`, status);
}

export async function fetchChallenge(): Promise<string> {
  return ((await (await fetchOk(apiUrl("server"))).json()) as { challenge: string }).challenge;
}

function tokenFor(challenge: string, proved: string[]): string {
  const request = { challenge, passwordLines: proved.join("\n") };
  const subject = JSON.stringify(request);
  if (subject !== lastToken.subject) {
    lastToken = { subject, ...makeToken(request) };
  }
  return lastToken.token;
}

/** Proves just these passwords. It fails as unauthorised only if one of them is wrong. */
export async function sendAs(
  proved: string[],
  url: string,
  options: RequestInit = {},
): Promise<Response> {
  if (proved.length === 0) return fetchOk(url, options);
  const answering = (challenge: string): Promise<Response> => {
    const headers = new Headers(options.headers);
    headers.set("Authorization", `Bearer ${tokenFor(challenge, proved)}`);
    return fetchOk(url, { ...options, headers });
  };
  const used = (challenge ??= await fetchChallenge());
  try {
    return await answering(used);
  } catch (error) {
    if (!hasStatus(error, httpStatus.unauthorised)) throw error;
    challenge = await fetchChallenge();
    if (challenge === used) throw error;
    return answering(challenge);
  }
}

/** The server does not say which of a token's passwords is wrong, so each is tried alone. */
async function forgetWrongPasswords(): Promise<void> {
  for (const password of passwords.all()) {
    await sendAs([password], `${apiUrl("rooms")}?limit=1`).catch((error: unknown) => {
      if (!hasStatus(error, httpStatus.unauthorised)) throw error;
      passwords.forget(password);
    });
  }
}

export function sendAsAdmin(
  token: string,
  url: string,
  options: RequestInit = {},
): Promise<Response> {
  const headers = new Headers(options.headers);
  // A header is bytes, and the server compares them with those of a UTF-8 file.
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  headers.set("Authorization", `Bearer ${bytes}`);
  return fetchOk(url, { ...options, headers });
}

/** Whether `send` may be shown more than a plain link is. */
export function hasCredentials(): boolean {
  return passwords.all().length > 0 || adminToken.get() !== null;
}

/**
 * Proves every password of the tab that is still right. An admin reads with the admin token, which
 * opens every room. What an admin posts still goes as a member's, to belong to the member's room.
 */
export async function send(url: string, options?: RequestInit): Promise<Response> {
  const token = adminToken.get();
  if (token !== null && options?.method === undefined) return sendAsAdmin(token, url, options);
  try {
    return await sendAs(passwords.all(), url, options);
  } catch (error) {
    if (!hasStatus(error, httpStatus.unauthorised)) throw error;
    // Requests that fail together share one review, since the server counts each wrong guess.
    await (review ??= forgetWrongPasswords().finally(() => (review = null)));
    return sendAs(passwords.all(), url, options);
  }
}
