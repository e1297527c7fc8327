// Wakes the exhibits of a page. The first touch loads Python, which runs the chapter's own cells.

import { mountApp } from "./blocks.js";

const ROOT = new URL("./", import.meta.url);
const HOME = "/reader";
const book = JSON.parse(document.getElementById("book-data").textContent);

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
  await python.loadPackage(at(book.wheel), { messageCallback() {} });
  python.unpackArchive(await archive, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  const page = python.pyimport("rules_kit.book.in_browser").Page(book.cells, ROOT.href);
  const files = readerFiles(python.FS);
  files.load();
  const house = JSON.stringify(book.house);
  const earlier = files.swap("exported house rules", house) ?? "{}";
  if (earlier !== house) page.adopt(earlier, house);
  files.save();
  return (cell, event) => {
    files.load(); // Another tab may have changed them.
    const view = JSON.parse(page.send(cell, JSON.stringify(event)));
    files.save();
    return view;
  };
}

let python;
const awake = new Set();
const onSight = new IntersectionObserver((entries) => {
  for (const entry of entries) if (entry.isIntersecting && entry.boundingClientRect.top >= 0) wake(entry.target);
});

async function wake(host) {
  if (awake.has(host)) return;
  awake.add(host);
  const sign = host.querySelector(".rk-wake, label > span");
  sign.textContent = "Starting… the first time takes a few seconds";
  try {
    python ??= startPython();
    const ask = await python;
    const box = host.querySelector("input");
    const focused = host.contains(document.activeElement);
    const send = mountApp(host, (event) => ask(Number(host.dataset.cell), event));
    if (box) send("words", box.value);
    if ("shared" in host.dataset) send("shared", location.hash.slice(1));
    if (focused) host.querySelector("input, .rk-board, button")?.focus({ preventScroll: true });
    for (const other of document.querySelectorAll("[data-cell]")) onSight.observe(other);
  } catch (error) {
    console.error(error);
    sign.textContent = "It could not start. Check your connection, then tap to try again.";
    python = undefined;
    awake.delete(host);
  }
}

for (const host of document.querySelectorAll("[data-cell]")) {
  host.addEventListener("click", (event) => {
    if (!event.target.closest("a, details")) wake(host);
  });
  host.querySelector("input")?.addEventListener("focus", () => wake(host));
  if ("shared" in host.dataset) {
    wake(host);
    addEventListener("hashchange", () => location.reload());
  }
}
