// Runs the book's Python on the live site, in a worker, so that the page answers while the book thinks.
// python.js sends one request at a time. Each request and each reply lists the reader's files that have changed.

import { download, DownloadError } from "./download.js";
import RUNTIME from "./runtime.js"; // Each file that Python needs, by name. book/runtime.py writes it.

const PRINTING = "print.zip";
let python, fs, page, home, site;
let canPrint = false;
let known = {};

function install(archive) {
  python.unpackArchive(archive, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

// If this fails, the book says so, and the next print tries again.
async function fetchPrinting() {
  const archive = await download(site, RUNTIME[PRINTING]).catch(() => null);
  if (archive) install(await archive.arrayBuffer());
  canPrint = Boolean(archive);
}

// One at a time, so that a file which waits for its turn is not taken for one that has stalled.
async function fetchRuntime() {
  const wanted = Object.entries(RUNTIME).filter(([name]) => name !== PRINTING);
  const total = wanted.reduce((sum, [, file]) => sum + file.size, 0);
  const blobs = {};
  let done = 0;
  for (const [name, file] of wanted) {
    blobs[name] = await download(site, file, (bytes) => postMessage({ loaded: (done + bytes) / total }));
    done += file.size;
  }
  return blobs;
}

// When a file fails, Pyodide only warns and then waits for ever. So it is given files that have been checked,
// with the types that it expects, in place of the network.
async function loadPython(blobs, env) {
  const script = (name) => import(URL.createObjectURL(new Blob([blobs[name]], { type: "text/javascript" })));
  const [{ loadPyodide }, engine] = await Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  const [network, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  globalThis.fetch = async (address) => new Response(blobs[String(address).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const refused = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const instance = instantiate(...args);
      instance.catch(reject);
      return instance;
    };
  });
  const loaded = await Promise.race([refused, loadPyodide({ indexURL: site, createPyodideModule: engine.default, env })]);
  await loaded.loadPackage(site + Object.keys(blobs).find((name) => name.endsWith(".whl")), { messageCallback() {} });
  globalThis.fetch = network;
  return loaded;
}

async function start({ cells, root, folder }) {
  site = root;
  const blobs = await fetchRuntime();
  python = await loadPython(blobs, { RULES_KIT_HOME: folder });
  install(await blobs["book.zip"].arrayBuffer());
  page = python.pyimport("rules_kit.book.in_browser").Page(cells, root);
  [fs, home] = [python.FS, folder];
  fs.mkdirTree(home);
}

// It changes whenever a file is written, even with the same text, which the browser may have refused before.
function stampOf(path) {
  const { ino, mtime, size } = fs.stat(path);
  return [ino, mtime.getTime(), size].join();
}

// A file that has gone is listed with null for its text.
function takeFiles(files) {
  for (const [path, text] of Object.entries(files)) {
    if (text === null) {
      if (path in known) fs.unlink(path);
      delete known[path];
    } else {
      fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      fs.writeFile(path, text);
      known[path] = stampOf(path);
    }
  }
}

function filesUnder(path) {
  if (!fs.isDir(fs.stat(path).mode)) return [[path, stampOf(path)]];
  const names = fs.readdir(path).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => filesUnder(`${path}/${name}`));
}

function changedFiles() {
  const before = known;
  known = Object.fromEntries(filesUnder(home));
  const changed = Object.keys({ ...before, ...known }).filter((path) => before[path] !== known[path]);
  return Object.fromEntries(changed.map((path) => [path, path in known ? fs.readFile(path, { encoding: "utf8" }) : null]));
}

onmessage = async ({ data: { method, args, files } }) => {
  try {
    if (method === "start") await start(...args);
    takeFiles(files);
    if (method === "send" && !canPrint && JSON.parse(args[1])?.id.startsWith("print")) await fetchPrinting();
    const result = method === "start" ? null : page[method](...args);
    postMessage({ result, files: changedFiles() });
  } catch (error) {
    postMessage({ failure: String(error), reason: error instanceof DownloadError ? error.message : "" });
  }
};
