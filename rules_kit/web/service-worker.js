// Keeps one export of the site on the reader's device, and answers from it.
// book/offline.py puts download.js before this, and `SITE`:
//   archive   one gzipped file that holds the pages, scripts and pictures, end to end
//   packed    the path, size and type of each of those
//   runtime   the files that Python needs, if the site is live

const ROOT = registration.scope;
const PREFIX = `rules-kit ${ROOT} `;
const CACHE = PREFIX + SITE.archive.sha256;
const addressOf = (path) => new URL(path, ROOT).href;

async function unpack(cache) {
  const archive = await download(ROOT, SITE.archive);
  const bytes = await new Response(archive.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  let end = 0;
  await Promise.all(
    SITE.packed.map(([path, size, type]) => {
      const content = new Uint8Array(bytes, end, size);
      end += size;
      return cache.put(addressOf(path), new Response(content, { headers: { "Content-Type": type } }));
    }),
  );
  await cache.put(addressOf(SITE.archive.path), new Response()); // It marks the work as done.
}

// Fetches whatever is missing, so a try that was cut off is not wasted, and a cache that was cleared comes back.
async function keepAll() {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(addressOf(SITE.archive.path)))) await unpack(cache);
  for (const file of SITE.runtime) {
    const address = addressOf(file.path);
    if (!(await cache.match(address))) await cache.put(address, new Response(await download(ROOT, file)));
  }
}

const openPages = async () => (await clients.matchAll({ includeUncontrolled: true })).filter((page) => page.url.startsWith(ROOT));

// Tells page/offline.js how it went.
async function keepAndTell() {
  const tell = async (news) => (await openPages()).forEach((page) => page.postMessage(news));
  try {
    await keepAll();
    await tell({ failure: "" });
  } catch (error) {
    await tell({ failure: error instanceof DownloadError ? error.message : "this browser has no room for it" });
    throw error;
  }
}

// A page of an earlier export may still need its own files, so they go only when a new page is the only one open.
async function dropEarlierExports() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const isAlone = (await openPages()).length === 1;
  if (isAlone && !registration.installing && !registration.waiting) await Promise.all(earlier.map((name) => caches.delete(name)));
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const ours = (one) => caches.match(one, { cacheName: CACHE });
  // Some hosts drop the ".html". A folder that is named after its content is the same in every export.
  const isStamped = ["assets/", "runtime/"].some((folder) => address.startsWith(ROOT + folder));
  const kept = isStamped ? await caches.match(address) : ((await ours(address)) ?? (await ours(`${address}.html`)));
  return kept ?? fetch(request);
}

// An export takes over only when the whole of it is here.
addEventListener("install", (event) => event.waitUntil(keepAndTell().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(keepAndTell().then(dropEarlierExports)));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(ROOT)) event.respondWith(answer(event.request));
});
