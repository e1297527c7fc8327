// Fetches one of the site's large files, whatever its host does. The service worker holds a copy of this script.
// A file is `{ path, size, sha256 }`, as book/offline.py describes it. No other content ever has that path.

const TRIES = 3;
const STALL_SECONDS = 15;

// Its message ends the sentence "This failed, because…".
export class DownloadError extends Error {}

async function isWhole(blob, file) {
  if (blob.size !== file.size) return false;
  if (!crypto.subtle) return true; // Without HTTPS, the size must do.
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256;
}

async function fetchOnce(address, file, cache, onProgress) {
  const name = file.path.split("/").pop();
  const stalled = new AbortController();
  let timer;
  const waitAgain = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_SECONDS * 1000);
  };
  try {
    waitAgain();
    const response = await fetch(address, { cache, signal: stalled.signal });
    if (response.status === 404) throw new DownloadError(`the site no longer has ${name}. It may have been renewed, so reload this page`);
    if (!response.ok) throw new DownloadError(`the site answered with error ${response.status} for ${name}`);
    const [body, chunks] = [response.body.getReader(), []];
    let received = 0;
    for (let chunk = await body.read(); !chunk.done; chunk = await body.read()) {
      waitAgain();
      chunks.push(chunk.value);
      received += chunk.value.length;
      onProgress(received);
    }
    const blob = new Blob(chunks);
    if (!(await isWhole(blob, file))) throw new DownloadError(`${name} arrived damaged or cut short`);
    return blob;
  } catch (error) {
    if (error instanceof DownloadError) throw error;
    throw new DownloadError(stalled.signal.aborted ? `${name} stopped arriving` : `${name} could not be fetched. Check your connection`);
  } finally {
    clearTimeout(timer);
  }
}

// Gives a file of the site at `root` as a Blob. `onProgress` is told how many bytes have come.
export async function download(root, file, onProgress = () => {}) {
  const address = new URL(file.path, root).href;
  const kept = await globalThis.caches?.match(address).catch(() => null);
  if (kept) return kept.blob();
  for (let tried = 1; ; tried += 1) {
    try {
      return await fetchOnce(address, file, tried === 1 ? "default" : "reload", onProgress);
    } catch (error) {
      if (tried === TRIES) throw error;
      await new Promise((resume) => setTimeout(resume, 500 * tried));
    }
  }
}
