/** On a static site, a web worker takes the server's place. It works on one request at a time. */

import { root } from "../base/boot.js";

/**
 * @import {Transport} from "./api.js"
 * @import {Site} from "../base/boot.js"
 * @typedef {{progress: (share: number) => void, failed: (cause: string) => void}} Listeners
 */

/**
 * A form as a browser would send it. WebKit cannot read back a request whose form holds a file.
 * @param {FormData} form
 */
function multipart(form) {
  const boundary = `form-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
  /** @type {BlobPart[]} */
  const parts = [];
  form.forEach((value, name) => {
    const file = value instanceof File ? `; filename="${value.name.replace(/["\r\n]/g, encodeURI)}"` : "";
    parts.push(
      `--${boundary}\r\nContent-Disposition: form-data; name="${name}"${file}\r\n\r\n`,
      value,
      "\r\n",
    );
  });
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}

/**
 * Requests wait here until the engine has started. One that is called off meanwhile costs nothing.
 * @param {Site} site
 * @param {Listeners} listeners
 * @returns {{transport: Transport, start: () => void}} `start` also begins again after a failure.
 */
export function browserEngine(site, { progress, failed }) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {(value?: unknown) => void} */
  let becomeReady = () => {};
  const notReady = () =>
    new Promise((resolve) => {
      becomeReady = resolve;
    });
  let ready = notReady();
  /** @type {Promise<unknown>} */
  let turn = Promise.resolve();

  /**
   * @param {object} message
   * @returns {Promise<any[]>}
   */
  const ask = (message) =>
    new Promise((resolve, reject) => {
      if (!worker) return reject(new Error("The engine has not started."));
      worker.onerror = (event) => reject(new Error(event.message ?? "Its script could not be loaded."));
      worker.onmessage = ({ data }) => {
        if (data.progress) progress(data.progress);
        if (data.reply) resolve(data.reply);
        if (data.failure) reject(new Error(data.failure));
      };
      worker.postMessage(message);
    });

  function start() {
    worker?.terminate();
    worker = new Worker(new URL("./python-worker.js", import.meta.url), { type: "module" });
    const [engine, own] = [site.engine, site.own].map((folder) => `${location.origin}${root}/${folder}`);
    ask({ places: { engine, own, bytes: site.bytes } }).then(becomeReady, (error) => failed(error.message));
  }

  /**
   * @param {unknown[]} request
   * @param {AbortSignal | null} [signal]
   */
  function inTurn(request, signal) {
    const answered = turn.then(async () => {
      await ready;
      signal?.throwIfAborted();
      // Python answers every fault of its own with a 500. Anything else has broken it, as lack of memory does.
      return ask({ request }).catch((error) => {
        ready = notReady();
        start();
        const detail =
          "The engine in this browser failed, perhaps for lack of memory, and is starting again.";
        return [500, [], JSON.stringify({ detail, code: "engine_failed", values: { cause: error.message } })];
      });
    });
    turn = answered.catch(() => {});
    return answered;
  }

  /** @type {Transport} */
  async function transport(url, init) {
    const sent = new Request(
      url,
      init.body instanceof FormData ? { ...init, body: multipart(init.body) } : init,
    );
    const headers = [.../** @type {any} */ (sent.headers)];
    const request = [sent.method, url.slice(root.length), headers, new Uint8Array(await sent.arrayBuffer())];
    for (;;) {
      const [status, replyHeaders, body] = await inTurn(request, init.signal);
      const reply = new Response(status === 204 ? null : body, { status, headers: replyHeaders });
      // A long replay gives way after each second, and goes on from there. Nobody else is to be waited for.
      if (status !== 503 || reply.headers.get("Retry-After") !== "1") return reply;
    }
  }

  return { transport, start };
}
