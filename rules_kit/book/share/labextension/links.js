// A JupyterLab extension that opens a link at its rule, in a tab of the same window. It imports nothing, so it needs no build.
"use strict";

{
  const OPEN_LINK = "rendermime:handle-local-link";
  const HOLD_MS = 10000;
  const sourceOf = (cell) => cell.model.sharedModel.getSource();

  // The cells above are drawn late and push the anchor down, so it is held in view until the reader moves.
  function holdInView(cell, anchor) {
    const selector = `[data-jupyter-id="${CSS.escape(anchor)}"], #${CSS.escape(anchor)}`;
    const holding = setInterval(() => cell.querySelector(selector)?.scrollIntoView({ block: "center" }), 200);
    const letGo = () => clearInterval(holding);
    setTimeout(letGo, HOLD_MS);
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, letGo, { capture: true, passive: true, once: true });
    }
  }

  // JupyterLab looks for an anchor before it has drawn a notebook that it has just opened, and so stays at the top.
  async function land(panel, hash) {
    await panel.revealed;
    await panel.context.ready;
    const cells = panel.content.widgets ?? [];
    const home = cells.find((cell) => sourceOf(cell).includes(`<a id="${hash.slice(1)}"></a>`));
    if (!home || !cells.some((cell) => sourceOf(cell).includes("rules_kit"))) return;
    await panel.content.setFragment(`#cell-id=${home.model.id}`);
    holdInView(home.node, hash.slice(1));
  }

  function activate(app) {
    const documents = () => [...app.shell.widgets("main")].filter((panel) => panel.context);

    app.commands.commandExecuted.connect(async (_, { id, args, result }) => {
      if (id !== OPEN_LINK || !args.id) return;
      await result;
      const panel = documents().find(({ context }) => context.path === args.path);
      if (panel) await land(panel, args.id);
    });

    // JupyterLab follows the links of Markdown cells. Left alone, one in an exhibit would load all of it again.
    document.addEventListener("click", async (event) => {
      const link = event.target.closest?.(".rk a[href]");
      const [, notebook, hash] = link?.getAttribute("href").match(/^([^:#]+\.ipynb)(#.*)?$/) ?? [];
      const panel = notebook && documents().find(({ node }) => node.contains(link));
      if (!panel) return;
      event.preventDefault();
      const path = decodeURIComponent(await panel.context.urlResolver.resolveUrl(notebook));
      await app.commands.execute(OPEN_LINK, { path, id: hash });
    });
  }

  // The shape in which JupyterLab expects a prebuilt extension.
  const plugin = { id: "rules-kit:links", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["rules-kit"] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
}
