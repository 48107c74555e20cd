/** JSON as the text of an address's fragment: a version, a dot, and zlib's stream in URL-safe Base64. */

// A released format: a later version must still read what this one wrote.
const VERSION = 1;
const MAX_TEXT = 200_000;
const MAX_UNPACKED_BYTES = 2_000_000;

const CUT_OFF = "This link is cut off or damaged. Copy the whole address again, or ask for a new one.";
const TOO_LARGE = "This link holds more than the page will unpack. Ask for the JSON file instead.";
const TOO_NEW = "A newer version of the playground made this link. Open it there, or update this one.";

/** @param {unknown} value */
export async function pack(value) {
  const stream = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string} text
 * @returns {Promise<string | null>} Null as soon as it grows past the limit.
 */
async function inflate(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  // In small pieces, since a browser may inflate a whole piece before it hands anything on.
  const pieces = new ReadableStream({
    start(queue) {
      for (let at = 0; at < bytes.length; at += 1024) queue.enqueue(bytes.subarray(at, at + 1024));
      queue.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0; size <= MAX_UNPACKED_BYTES; ) {
    const { value, done } = await reader.read();
    if (done) return new Blob(parts).text();
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}

/**
 * @param {string} packed
 * @returns {Promise<unknown>} Anyone can write a link, so check it before using it.
 */
export async function unpack(packed) {
  const [version, text = ""] = packed.split(".");
  if (Number(version) > VERSION) throw new Error(TOO_NEW);
  if (text.length > MAX_TEXT) throw new Error(TOO_LARGE);
  try {
    const json = await inflate(text);
    if (json !== null) return JSON.parse(json);
  } catch {
    throw new Error(CUT_OFF);
  }
  throw new Error(TOO_LARGE);
}
