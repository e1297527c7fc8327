// Runs the book's Python on the live site, in a worker, so that the page answers while the book thinks.
// python.js sends one request at a time. Each request and each reply lists the reader's files that have changed.

const runtime = (name) => new URL(`runtime/${name}`, import.meta.url).href;
let python, fs, page, home;
let canPrint = false;
let known = {};

function install(archive) {
  python.unpackArchive(archive, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

// If this fails, the book says so, and the next print tries again.
async function fetchPrinting() {
  const archive = await fetch(runtime("print.zip")).then((response) => response.ok && response.arrayBuffer()).catch(() => null);
  if (archive) install(archive);
  canPrint = Boolean(archive);
}

async function start({ cells, root, wheel, folder }) {
  const archive = fetch(runtime("book.zip")).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, engine] = await Promise.all([import(runtime("pyodide.js")), import(runtime("pyodide.asm.js"))]);
  python = await loadPyodide({ indexURL: runtime(""), createPyodideModule: engine.default, env: { RULES_KIT_HOME: folder } });
  await python.loadPackage(runtime(wheel), { messageCallback() {} });
  install(await archive);
  page = python.pyimport("rules_kit.book.in_browser").Page(cells, root);
  [fs, home] = [python.FS, folder];
  fs.mkdirTree(home);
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
      known[path] = text;
    }
  }
}

function filesUnder(path) {
  if (!fs.isDir(fs.stat(path).mode)) return [[path, fs.readFile(path, { encoding: "utf8" })]];
  const names = fs.readdir(path).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => filesUnder(`${path}/${name}`));
}

function changedFiles() {
  const before = known;
  known = Object.fromEntries(filesUnder(home));
  const changed = Object.keys({ ...before, ...known }).filter((path) => before[path] !== known[path]);
  return Object.fromEntries(changed.map((path) => [path, known[path] ?? null]));
}

onmessage = async ({ data: { method, args, files } }) => {
  try {
    if (method === "start") await start(...args);
    takeFiles(files);
    if (method === "send" && !canPrint && JSON.parse(args[1])?.id.startsWith("print")) await fetchPrinting();
    const result = method === "start" ? null : page[method](...args);
    postMessage({ result, files: changedFiles() });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
