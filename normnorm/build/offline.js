// The static site's service worker: it keeps a copy of each file, for when the network is gone.
// The export puts `const SITE = {stamp, files}` above this.

const PREFIX = `normnorm ${registration.scope} `;
const STORE = PREFIX + SITE.stamp;
const PATIENCE_MS = 3000;
// A plain file host does not say how long a file stays fresh, so the browser's own cache would guess, often days.
const ASK_THE_HOST = { cache: "no-cache" };
const addressOf = (file) => new URL(file, registration.scope).href;

async function keepAll() {
  const store = await caches.open(STORE);
  await Promise.all(
    SITE.files.map(async (file) => {
      const reply = await fetch(`${addressOf(file)}?${SITE.stamp}`, ASK_THE_HOST);
      if (!reply.ok) throw new Error(`${file} could not be kept.`);
      // A copy, since a reply that was redirected may not be used for a page.
      await store.put(addressOf(file), new Response(reply.body, { headers: reply.headers }));
    }),
  );
  await skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== STORE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

// The network comes first, so that a new export shows at once.
async function freshOrKept(request, address) {
  const fresh = fetch(request, ASK_THE_HOST);
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([fresh.catch(() => null), tooLate]);
  return reply ?? (await caches.match(address, { cacheName: STORE })) ?? fresh;
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  const asked = event.request.url.replace(/[?#].*/, "");
  // Hosts serve a page with or without its ".html".
  const address = SITE.files
    .map(addressOf)
    .find((file) => [asked, `${asked}.html`, `${asked}index.html`].includes(file));
  if (address && event.request.method === "GET") event.respondWith(freshOrKept(event.request, address));
});
