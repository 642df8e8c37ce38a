// Reduces the words of a page and of a query to the same terms, however each was typed.
function honWords(lunr) {
  const WORD = /\p{Script=Han}|\p{N}+|(?:(?!\p{Script=Han})[\p{L}\p{M}])+(?:['’]\p{L}+)*|\p{Extended_Pictographic}/gu;
  const LIGATURES = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d" };
  // British and American spellings, which differ in regular ways.
  const SPELLINGS = [
    [/(?<=...)our(?=s?$|ed|ing|ite|able|hood)/, "or"],
    [/(?<=...[iy])s(?=e$|e[sdr]|ing|ation)/, "z"],
    [/(?<=..)ence(?=s?$|less)/, "ense"],
    [/oeuvr/, "euvr"],
    [/(?<=..[btv])re(?=s?$)/, "er"],
    [/(?<=..[btv])r(?=ed$|ing$)/, "er"],
    [/^grey/, "gray"],
  ];
  // The stemmer knows only regular endings.
  const IRREGULAR = new Map(
    `dice:die errata:erratum men:man children:child feet:foot knives:knife halves:half shot:shoot shots:shoot
    hid:hide hidden:hide threw:throw thrown:throw drew:draw drawn:draw won:win lost:lose fought:fight held:hold
    laid:lay saw:see seen:see took:take taken:take gave:give given:give spent:spend bought:buy built:build
    ran:run rode:ride drove:drive driven:drive fell:fall fallen:fall swept:sweep chose:choose chosen:choose
    broke:break broken:break blew:blow blown:blow caught:catch beaten:beat began:begin begun:begin`
      .split(/\s+/)
      .map((pair) => pair.split(":")),
  );
  // These say as little in a question as the words on lunr's own list.
  const COMMON = new Set("many much work works happen happens mean means rule rules through between during".split(" "));
  const read = new Map();

  const plain = (word) =>
    word
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}'’]/gu, "")
      .replace(/[ßæœøłđ]/g, (letter) => LIGATURES[letter]);

  function term(word) {
    const spelt = SPELLINGS.reduce((text, change) => text.replace(...change), IRREGULAR.get(word) ?? word);
    return lunr.stemmer(new lunr.Token(spelt)).toString();
  }

  /** A word in plain letters, and its terms. Those of l'Abbé are "labbe" and "abbe". */
  function reduced(typed) {
    if (!read.has(typed)) {
      const elided = /^\p{L}['’](.{3,})/u.exec(typed)?.slice(1) ?? [];
      read.set(typed, { word: plain(typed), terms: [typed, ...elided].map((each) => term(plain(each))) });
    }
    return read.get(typed);
  }

  const split = (text) => (text.match(WORD) ?? []).map(reduced);
  const placed = (text) =>
    Array.from(text.matchAll(WORD), ({ 0: typed, index }) => ({ ...reduced(typed), start: index, end: index + typed.length }));
  const isCommon = (word) => COMMON.has(word) || !lunr.stopWordFilter(word);
  return { split, placed, term, isCommon };
}
