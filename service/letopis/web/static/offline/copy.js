// A copy of the table page for the service worker. Browsers have one only on HTTPS and on localhost.

const ASSETS = new URL("..", import.meta.url).href;
const SHELLS = ["/games/-/table", "/table"];
const LAST_TABLE = ["pages/last-table/page.js", "pages/last-table/style.css"].map((name) => ASSETS + name);

async function copy() {
  await navigator.serviceWorker.register("/service-worker.js");
  await navigator.serviceWorker.ready;
  const cache = await caches.open(ASSETS);
  const held = (await cache.keys()).map(({ url }) => url);
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const wanted = new Set([...loaded.filter((url) => url.startsWith(ASSETS)), ...LAST_TABLE]);
  await cache.addAll([...wanted].filter((url) => !held.includes(url)));
  // The shells go in last, and the older copy goes only then, so that there is always a whole page.
  if (await cache.match(SHELLS[0], { ignoreVary: true })) return;
  await cache.addAll(SHELLS.map((path) => new Request(path, { cache: "no-cache" })));
  for (const name of await caches.keys()) if (name !== ASSETS) await caches.delete(name);
}

/** A browser may refuse, as over a certificate that it does not trust. The page then works as on plain HTTP. */
export const keepPage = () => navigator.serviceWorker && copy().catch(() => {});
