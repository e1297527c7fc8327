// Starts the book's Python in the browser, on the live site, and keeps the reader's files for it.

const ROOT = new URL("./", import.meta.url);
const HOME = "/reader";
const { cells, house: exportedHouse, wheel } = book.settings.live;

// The reader's folder lives in the browser's storage, a key for each file.
function readerFiles(fs) {
  const prefix = `rules-kit:${ROOT.pathname}:`;
  const stored = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix + HOME)).map((key) => key.slice(prefix.length));
  const walk = (path) => {
    if (!fs.isDir(fs.stat(path).mode)) return [path];
    const names = fs.readdir(path).filter((name) => !name.startsWith("."));
    return names.flatMap((name) => walk(`${path}/${name}`));
  };
  fs.mkdirTree(`${HOME}/scenarios`);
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
    load: () => attempt(() => stored().forEach((path) => fs.writeFile(path, localStorage.getItem(prefix + path)))),
    save: () =>
      attempt(() => {
        const present = walk(HOME);
        for (const path of present) localStorage.setItem(prefix + path, fs.readFile(path, { encoding: "utf8" }));
        for (const path of stored()) if (!present.includes(path)) localStorage.removeItem(prefix + path);
      }),
    swap: (key, value) =>
      attempt(() => {
        const earlier = localStorage.getItem(prefix + key);
        localStorage.setItem(prefix + key, value);
        return earlier;
      }),
  };
}

async function startPython() {
  const at = (name) => new URL(`runtime/${name}`, ROOT).href;
  const archive = fetch(at("book.zip")).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, engine] = await Promise.all([import(at("pyodide.js")), import(at("pyodide.asm.js"))]);
  const python = await loadPyodide({ indexURL: at(""), createPyodideModule: engine.default, env: { RULES_KIT_HOME: HOME } });
  await python.loadPackage(at(wheel), { messageCallback() {} });
  python.unpackArchive(await archive, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  const page = python.pyimport("rules_kit.book.in_browser").Page(cells, ROOT.href);
  const files = readerFiles(python.FS);
  files.load();
  const house = JSON.stringify(exportedHouse);
  const earlier = files.swap("exported house rules", house) ?? "{}";
  if (earlier !== house) page.adopt(earlier, house);
  files.save();
  return (work) => {
    files.load(); // Another tab may have changed them.
    const result = work(page);
    files.save();
    return result;
  };
}

let started;

// Gives a function that runs some work on the `Page` of book/in_browser.py. A start that fails may be tried again.
export function python() {
  started ??= startPython().catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}
