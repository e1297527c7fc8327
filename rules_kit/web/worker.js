// Runs the book's Python on the live site, in a worker, so that the page answers while the book thinks.
// python.js sends one request at a time. Each request and each reply lists the reader's files that have changed.

const runtime = (name) => new URL(`runtime/${name}`, import.meta.url).href;
let fs, page, home;
let known = {};

async function start({ cells, root, wheel, folder }) {
  const archive = fetch(runtime("book.zip")).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, engine] = await Promise.all([import(runtime("pyodide.js")), import(runtime("pyodide.asm.js"))]);
  const python = await loadPyodide({ indexURL: runtime(""), createPyodideModule: engine.default, env: { RULES_KIT_HOME: folder } });
  await python.loadPackage(runtime(wheel), { messageCallback() {} });
  python.unpackArchive(await archive, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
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
    const result = method === "start" ? null : page[method](...args);
    postMessage({ result, files: changedFiles() });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
