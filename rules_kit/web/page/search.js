// Answers the search box of the home page, the search page or a glossary as the reader types.
// The address keeps the question and its game, so that Back comes back to its answer.
"use strict";

book.onStart(() => {
  const form = document.querySelector(".book-question");
  if (!form) return;
  const { server, live, wordIndex, assets, root } = book.settings;
  const box = form.querySelector("input");
  const { game } = form.elements; // The search page's choice, or a glossary's own game.
  const status = document.querySelector(".book-answer [role=status]");
  const hits = document.querySelector(".book-hits");
  const asked = () => ({ q: box.value, game: game?.value ?? "" });
  let shown = "";
  let tables;
  let startingPython;
  let runPython;

  async function askServer(question) {
    const reply = await book.fetchFromServer(`answer?${new URLSearchParams(question)}`);
    if (!reply.ok) throw new Error(reply.statusText);
    return (await reply.json()).html;
  }

  async function startPython() {
    const { python } = await import(new URL(`${assets}python.js`, location.href));
    runPython = await python();
    hits.dataset.full = "";
    answer();
  }

  // The word index answers at once. On the live site the full search takes over when Python has started.
  async function askSite(question) {
    if (runPython) return runPython("search", question.q, question.game);
    tables ??= Promise.all([wordIndex, `${assets}page/word-question.js`].map(book.loadScript)).then(() =>
      book.loadScript(`${assets}page/word-search.js`),
    );
    await tables;
    if (live) startingPython ??= startPython().catch(console.error);
    const { entries, note } = book.find(question.q, question.game);
    const fault = Object.assign(document.createElement("p"), { className: "rk-fault", textContent: note });
    const found = entries.map(({ html }) => html.replace('<a href="', `$&${root}`)); // Links start at the top folder.
    return (note && fault.outerHTML) + found.join("");
  }

  function show(html, words) {
    if (html !== shown) hits.innerHTML = html;
    shown = html;
    status.textContent = words;
  }

  async function answer() {
    const question = asked();
    if (!question.q.trim()) return show("", "");
    try {
      const html = await (server ? askServer(question) : askSite(question));
      if (question.q !== box.value || question.game !== asked().game) return;
      show(html, "");
      const count = hits.querySelectorAll(".rk-hit").length;
      status.textContent = ["Nothing found", "1 found"][count] ?? `${count} found, best first`;
    } catch {
      tables = undefined;
      show("", "The search is not answering. Reload this page to try again.");
    }
  }

  function keepInAddress() {
    const address = new URL(location.href);
    address.searchParams.set("q", box.value);
    if (game) address.searchParams.set("game", game.value);
    history.replaceState(null, "", address);
  }

  box.addEventListener("input", answer);
  if (server) addEventListener("focus", answer); // A house rule may have been chosen in another tab.
  box.addEventListener("change", keepInAddress);
  hits.addEventListener("click", keepInAddress);
  document.querySelector(".book-scope")?.addEventListener("change", () => {
    keepInAddress();
    answer();
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    keepInAddress();
    answer();
    if (matchMedia("(pointer: coarse)").matches) box.blur(); // A phone's keyboard would cover the answer.
  };
  const kept = new URLSearchParams(location.search);
  box.value = kept.get("q") ?? "";
  if (game && kept.has("game")) game.value = kept.get("game");
  if (!box.value && document.body.matches(".book-search-page")) box.focus();
  answer();
});
