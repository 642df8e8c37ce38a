// Keeps one whole release of the workshop, so that it works with no network.

declare const self: ServiceWorkerGlobalScope;
/** The build puts this at the top of the file, which is also how a browser notices a new release. */
declare const RELEASE: { digest: string; files: string[] };

// Several workshops may share a host.
const PREFIX = `hon-workshop ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE.digest;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  // A file in a folder has its version in its path, so a copy that the page has just fetched will do.
  await cache.addAll(
    RELEASE.files.map((it) => new Request(it, { cache: it.includes("/") ? "force-cache" : "reload" })),
  );
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
// The only message is that the author has chosen to move to this release.
self.addEventListener("message", () => void self.skipWaiting());

export {};
