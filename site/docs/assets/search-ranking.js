// Ranks pages for a query. A page that the query names comes first, and BM25 orders the rest.
function honRanking({ pages, postings }) {
  // How much one use of a word counts in each place. A page's opening text is its answer.
  const WEIGHTS = { name: 6, heading: 1.5, opening: 2, text: 0.5 };
  const [SATURATION, LENGTH_MATTERS, NAME_BONUS, COMMON_WORD] = [2, 0.5, 2, 0.1];
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  const usualLength = sum(pages.map((page) => page.length)) / pages.length || 1;
  const rarity = (count) => Math.log(1 + (pages.length - count + 0.5) / (count + 0.5));

  function weighed(section, { title, text }) {
    const dilution = 1 - LENGTH_MATTERS + (LENGTH_MATTERS * section.page.length) / usualLength;
    const inTitle = title * (section.namesThePage ? WEIGHTS.name : WEIGHTS.heading);
    return inTitle + (text * (section.isOpening ? WEIGHTS.opening : WEIGHTS.text)) / dilution;
  }

  /** How well each page and each section matches one word of the query, from 0 to 1. */
  function matches(word) {
    const [byPage, bySection] = [new Map(), new Map()];
    const keepBest = (map, key, uses, surely) =>
      map.set(key, Math.max(map.get(key) ?? 0, (surely * uses) / (uses + SATURATION)));
    let commonest = 0;
    const surest = Math.max(...word.terms.values());
    for (const [term, surely] of word.terms) {
      const uses = new Map();
      for (const [section, counts] of postings.get(term)) {
        const here = weighed(section, counts);
        uses.set(section.page, (uses.get(section.page) ?? 0) + here);
        keepBest(bySection, section, here, surely);
      }
      for (const [page, count] of uses) keepBest(byPage, page, count, surely);
      if (surely === surest) commonest = Math.max(commonest, uses.size);
    }
    const weight = word.terms.size ? rarity(commonest) * (word.isCommon ? COMMON_WORD : 1) : 0;
    return { ...word, byPage, bySection, weight };
  }

  /** How much of a name the query has, times how much of the query that explains. */
  function likeness(name, query, total) {
    const surely = (word, { terms }) => Math.max(...terms.map((term) => word.terms.get(term) ?? 0));
    const spelt = (word) => (word.terms.get(name.initials) === 1 && !word.isCommon ? 0.9 : 0);
    const best = (word) => Math.max(spelt(word), ...name.words.map((each) => surely(word, each)));
    const had = name.words.map((each) => Math.max(...query.map((it) => Math.max(spelt(it), surely(it, each)))));
    const explained = sum(query.map((word) => word.weight * best(word))) / total;
    // Order and Orders share a stem, so the spelling decides between them.
    const isExact = name.words.map(({ word }) => word).join() === query.map(({ word }) => word).join();
    return (sum(had) / (had.length || 1)) ** 2 * explained + (isExact ? 0.25 : 0);
  }

  return (typed) => {
    const query = typed.map(matches);
    const telling = query.filter((word) => !word.isCommon);
    const total = sum(query.map((word) => word.weight));
    const share = (value) => sum(query.map((word) => word.weight * value(word))) / total;
    const found = new Set(telling.flatMap((word) => [...word.byPage.keys()]));
    const ranked = Array.from(found, (page) => {
      const sections = page.sections
        .filter((section) => telling.some((word) => word.bySection.has(section)))
        .map((section) => {
          const named = Math.max(...section.names.map((name) => likeness(name, query, total)));
          const bonus = named * (section.namesThePage ? NAME_BONUS : NAME_BONUS / 4);
          return { section, score: share((word) => word.bySection.get(section) ?? 0) + bonus };
        })
        .sort((one, other) => other.score - one.score);
      const covered = share((word) => Number(word.byPage.has(page)));
      const score = page.boost * covered * (share((word) => word.byPage.get(page) ?? 0) + sections[0].score);
      const missing = telling.filter((word) => !word.byPage.has(page));
      return { page, score, missing, sections: sections.map(({ section }) => section) };
    });
    const address = ({ page }) => page.sections[0].location;
    return ranked.sort((one, other) => other.score - one.score || address(one).localeCompare(address(other)));
  };
}
