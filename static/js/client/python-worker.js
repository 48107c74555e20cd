/** Runs in a web worker: starts Python, then hands each request to the routes in app/site/worker.py. */

const HOME = "/playground";
// Of the progress bar, the download takes this share and Python's start the rest.
const DOWNLOAD_SHARE = 0.6;

// No package comes from Pyodide's own index.
const NO_PACKAGES = { info: { abi_version: "2026_0", arch: "wasm32" }, packages: {} };

const UNPACK = `
import compression.zstd, importlib, io, zipfile
def unpack(archive):
    zipfile.ZipFile(io.BytesIO(compression.zstd.decompress(archive.to_bytes()))).extractall("${HOME}")
    importlib.invalidate_caches()
unpack`;

const SERVE = `
from pyodide.ffi import to_js
from app.site.worker import Worker
worker = Worker("${HOME}")
async def answer(method, address, headers, body):
    return to_js(tuple(await worker.answer(method, address, headers.to_py(), body.to_bytes())))
answer`;

/** @typedef {{engine: string, own: string, bytes: number}} Places The two folders, as whole addresses. */

/** @param {number} share */
const report = (share) => postMessage({ progress: share });

/**
 * @param {string} url
 * @param {boolean} isGzip
 * @param {(bytes: number) => void} count
 */
async function download(url, isGzip, count) {
  const { ok, body, status } = await fetch(url);
  if (!ok || !body) throw new Error(`${url} answered ${status}.`);
  const counter = new TransformStream({
    transform(piece, next) {
      count(piece.length);
      next.enqueue(piece);
    },
  });
  const counted = body.pipeThrough(counter);
  return new Response(isGzip ? counted.pipeThrough(new DecompressionStream("gzip")) : counted).arrayBuffer();
}

/** @param {Places} places */
async function start({ engine, own, bytes }) {
  let arrived = 0;
  /** @param {number} more */
  const count = (more) => {
    arrived += more;
    report((DOWNLOAD_SHARE * arrived) / bytes);
  };
  const [{ loadPyodide }, { default: createPyodideModule }, python, stdlib, ...archives] = await Promise.all([
    import(`${engine}/pyodide.js`),
    import(`${engine}/pyodide.asm.js`),
    ...["python", "stdlib"].map((name) => download(`${engine}/${name}.bin`, true, count)),
    ...[`${engine}/packages.bin`, `${own}/playground.bin`].map((url) => download(url, false, count)),
  ]);
  // Pyodide fetches these two itself, and from here on nothing else is fetched.
  self.fetch = async (url) =>
    new Response(String(url).endsWith(".wasm") ? python : stdlib, {
      headers: { "Content-Type": "application/wasm" },
    });
  const pyodide = await loadPyodide({
    indexURL: engine,
    createPyodideModule,
    lockFileContents: NO_PACKAGES,
    env: { PYTHONOPTIMIZE: "2", PYTHONPATH: HOME },
  });
  report(0.7);
  const unpack = pyodide.runPython(UNPACK);
  for (const archive of archives) unpack(archive);
  report(0.8);
  return pyodide.runPython(SERVE);
}

/** @type {(...request: unknown[]) => Promise<[number, string[][], Uint8Array]>} */
let answer;

addEventListener("message", async ({ data }) => {
  try {
    if (data.places) {
      answer = await start(data.places);
      return postMessage({ progress: 1, reply: [] });
    }
    postMessage({ reply: await answer(...data.request) });
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
});
