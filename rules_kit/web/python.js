// Starts the book's Python in a worker, on the live site, and passes the reader's files to it and from it.

import * as storage from "./storage.js";

const ROOT = new URL(book.settings.root || "./", location.href).href;
const { cells, house: exportedHouse } = book.settings.live;
const SILENT_SECONDS = 90;
const NOT_KEPT = `<p class="rk-notice">That was NOT kept: this browser's storage is full or switched off. Download it, or it lasts only until you leave this page.</p>`;

// `reason`, if it is known, ends the sentence "This failed, because…" for the reader.
const failure = (message, reason = "") => Object.assign(new Error(message), { reason });

// Python's own write succeeded, so its notice may say that something is saved.
function withoutPromise(result) {
  const view = JSON.parse(result);
  for (const block of view.blocks) if (block.id === "notice" && block.html) block.html = NOT_KEPT;
  return JSON.stringify(view);
}

// Gives a function that asks the worker for something, once all that was asked before it is answered.
function inOrder(worker) {
  const broken = new Promise((_, reject) => {
    worker.onerror = (event) => reject(failure(event.message, "one of its scripts could not be loaded"));
  });
  const ask = async (method, args) => {
    let timer;
    const answered = new Promise((resolve, reject) => {
      const waitAgain = () => {
        clearTimeout(timer);
        if (method === "start") timer = setTimeout(() => reject(failure("No answer.", "it stopped answering")), SILENT_SECONDS * 1000);
      };
      waitAgain();
      worker.onmessage = ({ data }) => {
        if (!("loaded" in data)) return resolve(data);
        waitAgain();
        dispatchEvent(new CustomEvent("book:loading", { detail: data.loaded }));
      };
    });
    worker.postMessage({ method, args, files: storage.news() });
    const reply = await Promise.race([broken, answered]).finally(() => clearTimeout(timer));
    if (reply.failure) throw failure(reply.failure, reply.reason);
    const isKept = storage.save(reply.files);
    return isKept || method !== "send" ? reply.result : withoutPromise(reply.result);
  };
  let last = Promise.resolve();
  return (method, ...args) => {
    const result = last.then(() => ask(method, args));
    last = result.catch(() => {});
    return result;
  };
}

async function startPython() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const call = inOrder(worker);
  try {
    await call("start", { cells, root: ROOT, folder: storage.HOME });
    const [earlier, house] = [storage.read("exported house rules") ?? "{}", JSON.stringify(exportedHouse)];
    if (earlier !== house) await call("adopt", earlier, house);
    if (!storage.isWaiting()) storage.write({ "exported house rules": house });
  } catch (error) {
    worker.terminate();
    storage.forget();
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
