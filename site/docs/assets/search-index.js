// Reads the theme's list of sections into pages, and says which sections hold each term.
function honIndex(words, docs) {
  // The heading that prose.md.j2 puts over a rule's other names.
  const [OTHER_NAMES, THEIR_LABEL] = ["other-spellings", "Also printed as "];
  const [BLOCKS_OF_CODE, ALL_CODE] = [/<pre>.*?<\/pre>/gs, /<(pre|code)>.*?<\/\1>/gs];
  const pages = new Map();
  /** For each term, the sections that have it, and how often. */
  const postings = new Map();
  /** The term of each word as it was written, for a word that is half typed or misspelt. */
  const spellings = new Map();

  /** The paragraphs of the theme's HTML as plain text. It has no attributes, and three entities. */
  function paragraphs(html, code = BLOCKS_OF_CODE) {
    const text = html.replace(code, " ").replace(/<\/?(code|sub|sup)>/g, "");
    const unescaped = (each) => each.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
    return text.split(/<\/?\w+>/).map((each) => unescaped(each).trim()).filter(Boolean);
  }

  function post(term, section, field) {
    if (!postings.has(term)) postings.set(term, new Map());
    const sections = postings.get(term);
    if (!sections.has(section)) sections.set(section, { title: 0, text: 0 });
    sections.get(section)[field] += 1;
  }

  function add(text, section, field) {
    const found = words.split(text);
    for (const { word, terms } of found) {
      spellings.set(word, terms[0]);
      for (const term of terms) post(term, section, field);
    }
    return found;
  }

  function addName(name, section) {
    const found = add(name, section, "title");
    const initials = found.length > 2 ? words.term(found.map(({ word }) => word[0]).join("")) : "";
    section.names.push({ words: found, initials });
    if (initials) post(initials, section, "text");
  }

  for (const { location, title, text, boost } of docs) {
    const [path, anchor] = location.split("#");
    if (!pages.has(path)) pages.set(path, { boost: Math.min(boost ?? 1, 1), sections: [], length: 0 });
    const page = pages.get(path);
    // Only the manual's sentences need their words of code.
    const code = /^(manual\/|diagnostics)/.test(path) ? BLOCKS_OF_CODE : ALL_CODE;
    const section = {
      page,
      location,
      title: paragraphs(title).join(" "),
      paragraphs: paragraphs(text, code),
      names: [],
      isOpening: !anchor,
      namesThePage: !anchor || anchor === OTHER_NAMES,
    };
    const names = anchor === OTHER_NAMES ? section.title.replace(THEIR_LABEL, "").split(", ") : [section.title];
    for (const name of names) addName(name, section);
    page.length += add(section.paragraphs.join(" "), section, "text").length;
    page.sections.push(section);
  }
  return { pages: [...pages.values()], postings, spellings };
}
