// Reads a question without Python, from the tables of teach/search/word_index.py.
// It follows teach/search/question.py, but mends only one slip in a word.
"use strict";

book.questions = (() => {
  const entry = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);
  const gameOf = (id) => id.split(".")[0];
  const isPage = (term) => /^p\d+$/.test(term);

  function wordsOf(text) {
    const plain = text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/['’]s\b|['’\u0300-\u036f]/g, "")
      .replace(/\b(?:[a-z]\.){2,}(?:[a-z]\b)?/g, (initials) => initials.replaceAll(".", ""))
      .replace(/\b(?:pp?|pg|pages?)\.? ?(?=\d)/g, "p")
      .replaceAll("&", " and ");
    return plain.match(/[dp]\d+|b2b|[a-z]+|\d+/g) ?? [];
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

  // These follow teach/search/dictionary.py.
  let dictionary;
  const isEnglish = (word) => [word, word.replaceAll("our", "or")].some(isListed);
  function isListed(word) {
    dictionary ??= new Set(book.wordIndex.dictionary.split(" "));
    const bares = book.wordIndex.endings.filter((ending) => word.endsWith(ending)).map((ending) => word.slice(0, -ending.length));
    const roots = bares.filter((bare) => bare.length > 1).flatMap((bare) => [bare, `${bare}e`, bare.replace(/i$/, "y").replace(/(.)\1$/, "$1")]);
    return [word, ...roots].some((root) => dictionary.has(root));
  }

  function mayBeAName(word) {
    const mended = [...word].flatMap((_, at) => {
      const [start, rest] = [word.slice(0, at + 1), word.slice(at + 1)];
      const swapped = word.slice(0, at) + rest.slice(0, 1) + word[at] + rest.slice(1);
      return [swapped, ...[..."abcdefghijklmnopqrstuvwxyz"].map((letter) => start + letter + rest)];
    });
    return ![word, ...mended].some(isEnglish);
  }

  // The stems that a word stands for, or nothing if it is strange. The last word may be half typed.
  function stemsOf(word, isLast) {
    const { spellings, joined, terms } = book.wordIndex;
    const stems = (known) => entry(joined, known) ?? entry(spellings, known);
    if (stems(word)) return stems(word);
    if (/\d/.test(word)) return [word];
    const alike = [...Object.keys(spellings), ...Object.keys(joined)].filter((known) => known[0] === word[0]);
    const rarity = (known) => (entry(joined, known) ? 100 : (entry(terms, spellings[known][0])?.rarity ?? 99));
    const bare = word.replace(/(ing|ed|es|s)$/, "");
    const slips = word.length > 3 ? alike.filter((known) => isOneSlip(word, known)) : [];
    const guesses = [
      isLast ? alike.filter((known) => known.startsWith(word)) : [],
      alike.filter((known) => [bare, `${bare}e`, bare.replace(/(.)\1$/, "$1")].includes(known)),
      slips.filter((known) => [...word].every((letter) => known.includes(letter))),
      word.length > 4 ? slips : [],
    ].find((found) => found.length > 0);
    return guesses && stems(guesses.sort((one, other) => rarity(one) - rarity(other))[0]);
  }

  // The fields are those of `Question` in Python. Each of `words` maps its meanings to their worth.
  function read(text) {
    const { phrases, filler, synonym, longest, short, favour: factors } = book.wordIndex;
    const question = { strange: [], named: new Map(), favour: new Map(), games: new Set() };
    const signs = new Map(); // The words that point to each game.
    const words = wordsOf(text).flatMap((word, at, typed) => {
      const known = stemsOf(word, at === typed.length - 1);
      if (!known) question.strange.push(word);
      return (known ?? [word]).map((stem) => ({ word, stem, meanings: new Map([[stem, 1]]), namesGame: false }));
    });
    const stems = words.map(({ stem }) => stem);
    let nameEnds = 0;
    words.forEach((first, at) => {
      for (let end = Math.min(at + longest, words.length); end > at; end -= 1) {
        const phrase = words.slice(at, end);
        const isInsideName = end <= nameEnds;
        for (const [kind, meant] of entry(phrases, stems.slice(at, end).join(" ")) ?? []) {
          if (kind === "synonyms") {
            for (const { meanings } of phrase) meant.forEach((term) => meanings.set(term, meanings.get(term) ?? synonym));
          } else if (kind === "names") {
            if (isInsideName || first.namesGame) continue;
            question.named.set(meant[0], stems.slice(at, end));
            nameEnds = end;
          } else if (kind === "games" || !first.namesGame) {
            const starts = meant.join(" ");
            question.favour.set(starts, Math.max(question.favour.get(starts) ?? 1, factors[kind]));
            if (kind === "games") {
              for (const word of phrase) word.namesGame = true;
              question.games.add(gameOf(starts));
            } else if (kind === "signs" && !isInsideName) {
              signs.set(gameOf(starts), [...(signs.get(gameOf(starts)) ?? []), ...phrase]);
            }
          }
        }
      }
    });
    const meaningful = words.filter(({ stem }) => !filler.includes(stem));
    const others = meaningful.filter(({ namesGame }) => !namesGame);
    const kept = others.length > 0 ? others : meaningful;
    const isSure = (pointing) => kept.length <= short || pointing.some(({ word, stem }) => stem !== pointing[0].stem || !isEnglish(word));
    question.signs = new Set(signs.keys());
    question.sureSigns = [...signs.keys()].filter((game) => isSure(signs.get(game)));
    return { ...question, words: kept.map(({ meanings }) => meanings), terms: kept.map(({ stem }) => stem) };
  }

  const termsOf = (text) => wordsOf(text).flatMap((word) => stemsOf(word, false) ?? [word]);

  function isUnknown(name, { strange, named }) {
    const { filler, capitals } = book.wordIndex;
    const [words, terms] = [wordsOf(name), termsOf(name)];
    if (name === name.toUpperCase()) return false; // Shouting, or initials.
    if (words.some((word) => strange.includes(word))) return true;
    if (words.length < 2 || [...named.values()].flat().some((term) => terms.includes(term))) return false;
    return !terms.some((term, at) => filler.includes(term) || capitals.includes(`${term} ${terms[at + 1]}`));
  }

  function namesAmong(strange, text) {
    const typed = text.match(/\b[A-Za-z][a-z]{3,24}\b/g) ?? [];
    return typed.filter((word) => strange.includes(word.toLowerCase()) && mayBeAName(word.toLowerCase()));
  }

  // What looks like a name or a page, and is not one that the book knows, as it was typed.
  function unknownNames(text, question, hasHits) {
    const { filler, neutral, called, short } = book.wordIndex;
    const isShort = question.words.length <= short;
    const names = [];
    for (const run of text.matchAll(/\b[A-Z][\w'’]*(?:[ -][A-Z][\w'’]*)*/g)) {
      const [first, ...rest] = run[0].split(" ");
      const opensSentence = !/[\w,] *$/.test(text.slice(0, run.index));
      const isEveryday = termsOf(first).every((term) => filler.includes(term) || neutral.includes(term));
      const name = opensSentence && (isEveryday || !isShort) ? rest.join(" ") : run[0];
      if (isUnknown(name, question)) names.push(name.replace(/['’]s$/, ""));
    }
    for (const [, after, before] of text.matchAll(/\b(?:called|named) ([a-z]+ [a-z]+)|\b([a-z]+ [a-z]+) (?:ability|special rule)\b/g)) {
      const name = after ?? before;
      if (!termsOf(name).some((term) => neutral.includes(term)) && isUnknown(name, question)) names.push(name);
    }
    const told = wordsOf(names.join(" "));
    const strange = question.strange.filter((word) => !told.includes(word));
    if (hasHits) names.push(...(isShort ? strange : namesAmong(strange, text)));
    const pages = question.terms.filter((term) => isPage(term) && !entry(called, term));
    return [...new Set([...names, ...pages.map((term) => `p. ${term.slice(1)}`)])];
  }

  return { entry, gameOf, isPage, read, unknownNames };
})();
