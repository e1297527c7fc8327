// Ranks rules without Python, from the tables of teach/search/word_index.py.
// It is a plainer cousin of teach/search/finder.py: it mends one slip in a word, and ignores the order of words.
"use strict";

book.findRules = (() => {
  const entry = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

  function wordsOf(text) {
    const plain = text.normalize("NFKD").toLowerCase().replace(/['’]s\b|['’\u0300-\u036f]/g, "");
    return plain.match(/d\d+|b2b|[a-z]+|\d+/g) ?? [];
  }

  // Whether one letter was left out, added or changed, or two were swapped.
  function isOneSlip(typed, known) {
    let at = 0;
    while (at < typed.length && typed[at] === known[at]) at += 1;
    const [rest, knownRest] = [typed.slice(at), known.slice(at)];
    return (
      rest === knownRest.slice(1) ||
      rest.slice(1) === knownRest ||
      rest.slice(1) === knownRest.slice(1) ||
      rest[1] + rest[0] + rest.slice(2) === knownRest
    );
  }

  // The stems that a word stands for. The last word may be half typed.
  function stemsOf(word, isLast) {
    const { spellings, terms } = book.wordIndex;
    if (entry(spellings, word)) return spellings[word];
    if (/^\d+$/.test(word)) return [word];
    const alike = Object.keys(spellings).filter((known) => known[0] === word[0]);
    const rarity = (known) => entry(terms, spellings[known][0])?.rarity ?? 99;
    const bare = word.replace(/(ing|ed|es|s)$/, "");
    const slips = word.length > 3 ? alike.filter((known) => isOneSlip(word, known)) : [];
    const guesses = [
      isLast ? alike.filter((known) => known.startsWith(word)) : [],
      alike.filter((known) => known === bare || known === `${bare}e`),
      slips.filter((known) => [...word].every((letter) => known.includes(letter))),
      slips,
    ].find((found) => found.length > 0);
    if (!guesses) return [word];
    const [commonest] = guesses.sort((one, other) => rarity(one) - rarity(other));
    return spellings[commonest];
  }

  // What each word may mean, with the worth of each meaning, and the favour owed to each game.
  function read(question) {
    const { phrases, filler, synonym, favour: factors } = book.wordIndex;
    const typed = wordsOf(question);
    const stems = typed.flatMap((word, at) => stemsOf(word, at === typed.length - 1));
    const words = stems.map((stem) => ({ stem, meanings: new Map([[stem, 1]]), namesGame: false }));
    const favour = new Map();
    words.forEach((_, at) => {
      for (let end = at + 1; end <= Math.min(at + 3, words.length); end += 1) {
        const phrase = words.slice(at, end);
        for (const [kind, meant] of entry(phrases, stems.slice(at, end).join(" ")) ?? []) {
          if (kind === "synonyms") {
            for (const { meanings } of phrase) meant.forEach((term) => meanings.set(term, meanings.get(term) ?? synonym));
          } else {
            favour.set(meant.join(" "), Math.max(favour.get(meant.join(" ")) ?? 1, factors[kind]));
            for (const word of phrase) word.namesGame ||= kind === "games";
          }
        }
      }
    });
    const meaningful = words.filter(({ stem }) => !filler.includes(stem));
    const others = meaningful.filter(({ namesGame }) => !namesGame);
    return { words: others.length > 0 ? others : meaningful, favour };
  }

  // What one word adds to each rule, by the meaning that suits that rule best.
  function matches({ meanings }) {
    const { terms } = book.wordIndex;
    const known = [...meanings].filter(([term]) => entry(terms, term));
    const best = new Map();
    for (const [term, worth] of known) {
      const { rarity } = terms[known[0][0]];
      const share = worth * Math.sqrt(Math.min(1, rarity / terms[term].rarity));
      for (const [rule, full] of Object.entries(terms[term].scores)) {
        const match = { score: full * share, rarity, proof: worth * terms[term].proof };
        if (match.score > (best.get(rule)?.score ?? 0)) best.set(rule, match);
      }
    }
    return best;
  }

  function rank(question) {
    const { rules, terms, neutral, tail } = book.wordIndex;
    const { words, favour } = read(question);
    const totals = rules.map((rule) => ({ rule, score: 0, rarity: 0, proof: 0 }));
    for (const word of words) {
      for (const [rule, match] of matches(word)) {
        for (const figure of ["score", "rarity", "proof"]) totals[rule][figure] += match[figure];
      }
    }
    const isFamiliar = (term) => entry(terms, term) || neutral.includes(term) || /^\d+$/.test(term);
    const strange = words.filter(({ meanings }) => ![...meanings.keys()].some(isFamiliar));
    const proof = Math.max(...totals.map((total) => total.proof)) + favour.size;
    if (proof < Math.min(strange.length, 2)) return []; // The question is about something else.
    for (const total of totals) {
      total.score *= Math.sqrt(total.rarity) * total.rule.standing;
      for (const [starts, factor] of favour) {
        if (starts.split(" ").some((start) => total.rule.id.startsWith(start))) total.score *= factor;
      }
    }
    totals.sort((one, other) => other.score - one.score);
    return totals.filter(({ score }) => score > tail * totals[0].score).map(({ rule }) => rule);
  }

  return (question) => {
    const { rules, mostHits, mostLetters } = book.wordIndex;
    const text = question.trim().slice(0, mostLetters).toLowerCase();
    const named = rules.filter(({ id, title }) => text === id || text === title.toLowerCase());
    return [...new Set([...named, ...rank(text)])].slice(0, mostHits);
  };
})();
