// The site's service worker. The build puts it at the top of the site, after a line that sets `SITE`.
{
  /** @type {any} */
  const worker = self;
  /** @type {{version: string, files: string[]}} */
  const { version, files } = worker.SITE;
  const { scope } = worker.registration;
  // Other sites may share this host, and with it the names of caches.
  const prefix = `perceptron-playground ${scope} `;
  const current = prefix + version;
  /** @param {string} url */
  const isVersioned = (url) => /^(static|engine|playground)\//.test(url.slice(scope.length));

  const keepEverything = async () => {
    const cache = await caches.open(current);
    const urls = files.map((file) => scope + file.split("/").map(encodeURIComponent).join("/"));
    await Promise.all(
      urls.map(async (url) => {
        const kept = isVersioned(url) && (await caches.match(url));
        const cacheMode = isVersioned(url) ? "force-cache" : "no-cache";
        await (kept ? cache.put(url, kept) : cache.add(new Request(url, { cache: cacheMode })));
      }),
    );
    await worker.skipWaiting();
  };

  /** The build before this one stays, since an open tab may still load its views. */
  const dropOlderBuilds = async () => {
    const others = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== current);
    await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
    await worker.clients.claim();
  };

  /**
   * A page is asked for each time, so that a rebuilt site shows at once. Without a network, its copy is used.
   * @param {Request} request
   */
  const answer = async (request) => {
    if (isVersioned(request.url))
      return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
    const address = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
    const kept = await caches.match(address, { cacheName: current, ignoreVary: true });
    if (!kept) return fetch(request);
    const fresh = await fetch(address, { cache: "no-cache" }).catch(() => null);
    // A host may redirect page.html to page, and a browser refuses such a reply to a navigation.
    const { body, headers } = fresh?.ok ? fresh : kept;
    return new Response(body, { headers });
  };

  worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepEverything()));
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOlderBuilds()));
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    if (event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
  });
}
