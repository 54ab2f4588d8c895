// Gives the table page from the copy that `copy.js` keeps, when the service does not. It never answers for the API.

const TABLE = /^\/games\/[^/]+\/table$/;
const PATIENCE_MS = 3000;

/**
 * Lost Wi-Fi often fails nothing, and a proxy may answer for a service that is away.
 * @param {Request} request
 * @param {string} shell
 */
async function page(request, shell) {
  const copy = await caches.match(shell, { ignoreVary: true });
  if (!copy) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then((response) => (response.status < 500 ? response : copy));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh.catch(() => copy), late]);
}

/** @param {Request} request */
const asset = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

addEventListener("install", () => /** @type {any} */ (globalThis).skipWaiting());
addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname.startsWith("/static/")) event.respondWith(asset(request));
  else if (TABLE.test(pathname)) event.respondWith(page(request, "/games/-/table"));
  else if (pathname === "/table") event.respondWith(page(request, pathname));
});
