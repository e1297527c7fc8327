// Ranks entries without Python, from the tables of teach/search/word_index.py.
// It follows teach/search/finder.py, but gives no reward for two words in a row.
"use strict";

book.find = (() => {
  const { entry, gameOf, isPage, read, unknownNames } = book.questions;
  const byId = new Map(book.wordIndex.entries.map((one) => [one.id, one]));

  // What one word adds to each entry, by the meaning that suits that entry best.
  function matches(known) {
    const { terms } = book.wordIndex;
    const { rarity } = terms[known[0][0]];
    const best = new Map();
    for (const [term, worth] of known) {
      const share = worth * Math.sqrt(Math.min(1, rarity / terms[term].rarity));
      for (const [number, full] of Object.entries(terms[term].scores)) {
        const match = { score: full * share, rarity, proof: worth * terms[term].proof };
        if (match.score > (best.get(number)?.score ?? 0)) best.set(number, match);
      }
    }
    return best;
  }

  function scoresOf({ words, strange, favour, named }) {
    const { entries, terms, namedBoost } = book.wordIndex;
    const indexed = words.map((meanings) => [...meanings].filter(([term]) => entry(terms, term)));
    const once = new Map(indexed.filter((known) => known.length > 0).map((known) => [known[0][0], known]));
    const totals = entries.map((one) => ({ ...one, score: 0, rarity: 0, proof: 0 }));
    for (const known of once.values()) {
      for (const [number, match] of matches(known)) {
        for (const figure of ["score", "rarity", "proof"]) totals[number][figure] += match[figure];
      }
    }
    const proof = Math.max(...totals.map((total) => total.proof)) + favour.size;
    const scored = new Map();
    if (proof < Math.min(strange.length, 2)) return scored; // The question is about something else.
    for (const { id, standing, score, rarity } of totals.filter((total) => total.score > 0)) {
      let boost = named.has(id) ? namedBoost : 1;
      for (const [starts, factor] of favour) {
        if (starts.split(" ").some((start) => id.startsWith(start))) boost *= factor;
      }
      scored.set(id, score * Math.sqrt(rarity) * boost * standing);
    }
    return scored;
  }

  // The ids that a question asks for outright, by id, title, name, heading or page.
  function askedFor(text, { terms }) {
    const { entries, called, asking, figures, longest } = book.wordIndex;
    const titled = entries.filter(({ id, title, kind }) => text === id || (text === title.toLowerCase() && kind !== "term"));
    const subject = terms.filter((term) => !asking.includes(term));
    const cards = [];
    for (let end = 1; end <= Math.min(subject.length, longest); end += 1) {
      for (let at = 0; at < end; at += 1) {
        if (![...subject.slice(0, at), ...subject.slice(end)].every((term) => figures.includes(term))) continue;
        cards.push(...(entry(called, subject.slice(at, end).join(" ")) ?? []));
      }
    }
    return [
      ...titled.map(({ id }) => id),
      ...(entry(called, terms.join(" ")) ?? entry(called, subject.join(" ")) ?? []),
      ...cards.filter((id) => byId.get(id).kind === "card"),
    ];
  }

  // The games to search, as their ids start. None means all.
  function gamesOf({ games, signs, sureSigns }, page, asked) {
    if (games.size > 0) return [...games];
    if (page) return sureSigns.length === 0 || signs.has(page) || asked.map(gameOf).includes(page) ? [page] : sureSigns;
    return signs.size === 0 ? [] : [...signs, ...asked.map(gameOf)];
  }

  function within(games, question, everyAsked, scored) {
    const { tail, leading, mostHits, namedBoost } = book.wordIndex;
    const belongs = (id) => games.length === 0 || games.includes(gameOf(id));
    const byScore = (one, other) => (scored.get(other) ?? 0) - (scored.get(one) ?? 0);
    const isRule = (id) => Number(byId.get(id).kind === "rule");
    const asked = everyAsked.filter(belongs);
    if (asked.length > 0 && question.terms.some(isPage)) return asked;
    const all = [...scored.keys()].filter(belongs).sort(byScore);
    const best = Math.max(...all.map((id) => scored.get(id) / (question.named.has(id) ? namedBoost : 1)));
    const ranked = all.filter((id) => scored.get(id) >= tail * best);
    const named = [...question.named.keys()].filter(belongs);
    named.sort((one, other) => isRule(one) - isRule(other) || byScore(one, other));
    const ids = new Set([...asked, ...ranked.slice(0, leading), ...named.slice(0, leading), ...ranked]);
    return [...ids].slice(0, Math.max(mostHits, asked.length));
  }

  return (words, game = "") => {
    const { entries, mostLetters, unknownName, nothingFound } = book.wordIndex;
    const text = words.trim().slice(0, mostLetters);
    const question = read(text);
    const [asked, scored] = [[...new Set(askedFor(text.toLowerCase(), question))], scoresOf(question)];
    const page = gameOf(entries.find((one) => one.game === game)?.id ?? "");
    let ids = within(gamesOf(question, page, asked), question, asked, scored);
    if (ids.length === 0) ids = within([], question, asked, scored);
    const unknown = unknownNames(text, question, ids.length > 0).join("” or “");
    let note = ids.length > 0 ? "" : nothingFound;
    if (unknown) note = unknownName.replace("{}", () => unknown);
    return { entries: ids.map((id) => byId.get(id)), note };
  };
})();
