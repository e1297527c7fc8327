// Links the first use of each of a game's terms, in each section and each exhibit, and shows its meaning when tapped.
// In an exhibit these links are short cuts. Its own fold, from teach/terms.py, has every term that it shows.
"use strict";

book.onStart(() => {
  const { glossary, terms, termPattern, termGroups } = book.settings;
  if (!terms.length) return;
  const IN_EXHIBITS = ".rk-prompt, .rk-notes, .rk-hint, .rk-help, .rk-coach p, .rk-figures, .rk-control:not(.rk-switch) > :is(span, .widget-label)";
  const ANSWERS = ".rk-verdict, .rk-fault, .rk-notice, .rk-correct, .rk-wrong"; // Each is read by itself.
  const LEFT_ALONE = "a, button, summary, code, h1, h2, h3, th";
  const main = document.getElementById("book-main");
  const anyTerm = new RegExp(termPattern, "g");

  function linkTerms(block, seen) {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      const linked = text.parentElement.closest(".book-term");
      if (linked) seen.add(linked.dataset.term);
      if (text.parentElement.closest(LEFT_ALONE)) continue;
      const firstUses = [...text.data.matchAll(anyTerm)].flatMap((found) => {
        const anchor = termGroups[found.slice(1).findIndex(Boolean)];
        return seen.has(anchor) || !seen.add(anchor) ? [] : [[found, anchor]];
      });
      for (const [found, anchor] of firstUses.reverse()) {
        const range = new Range();
        range.setStart(text, found.index);
        range.setEnd(text, found.index + found[0].length);
        const link = Object.assign(document.createElement("a"), { className: "book-term", href: book.address(glossary, anchor) });
        link.dataset.term = anchor;
        range.surroundContents(link);
      }
    }
  }

  let inSection = new Set();
  for (const block of main.querySelectorAll(".book-prose > *")) {
    if (block.matches("h2")) inSection = new Set();
    linkTerms(block, block.matches("details") ? new Set() : inSection);
  }

  const linkedIn = (...blocks) => new Set(blocks.flatMap((block) => [...block.querySelectorAll(".book-term")].map((link) => link.dataset.term)));
  const exhibits = new MutationObserver(() => {
    for (const exhibit of main.querySelectorAll(".rk")) {
      const seen = linkedIn(...exhibit.querySelectorAll(IN_EXHIBITS));
      for (const block of exhibit.querySelectorAll(IN_EXHIBITS)) linkTerms(block, seen);
      for (const block of exhibit.querySelectorAll(ANSWERS)) linkTerms(block, linkedIn(block));
    }
    exhibits.takeRecords();
  });
  exhibits.observe(main, { childList: true, subtree: true });
  main.append(""); // Sets it off for the exhibits that are there already.

  const card = Object.assign(document.createElement("div"), { className: "book-meaning", popover: "auto", role: "status" });
  if (!card.showPopover) return; // An older browser follows the link.
  document.body.append(card);
  main.addEventListener("click", (event) => {
    const link = event.target.closest(".book-term");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const term = terms.find(({ anchor }) => anchor === link.dataset.term);
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    card.replaceChildren(make("b", { textContent: term.name }), `: ${term.meaning} `, make("a", { href: link.href, target: "_blank", textContent: "More" }));
    card.showPopover();
    const word = link.getClientRects()[0];
    const fitsBelow = word.bottom + card.offsetHeight + 12 < innerHeight;
    card.style.left = `${Math.max(8, Math.min(word.left, document.documentElement.clientWidth - card.offsetWidth - 8))}px`;
    card.style.top = `${fitsBelow ? word.bottom + 6 : word.top - card.offsetHeight - 6}px`;
  });
  addEventListener("scroll", () => card.matches(":popover-open") && card.hidePopover(), { passive: true });
});
