// Links the first use of each of a game's terms, in each section and each exhibit, and shows its meaning when tapped.
"use strict";

book.onStart(() => {
  const { glossary, terms } = book.settings;
  if (!terms.length) return;
  const IN_EXHIBITS = ".rk-prompt, .rk-notes, .rk-hint, .rk-help, .rk-wrong, .rk-coach p, .rk-figures, .rk-control:not(.rk-switch) > :is(span, .widget-label)";
  const LEFT_ALONE = "a, button, summary, code, h1, h2, h3, th";
  const main = document.getElementById("book-main");

  // A term with a capital, such as Pod, is only that term when it has one.
  const forms = terms.flatMap((term) => term.words.map((word) => [word, term])).sort(([one], [other]) => other.length - one.length);
  const patternOf = (word) => word.replace(/[^\w\s]/g, "\\$&").replace(/\s/g, "\\s+").replace(/^[a-z]/, (first) => `[${first}${first.toUpperCase()}]`);
  const anyTerm = new RegExp(`(?<![\\w-])(?:${forms.map(([word]) => `(${patternOf(word)})`).join("|")})(?:e?s)?(?![\\w-])`, "g");

  function linkTerms(block, seen) {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      const linked = text.parentElement.closest(".book-term");
      if (linked) seen.add(linked.dataset.term);
      if (text.parentElement.closest(LEFT_ALONE)) continue;
      const firstUses = [...text.data.matchAll(anyTerm)].flatMap((found) => {
        const [, { anchor }] = forms[found.slice(1).findIndex(Boolean)];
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

  const exhibits = new MutationObserver(() => {
    for (const exhibit of main.querySelectorAll(".rk")) {
      const seen = new Set([...exhibit.querySelectorAll(".book-term")].map((link) => link.dataset.term));
      for (const block of exhibit.querySelectorAll(IN_EXHIBITS)) linkTerms(block, seen);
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
    card.replaceChildren(make("b", { textContent: term.words[0] }), `: ${term.meaning} `, make("a", { href: link.href, target: "_blank", textContent: "More" }));
    card.showPopover();
    const word = link.getClientRects()[0];
    const fitsBelow = word.bottom + card.offsetHeight + 12 < innerHeight;
    card.style.left = `${Math.max(8, Math.min(word.left, document.documentElement.clientWidth - card.offsetWidth - 8))}px`;
    card.style.top = `${fitsBelow ? word.bottom + 6 : word.top - card.offsetHeight - 6}px`;
  });
  addEventListener("scroll", () => card.matches(":popover-open") && card.hidePopover(), { passive: true });
});
