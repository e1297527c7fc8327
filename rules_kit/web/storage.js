// The reader's folder on the live site. It lives in the browser's storage, a key for each file.
// Changes are `{ path: text }`, with null for a file that has gone. What the browser refuses waits here for room.

import { saveFile } from "./files.js";

export const HOME = "/reader";
const MEMOS = `${HOME}/${book.settings.live.memos}`;
const NOT_KEPT =
  "Your latest changes were NOT kept, because this browser's storage is full or switched off. What you saved earlier is unharmed. " +
  "Download what you need before you leave this page, or make room by deleting something that you saved.";
const SAFARI =
  "Safari can clear what you save here after a week without a visit. Download what matters, or add the book to your home screen and save it there.";

const seen = new Map(); // Each file as it was last read from storage, or written to it.
let waiting = {};
let toldOf = "";

const isMemo = (path) => path.startsWith(`${MEMOS}/`);
const only = (changes, isWanted) => Object.fromEntries(Object.entries(changes).filter(([path]) => isWanted(path)));

export function read(key) {
  try {
    return localStorage.getItem(book.storagePrefix + key);
  } catch {
    return null;
  }
}

// Stores every change or none, so that a file which is being renamed cannot be lost. Says whether it did.
export function write(changes) {
  const put = (texts) => {
    for (const key in texts) if (texts[key] === null) localStorage.removeItem(book.storagePrefix + key);
    for (const key in texts) if (texts[key] !== null) localStorage.setItem(book.storagePrefix + key, texts[key]);
  };
  const before = Object.fromEntries(Object.keys(changes).map((key) => [key, read(key)]));
  try {
    put(changes);
    return true;
  } catch {
    const touched = only(before, (key) => read(key) !== before[key]);
    put(Object.fromEntries(Object.keys(touched).map((key) => [key, null]))); // The earlier texts need their room back.
    put(touched);
    return false;
  }
}

function storedPaths() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(book.storagePrefix + HOME));
    return keys.map((key) => key.slice(book.storagePrefix.length));
  } catch {
    return [];
  }
}

export const hasMemo = (cell) => storedPaths().some((path) => path.startsWith(`${MEMOS}/${cell}/`));

// What the worker has not seen, such as another tab's changes.
export function news() {
  const changes = {};
  for (const path of new Set([...seen.keys(), ...storedPaths()])) {
    const text = read(path);
    if (text === (seen.get(path) ?? null)) continue;
    changes[path] = text;
    seen.set(path, text);
    delete waiting[path];
  }
  return changes;
}

// A worker has ended, and the next has seen nothing.
export function forget() {
  seen.clear();
}

export const isWaiting = () => Object.keys(waiting).length > 0;

function store(changes) {
  if (!write(changes)) return;
  for (const [path, text] of Object.entries(changes)) {
    seen.set(path, text);
    delete waiting[path];
  }
}

function tellOfWaiting() {
  const paths = Object.keys(waiting).sort();
  document.body.classList.toggle("book-not-kept", !paths.every(isMemo));
  if (paths.join() === toldOf) return;
  toldOf = paths.join();
  if (!paths.length) return book.tell("There is room again, and your changes are now kept.");
  const offers = {};
  for (const path of paths.filter((one) => one.endsWith(".toml") && waiting[one] !== null && !isMemo(one))) {
    const name = path.split("/").pop();
    offers[`Download ${name}`] = () => saveFile(name, waiting[path]);
  }
  book.tell(NOT_KEPT, { ...offers, "Try again": () => save({}) });
}

// Asks the browser never to clear the site. Safari may do so all the same, unless the book is on the home screen.
let hasAsked = false;
function askToKeep() {
  hasAsked = true;
  navigator.storage?.persist?.().catch(() => {});
  const mayBeCleared = navigator.vendor.startsWith("Apple") && !navigator.standalone;
  if (mayBeCleared && !read("warned of Safari") && write({ "warned of Safari": "yes" })) book.tell(SAFARI);
}

// Stores these changes, and any that wait. Says whether all that the reader saved in them is kept.
export function save(changes) {
  const saved = only(changes, (path) => !isMemo(path));
  Object.assign(waiting, changes);
  // What is too large must not hold up the rest, least of all the deletion that would make room for it.
  store(saved);
  store(only(waiting, (path) => !isMemo(path)));
  store(only(waiting, isMemo));
  const isKept = Object.keys(saved).every((path) => !(path in waiting));
  if (isKept && Object.keys(saved).length && !hasAsked) askToKeep();
  tellOfWaiting();
  return isKept;
}
