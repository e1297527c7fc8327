// Starts the book's Python in a worker, on the live site, and keeps the reader's files for it.

const ROOT = new URL("./", import.meta.url);
const HOME = "/reader";
const { cells, house: exportedHouse, wheel } = book.settings.live;

// The reader's folder lives in the browser's storage, a key for each file. A worker cannot reach that.
function readerFiles() {
  const prefix = `rules-kit:${ROOT.pathname}:`;
  const inWorker = new Map();
  let working = true;
  const attempt = (work) => {
    try {
      return working ? work() : undefined;
    } catch {
      working = false;
      alert("This browser will not store the book's files, so anything you save lasts only until you leave this page.");
    }
  };
  return {
    // What the worker has not seen, such as another tab's changes. A file that has gone has null for its text.
    news: () =>
      attempt(() => {
        const stored = Object.keys(localStorage).filter((key) => key.startsWith(prefix + HOME));
        const news = {};
        for (const path of new Set([...inWorker.keys(), ...stored.map((key) => key.slice(prefix.length))])) {
          const text = localStorage.getItem(prefix + path);
          if (text !== inWorker.get(path)) news[path] = text;
          inWorker.set(path, text);
        }
        return news;
      }) ?? {},
    save: (files) =>
      attempt(() => {
        for (const [path, text] of Object.entries(files)) {
          if (text === null) localStorage.removeItem(prefix + path);
          else localStorage.setItem(prefix + path, text);
          inWorker.set(path, text);
        }
      }),
    get: (key) => attempt(() => localStorage.getItem(prefix + key)),
    set: (key, value) => attempt(() => localStorage.setItem(prefix + key, value)),
  };
}

// Gives a function that asks the worker for something, once all that was asked before it is answered.
function inOrder(worker, files) {
  const broken = new Promise((_, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "The worker could not be loaded."));
  });
  const ask = async (method, args) => {
    const answered = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    worker.postMessage({ method, args, files: files.news() });
    const reply = await Promise.race([broken, answered]);
    if (reply.failure) throw new Error(reply.failure);
    files.save(reply.files);
    return reply.result;
  };
  let last = Promise.resolve();
  return (method, ...args) => {
    const result = last.then(() => ask(method, args));
    last = result.catch(() => {});
    return result;
  };
}

async function startPython() {
  const worker = new Worker(new URL("worker.js", ROOT), { type: "module" });
  const files = readerFiles();
  const call = inOrder(worker, files);
  try {
    await call("start", { cells, root: ROOT.href, wheel, folder: HOME });
    const [earlier, house] = [files.get("exported house rules") ?? "{}", JSON.stringify(exportedHouse)];
    if (earlier !== house) await call("adopt", earlier, house);
    files.set("exported house rules", house);
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return call;
}

let started;

// Gives a function that calls a method, by name, of the `Page` in book/in_browser.py. A start that fails may be tried again.
export function python() {
  started ??= startPython().catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}
