// Answers the search box of the home page and the search page as the reader types.
// The address keeps the question, so that Back comes back to its answer.
"use strict";

book.onStart(() => {
  const form = document.querySelector(".book-question");
  if (!form) return;
  const { server, live, wordIndex, assets } = book.settings;
  const box = form.querySelector("input");
  const status = document.querySelector(".book-answer [role=status]");
  const hits = document.querySelector(".book-hits");
  let shown = "";
  let tables;
  let startingPython;
  let runPython;

  async function askServer(question) {
    const reply = await fetch(`${server.address}answer?${new URLSearchParams({ q: question })}`);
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
    if (runPython) return runPython("search", question);
    tables ??= Promise.all([book.loadScript(wordIndex), book.loadScript(`${assets}page/word-search.js`)]);
    await tables;
    if (live) startingPython ??= startPython().catch(console.error);
    const found = book.findRules(question);
    return found.map((rule) => rule.html).join("") || book.wordIndex.nothingFound;
  }

  function show(html, words) {
    if (html !== shown) hits.innerHTML = html;
    shown = html;
    status.textContent = words;
  }

  async function answer() {
    const question = box.value;
    if (!question.trim()) return show("", "");
    try {
      const html = await (server ? askServer(question) : askSite(question));
      if (question !== box.value) return;
      show(html, "");
      const count = hits.querySelectorAll(".rk-hit").length;
      status.textContent = ["Nothing found", "1 rule"][count] ?? `${count} rules, best first`;
    } catch {
      tables = undefined;
      show("", "The search is not answering. Reload this page to try again.");
    }
  }

  function keepInAddress() {
    const address = new URL(location.href);
    address.searchParams.set("q", box.value);
    history.replaceState(null, "", address);
  }

  box.addEventListener("input", answer);
  box.addEventListener("change", keepInAddress);
  hits.addEventListener("click", keepInAddress);
  form.onsubmit = (event) => {
    event.preventDefault();
    keepInAddress();
    answer();
    if (matchMedia("(pointer: coarse)").matches) box.blur(); // A phone's keyboard would cover the answer.
  };
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  if (!box.value && document.body.matches(".book-search-page")) box.focus();
  answer();
});
