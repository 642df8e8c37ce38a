// Works out which terms of the index each word of a query may stand for, and how surely.
function honQuery(lunr, words, { postings, spellings }) {
  const SURELY = { same: 1, joined: 1, misspelt: 0.8, begun: 0.6, part: 0.5 };
  const [SHORTEST_PART, SHORTEST_MISSPELT, LONG_WORD, LONGEST_WORD, MOST_WORDS] = [3, 4, 8, 30, 24];
  const written = [...spellings.keys()].sort();
  // A word that only the manual has must not stop a player's word from being guessed.
  const isInTheRules = (term) => [...(postings.get(term)?.keys() ?? [])].some(({ page }) => page.boost === 1);
  let dictionary;

  /** The words that one slip would explain, or two in a long word. */
  function corrections(word) {
    dictionary ??= lunr.TokenSet.fromArray(written);
    const within = (slips) => dictionary.intersect(lunr.TokenSet.fromFuzzyString(word, slips)).toArray();
    const near = within(1).filter((each) => each !== word);
    return near.length || word.length < LONG_WORD ? near : within(2).filter((each) => each[0] === word[0]);
  }

  /** The words that a compound is made of. One part is enough if the whole is unknown. */
  function parts(word, isUnknown) {
    const found = [];
    for (let at = SHORTEST_PART; at <= word.length - SHORTEST_PART; at++) {
      const [first, second] = [word.slice(0, at), word.slice(at)];
      const stands = (part) => spellings.has(part) && !words.isCommon(part);
      if (stands(first) && stands(second)) found.push(first, second);
      else if (stands(first) && at > SHORTEST_PART && isUnknown) found.push(first);
      else if (stands(second) && second.length > SHORTEST_PART && isUnknown) found.push(second);
    }
    return found;
  }

  function readings(word, neighbours, isBeingTyped) {
    const found = new Map();
    const allow = (some, surely) => {
      for (const term of some.map(words.term)) {
        if (postings.has(term) && !(found.get(term) >= surely)) found.set(term, surely);
      }
    };
    allow([word], SURELY.same);
    allow(neighbours, SURELY.joined);
    if (word.length > LONGEST_WORD || /\d/.test(word)) return found;
    const isUnknown = word.length < LONG_WORD ? !found.size : ![...found.keys()].some(isInTheRules);
    if (isBeingTyped || (isUnknown && word.length >= SHORTEST_PART)) {
      allow(written.filter((each) => each.startsWith(word)), isUnknown ? SURELY.begun : SURELY.begun / 2);
    }
    if (isUnknown && word.length >= SHORTEST_MISSPELT && ![...found.keys()].some(isInTheRules)) {
      allow(corrections(word), SURELY.misspelt);
    }
    if (isUnknown && word.length > SHORTEST_PART) allow(written.filter((each) => each.endsWith(word)), SURELY.part);
    allow(parts(word, isUnknown), SURELY.part);
    return found;
  }

  return (query) => {
    const typed = words.placed(query).slice(0, MOST_WORDS);
    const isAllCommon = typed.every(({ word }) => words.isCommon(word));
    return typed.map(({ word, start, end }, at) => {
      // "flame thrower" is one word on its page.
      const pairs = [typed.slice(Math.max(at - 1, 0), at + 1), typed.slice(at, at + 2)];
      const joined = pairs
        .filter((pair) => pair.length === 2 && !pair.every((each) => words.isCommon(each.word)))
        .map(([first, second]) => first.word + second.word)
        .filter((each) => spellings.has(each) || spellings.has(each.replace(/s$/, "")));
      return {
        word,
        typed: query.slice(start, end),
        isCommon: words.isCommon(word) && !isAllCommon && !joined.length,
        terms: readings(word, joined, end === query.length),
      };
    });
  };
}
