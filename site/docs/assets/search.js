// Answers the theme's search box. Its own engine keeps accents, and reads a question as query syntax.
function honSearch(lunr, docs) {
  const [LONGEST_TEASER, LEAD_IN, MOST_SECTIONS, WEAKEST] = [240, 60, 4, 0.02];
  const words = honWords(lunr);
  const index = honIndex(words, docs);
  const [understand, rank] = [honQuery(lunr, words, index), honRanking(index)];
  const escaped = (text) => text.replace(/[&<>]/g, (letter) => `&#${letter.charCodeAt(0)};`);
  const hits = (text, terms) => words.placed(text).filter((word) => word.terms.some((term) => terms.has(term)));

  function marked(text, terms) {
    let [html, done] = ["", 0];
    for (const { start, end } of hits(text, terms)) {
      html += `${escaped(text.slice(done, start))}<mark>${escaped(text.slice(start, end))}</mark>`;
      done = end;
    }
    return html + escaped(text.slice(done));
  }

  /** A long paragraph is cut down to the words round its first hit. */
  function excerpt(text, terms) {
    if (text.length <= LONGEST_TEASER) return text;
    const first = hits(text, terms)[0]?.start ?? 0;
    const start = first < LONGEST_TEASER - LEAD_IN ? 0 : text.lastIndexOf(" ", first - LEAD_IN) + 1;
    const end = text.indexOf(" ", start + LONGEST_TEASER);
    return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  }

  /** A page's first line says what it is. After it comes the paragraph with the most terms. */
  function teaser({ paragraphs, isOpening }, terms) {
    const [head, rest] = isOpening ? [paragraphs.slice(0, 1), paragraphs.slice(1)] : [[], paragraphs];
    const counts = rest.map((text) => new Set(hits(text, terms).map((word) => word.terms[0])).size);
    const best = rest.length ? [rest[counts.indexOf(Math.max(...counts))]] : [];
    return [...head, ...best].map((text) => `<p>${marked(excerpt(text, terms), terms)}</p>`).join("");
  }

  return (typed) => {
    const query = understand(typed);
    const terms = new Set(query.flatMap((word) => (word.isCommon ? [] : [...word.terms.keys()])));
    const ranked = rank(query);
    return ranked
      .filter(({ score }) => score >= ranked[0].score * WEAKEST)
      .map(({ page, score, missing, sections }) => {
        const [opening] = page.sections;
        const best = sections[0].namesThePage ? [opening] : [];
        const shown = new Set([...best, ...sections.slice(0, MOST_SECTIONS), opening]);
        // The theme folds away the sections that score less than the first, and draws few results at a time.
        return Array.from(shown, (section, at) => ({
          location: section.location,
          score: at ? 0 : score,
          terms: Object.fromEntries(missing.map((word) => [word.typed, false])),
          get title() {
            return marked(section.title, terms);
          },
          get text() {
            return teaser(section, terms);
          },
        }));
      });
  };
}
