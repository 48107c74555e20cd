/** The one module that fetches. It waits out a busy or lost server, and tries again by itself. */

import { root } from "../base/boot.js";

/**
 * @typedef {object} Options
 * @property {Record<string, unknown>} [query] Null and undefined values are left out.
 * @property {unknown} [body] Sent as JSON, unless it is FormData or a Blob of JSON.
 * @property {AbortSignal} [signal]
 * @property {Record<string, string>} [headers]
 * @typedef {"ok" | "busy" | "lost"} Connection
 */

const LONGEST_WAIT_MS = 4000;

export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string | {loc: (string | number)[], msg: string, code?: string,
   *   values?: Record<string, any>}[]} detail
   */
  constructor(status, detail) {
    super(typeof detail === "string" ? detail : detail[0].msg);
    this.status = status;
    this.field = typeof detail === "string" ? "" : String(detail[0].loc[1] ?? "");
    /** The kind of refusal, and what its sentence quotes: enough to word it in the page's own labels. */
    this.code = typeof detail === "string" ? "" : (detail[0].code ?? "");
    this.values = typeof detail === "string" ? {} : (detail[0].values ?? {});
  }
}

/** @type {(connection: Connection) => void} */
let report = () => {};

/** @param {(connection: Connection) => void} listener */
export function onConnection(listener) {
  report = listener;
}

/**
 * @param {string} path
 * @param {Record<string, unknown>} [query]
 */
export function urlOf(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `${root}/api/v1${path}${given.length ? `?${search}` : ""}`;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<Response>} A successful one.
 */
export async function send(method, path, { query, body, signal, headers } = {}) {
  const isForm = body instanceof FormData;
  const init = {
    method,
    signal,
    body: body === undefined || isForm || body instanceof Blob ? body : JSON.stringify(body),
    headers: body === undefined || isForm ? headers : { "Content-Type": "application/json", ...headers },
  };
  for (let attempt = 0; ; attempt++) {
    const response = await fetch(urlOf(path, query), init).catch(() => null);
    signal?.throwIfAborted();
    if (response && ![502, 503, 504].includes(response.status)) {
      report("ok");
      if (response.ok) return response;
      const reply = await response.json().catch(() => ({}));
      throw new ApiError(response.status, reply.detail ?? `The server answered ${response.status}.`);
    }
    report(response?.status === 503 ? "busy" : "lost");
    const asked = 1000 * Number(response?.headers.get("Retry-After") ?? 0);
    // The random part keeps a whole class from coming back in the same instant.
    const wait = Math.max(asked, Math.min(LONGEST_WAIT_MS, 400 * 2 ** attempt)) * (1 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>} The reply's JSON.
 */
export async function request(method, path, options) {
  return (await send(method, path, options)).json();
}

/**
 * Deletes a draft, even as the page closes. If that fails, the server prunes it later.
 * @param {string} path
 * @param {string} [key]
 */
export function discard(path, key) {
  const headers = key ? { "X-Delete-Key": key } : undefined;
  fetch(urlOf(path), { method: "DELETE", headers, keepalive: true }).catch(() => {});
}
